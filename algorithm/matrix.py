"""The current distance matrix, read straight from the initial distances and the updated rows."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from algorithm.arrays import Floats, Ints
from algorithm.distances import Distances, Tick, each_band
from algorithm.rows import Rows
from algorithm.ties import tie_limit, tied_pairs


class Matrix:
    """Clusters sit in slots, in order of their first items. An emptied slot is infinitely far.

    Nothing is ever written down a column, which would cost a cache miss a cell. A row is instead
    completed, when it is read, from the rows of the clusters formed since.
    """

    def __init__(self, initial: Distances, tick: Tick = lambda: None) -> None:
        self.items = self.remaining = items = len(initial)
        self.rows = Rows(items)
        self.clusters = list(range(items))
        """The number of the cluster in each slot."""
        self.sizes = np.ones(items)
        self.smallest = 0.0
        """The smallest cell, as `closest_pairs` last found it."""
        self._initial = initial
        self._empty = np.zeros(items)
        # At most the smallest cell right of each row's diagonal. Made exact only when it is next.
        self._bound = np.empty(items)
        each_band(initial, self._set_bounds, tick)
        self._begin_layout(np.arange(items))

    def _set_bounds(self, start: int, band: Floats) -> None:
        band[np.tril_indices(len(band))] = np.inf
        self._bound[start : start + len(band)] = band.min(axis=1)

    def _begin_layout(self, first_items: Ints) -> None:
        self.rows.begin_layout(first_items)
        self.first_items = first_items
        self._initial_row = self._initial.reader(first_items)
        self._old_columns: dict[int, Ints] = {}
        self._read: dict[int, Floats] = {}
        # The slots of merged clusters, oldest first, with where their rows are stored.
        merges = np.array(self.clusters) - self.items
        slots = merges.argsort()[np.count_nonzero(merges < 0) :]
        self._age = {slot: age for age, slot in enumerate(slots.tolist(), 1)}
        self._formed = len(slots)
        self._slot, self._start, self._layout = np.zeros((3, 2 * len(first_items)), np.intp)
        self._slot[: len(slots)] = slots
        self._start[: len(slots)] = self.rows.start[merges[slots]]
        self._layout[:] = len(self.rows.layouts) - 1
        self._layout[: len(slots)] = self.rows.layout[merges[slots]]

    def row(self, slot: int) -> Floats:
        """The distances from one cluster to every slot; infinite to its own."""
        if slot in self._read:
            return self._read[slot]
        rows, item, age = self.rows, self.first_items[slot], self._age.get(slot, 0)
        if age:
            layout = self._layout[age - 1]
            if layout not in self._old_columns:
                self._old_columns[layout] = rows.column[self.first_items, layout]
            row = rows.values[self._start[age - 1] :].take(self._old_columns[layout], mode="wrap")
        else:
            row = self._initial_row(item)
        if age < self._formed:
            younger = slice(age, self._formed)
            cells = rows.column[item].take(self._layout[younger], mode="wrap")
            cells += self._start[younger]
            row[self._slot[younger]] = rows.values.take(cells, mode="wrap")
        row += self._empty
        row[slot] = np.inf
        return row

    def _tighten(self, slot: int) -> Floats:
        """Make a row's bound exact, and return the row."""
        row = self.row(slot)
        right = row[slot + 1 :]
        self._bound[slot] = right[right.argmin()] if len(right) else np.inf
        return row

    def closest_pairs(self) -> tuple[Iterator[tuple[int, int]], NDArray[np.bool_]]:
        """The pairs of slots tied for the smallest cell, and the rows that may hold them."""
        while True:
            slot = int(self._bound.argmin())
            smallest = self._bound[slot]
            row = self._tighten(slot)
            if self._bound[slot] <= smallest:
                break
        self._read[slot] = row
        self.smallest = float(smallest)
        limit = tie_limit(self.smallest)
        contenders = self._bound <= limit
        pairs = tied_pairs(
            contenders.nonzero()[0], lambda at: row if at == slot else self._tighten(at), limit
        )
        return pairs, contenders

    def join(self, a: int, b: int, row: Floats) -> None:
        """Put the union of the clusters in slots a < b into slot a, with its updated row."""
        merge = self.items - self.remaining
        row[a] = row[b] = self._empty[b] = self._bound[b] = np.inf
        self.rows.append(row)
        self.remaining -= 1
        self.clusters[a] = self.items + merge
        self.sizes[a] += self.sizes[b]
        self._slot[self._formed], self._start[self._formed] = a, self.rows.start[merge]
        self._age[a] = self._formed = self._formed + 1
        above, right = self._bound[:a], row[a + 1 :]
        np.minimum(above, row[:a], out=above)
        self._bound[a] = right[right.argmin()]
        self._read.clear()
        if self.remaining == self.rows.widths[len(self.rows.layouts)]:
            self._drop_empty_slots()

    def _drop_empty_slots(self) -> None:
        kept = np.flatnonzero(self._empty == 0)
        self.clusters = [self.clusters[slot] for slot in kept.tolist()]
        self.sizes, self._bound = self.sizes[kept], self._bound[kept]
        self._empty = np.zeros(len(kept))
        self._begin_layout(self.first_items[kept])
