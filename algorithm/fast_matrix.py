"""The matrix of `plain_matrix.py`, made quick.

Two things differ. Each row has a lower bound, so finding the smallest cell reads only a row or two.
And nothing is written down a column, which would cost a cache miss a cell: a row is completed, when
it is read, from the rows of the clusters formed since.
"""

from math import inf
from typing import Literal

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.distances import Distances, Tick, nearest_later
from algorithm.rows import Rows
from algorithm.ties import tie_limit, tied_pairs

Keep = Literal["all", "ties", "none"]
"""Which rows stay readable after their cluster has merged: all, those needed to list the tied
pairs later, or none. Writing over the others halves the memory."""


class FastMatrix:
    def __init__(
        self, cells: Distances, squared: bool, tick: Tick = lambda: None, keep: Keep = "all"
    ) -> None:
        """With `squared`, the cells are squares of distances."""
        items = len(cells)
        self.clusters, self.sizes = np.arange(items), np.ones(items)
        self._initial, self._squared, self._keep = cells, squared, keep
        self._rows = Rows(items, reuse=keep != "all")
        # At most the smallest cell right of each row's diagonal. Made exact only when it is next.
        self._bound = nearest_later(cells, tick)
        self._begin_layout(np.arange(items))

    def _begin_layout(self, first_items: Ints) -> None:
        self._rows.begin_layout(first_items, self._initial.reader(first_items))
        self.first_items = first_items
        self._last_read: tuple[int, Floats] = -1, self._bound
        """A slot whose bound is exact, and its row."""

    def row(self, slot: int) -> Floats:
        return self._last_read[1] if slot == self._last_read[0] else self._rows.read(slot)

    def _tighten(self, slot: int) -> Floats:
        """Make a row's bound exact, and return the row."""
        last, row = self._last_read
        if slot != last:
            row = self._rows.read(slot)
            self._rows.remember(slot, row)
            right = row[slot:]
            self._bound[slot] = right.item(right.argmin())
        return row

    def closest_pairs(self, most: int) -> tuple[list[tuple[int, int]], float, bytes]:
        bound = self._bound
        # The smallest cell is found once a row's bound is still the lowest after being made exact.
        while (slot := int(bound.argmin())) != self._last_read[0]:
            self._last_read = slot, self._tighten(slot)
        limit = tie_limit(bound.item(slot), self._squared)
        contenders = (bound <= limit).tobytes()
        pairs = tied_pairs(contenders, self._tighten, limit, most)
        if len(pairs) > 1 and self._keep == "ties":
            self._rows.reuse = False
        return pairs, limit, contenders

    def join(self, a: int, b: int, number: int, row: Floats) -> Floats:
        bound, stored = self._bound, self._rows.replace(a, b, row)
        self.clusters[a] = number
        self.sizes[a] = self.sizes.item(a) + self.sizes.item(b)
        above, right = bound[:a], row[a:]
        np.minimum(above, row[:a], out=above)
        bound[a], bound[b] = right.item(right.argmin()), inf
        self._last_read = a, row
        if self._rows.layout_is_over:
            kept = np.flatnonzero(self._rows.emptied == 0)
            self.clusters, self.sizes = self.clusters[kept], self.sizes[kept]
            self._bound = bound[kept]
            self._begin_layout(self.first_items[kept])
        return stored
