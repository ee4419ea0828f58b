"""The matrix of `plain_matrix.py`, made quick.

Each row has a lower bound, so finding the smallest cell reads only a row or two. The slots of
vanished clusters are dropped from time to time. And the rows are stored to suit their number.
"""

from math import inf
from typing import Literal, Protocol

import numpy as np

from algorithm.arena import Arena
from algorithm.arrays import Floats, Ints
from algorithm.distances import Distances, Stored, Tick, nearest_later, square_of
from algorithm.layouts import capacity, layout_widths
from algorithm.square_rows import SquareRows
from algorithm.ties import tie_limit, tied_pairs
from algorithm.younger_rows import YoungerRows

# With at most so many clusters, the whole square stays in the cache.
_MOST_IN_SQUARE = 2000

Keep = Literal["all", "ties", "none"]
"""Which rows stay readable after their cluster has merged: all, those needed to list the tied
pairs later, or none. Writing over the others halves the memory."""


class Rows(Protocol):
    emptied: Floats
    """Infinite at the slots of vanished clusters, and 0 at the others."""

    def read(self, slot: int, again: bool) -> Floats:
        """As `Matrix.row`. With `again`, the row may be wanted once more."""

    def replace(self, a: int, b: int, row: Floats, reuse: bool) -> Floats:
        """Store the row of a union, and return it. With `reuse`, it may be written over later."""

    def narrow(self, kept: Ints) -> None:
        """Go on with only these slots."""


class FastMatrix:
    def __init__(
        self, cells: Distances, squared: bool, tick: Tick = lambda: None, keep: Keep = "all"
    ) -> None:
        """With `squared`, the cells are squares of distances."""
        items = len(cells)
        self.clusters, self.first_items = np.arange(items), np.arange(items)
        self.sizes = np.ones(items)
        self._squared, self._keep, self._reuse = squared, keep, keep != "all"
        self._arena = Arena(capacity(items))
        self._rows: Rows
        if items <= _MOST_IN_SQUARE:
            square = square_of(cells.band, items, tick)
            cells, self._rows = Stored(square), SquareRows(square, self._arena)
        else:
            self._rows = YoungerRows(cells, self._arena)
        self._remaining, self._widths = items, set(layout_widths(items))
        # At most the smallest cell right of each row's diagonal. Made exact only when it is next.
        self._bound = nearest_later(cells, tick)
        self._exact, self._exact_row = -1, self._bound
        """A slot whose bound is exact, and its row."""

    def row(self, slot: int) -> Floats:
        return self._exact_row if slot == self._exact else self._rows.read(slot, False)

    def _tighten(self, slot: int) -> Floats:
        """Make a row's bound exact, and return the row."""
        if slot == self._exact:
            return self._exact_row
        row = self._rows.read(slot, True)
        right = row[slot:]
        self._bound[slot] = right.item(right.argmin())
        return row

    def closest_pairs(self, most: int) -> tuple[list[tuple[int, int]], float, bytes]:
        bound = self._bound
        # The smallest cell is found once the lowest bound stays the same on being made exact.
        while True:
            lowest = bound.item(slot := int(bound.argmin()))
            self._exact, self._exact_row = slot, self._tighten(slot)
            if bound.item(slot) == lowest:
                break
        limit = tie_limit(lowest, self._squared)
        contenders = (bound <= limit).tobytes()
        pairs = tied_pairs(contenders, self._tighten, limit, most)
        if len(pairs) > 1 and self._keep == "ties":
            self._reuse = False
        return pairs, limit, contenders

    def join(self, a: int, b: int, number: int, row: Floats) -> Floats:
        bound = self._bound
        row[a] = row[b] = bound[b] = self._rows.emptied[b] = inf
        stored = self._rows.replace(a, b, row, self._reuse)
        self.clusters[a] = number
        self.sizes[a] = self.sizes.item(a) + self.sizes.item(b)
        above, right = bound[:a], row[a:]
        np.minimum(above, row[:a], out=above)
        bound[a] = right.item(right.argmin())
        self._exact, self._exact_row = a, row
        self._remaining -= 1
        if self._remaining in self._widths:
            self._drop_emptied_slots()
        return stored

    def _drop_emptied_slots(self) -> None:
        kept = np.flatnonzero(self._rows.emptied == 0)
        self._rows.narrow(kept)
        self.clusters, self.first_items = self.clusters[kept], self.first_items[kept]
        self.sizes, self._bound, self._exact = self.sizes[kept], self._bound[kept], -1
        # While most clusters are single items, few rows are younger, and completing one is cheap.
        costly = isinstance(self._rows, YoungerRows) and (self.sizes > 1).mean() > 0.25
        if costly and len(kept) <= _MOST_IN_SQUARE:
            rows = map(self.row, range(len(kept)))
            square = np.fromiter(rows, (float, len(kept)), len(kept))
            self._rows = SquareRows(square, self._arena)
