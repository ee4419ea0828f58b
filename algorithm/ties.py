"""The tie rule."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithm.arrays import Floats

TOLERANCE = 1e-10


class Tie(NamedTuple):
    """Enough to list the tied pairs later. There can be millions, so the engine does not."""

    choice: int
    """Which pair was taken, from 0."""
    limit: float
    """The largest cell that was tied."""
    contenders: NDArray[np.uint8]
    """One bit for each column of the merge's row, set if that cluster may begin a tied pair."""

    @staticmethod
    def of(choice: int, limit: float, contenders: bytes) -> "Tie":
        """`contenders` has a byte for each column."""
        return Tie(choice, limit, np.packbits(np.frombuffer(contenders, np.uint8)))


@dataclass
class NoSuchTie(Exception):
    merge: int
    choice: int


def tie_limit(smallest: float, squared: bool = False) -> float:
    """The largest distance, or square of one, that counts as equal to `smallest`."""
    return smallest * (1 + (2 * TOLERANCE if squared else TOLERANCE))


def tied_pairs(
    contenders: bytes, read: Callable[[int], Floats], limit: float, most: int
) -> list[tuple[int, int]]:
    """The first cells up to `limit`, reading the upper triangle row by row.

    Only rows whose byte in `contenders` is 1 are read. Searching bytes stops at the first find,
    which NumPy's `nonzero` does not.
    """
    pairs, row = [], -1
    while (row := contenders.find(1, row + 1)) >= 0:
        tied, offset = (read(row)[row:] <= limit).tobytes(), 0
        while (offset := tied.find(1, offset + 1)) >= 0:
            pairs.append((row, row + offset))
            if len(pairs) == most:
                return pairs
    return pairs
