"""The tie rule."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithm.arrays import Floats, Ints

TOLERANCE = 1e-10


class Tie(NamedTuple):
    """Enough to list the tied pairs later. There can be millions, so the engine does not."""

    choice: int
    """Which pair was taken, from 0."""
    limit: float
    """The largest cell that was tied."""
    contenders: NDArray[np.uint8]
    """One bit for each column of the merge's row, set if that cluster may begin a tied pair."""


@dataclass
class NoSuchTie(Exception):
    merge: int
    choice: int


def tie_limit(smallest: float, squared: bool = False) -> float:
    """The largest distance, or square of one, that counts as equal to `smallest`."""
    return smallest * (1 + (2 * TOLERANCE if squared else TOLERANCE))


def tied_pairs(
    rows: Ints, read: Callable[[int], Floats], limit: float
) -> Iterator[tuple[int, int]]:
    """The cells up to `limit` in these rows, reading the upper triangle row by row."""
    for row in map(rows.item, range(len(rows))):
        offsets = (read(row)[row + 1 :] <= limit).nonzero()[0]
        for index in range(len(offsets)):
            yield row, row + 1 + offsets.item(index)
