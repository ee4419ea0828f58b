"""The fast matrix's rows while they fit in the cache: one square, as in the plain matrix."""

from math import inf

import numpy as np

from algorithm.arena import Arena
from algorithm.arrays import Floats, Ints


class SquareRows:
    def __init__(self, square: Floats, arena: Arena) -> None:
        """The square is written over."""
        np.fill_diagonal(square, inf)
        self._square, self._arena = square, arena
        self.emptied = np.zeros(len(square))

    def narrow(self, kept: Ints) -> None:
        # In place and a band at a time, since new memory is slow to touch.
        old, width = self._square, len(kept)
        self._square = old.ravel()[: width**2].reshape(width, width)
        for start in range(0, width, 64):
            self._square[start : start + 64] = old[kept[start : start + 64]].take(kept, axis=1)
        self.emptied = np.zeros(width)

    def read(self, slot: int, again: bool) -> Floats:
        row: Floats = self._square[slot] + self.emptied
        return row

    def replace(self, a: int, b: int, row: Floats, reuse: bool) -> Floats:
        start = self._arena.allot(len(row))
        stored = self._arena.values[start : start + len(row)]
        stored[:] = self._square[a] = self._square[:, a] = row
        return stored
