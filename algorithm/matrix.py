"""The current distance matrix, read straight from the initial distances and the updated rows."""

from collections.abc import Iterator
from itertools import count
from math import inf

import numpy as np
from numpy.typing import NDArray

from algorithm.arrays import Floats, Ints
from algorithm.distances import Distances, Tick, each_band, squares
from algorithm.rows import Rows
from algorithm.ties import tie_limit, tied_pairs


class Matrix:
    """Clusters sit in slots, in order of their first items. An emptied slot is infinitely far.

    Nothing is ever written down a column, which would cost a cache miss a cell. A row is instead
    completed, when it is read, from the rows of the clusters formed since.
    """

    def __init__(self, distances: Distances, squared: bool, tick: Tick = lambda: None) -> None:
        """With `squared`, every cell holds the square of a distance."""
        self.initial = initial = squares(distances) if squared else distances
        self.items = self.remaining = items = len(initial)
        self.rows = Rows(items)
        self.clusters = np.arange(items)
        """The number of the cluster in each slot."""
        self.sizes = np.ones(items)
        self.limit = 0.0
        """The largest cell that ties with the smallest, as `closest_pairs` last found it."""
        self._squared = squared
        self._closest: tuple[int, Floats] = -1, self.sizes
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
        self._initial_row = self.initial.reader(first_items)
        self._old_columns: dict[int, Ints] = {}
        # The merged clusters, oldest first: each one's slot, and where its row is stored.
        merges = self.clusters - self.items
        slots = merges.argsort()[np.count_nonzero(merges < 0) :]
        self._age = dict(zip(slots.tolist(), count(1)))
        self._formed = self._inherited = len(slots)
        self._slot, self._start, self._layout = np.zeros((3, 2 * len(first_items)), np.intp)
        self._slot[: len(slots)] = slots
        self._start[: len(slots)] = self.rows.start[merges[slots]]
        self._layout[:] = len(self.rows.layouts) - 1
        self._layout[: len(slots)] = self.rows.layout[merges[slots]]

    def row(self, slot: int) -> Floats:
        """The distances from one cluster to every slot; infinite to its own."""
        if slot == self._closest[0]:
            return self._closest[1]
        values, item, age = self.rows.values, self.first_items.item(slot), self._age.get(slot, 0)
        younger = slice(age, self._formed)
        if age > self._inherited:
            start = self._start.item(age - 1)
            row = values[start : start + len(self._empty)].copy()
            cells = self._start[younger] + slot
        else:
            row = self._inherited_row(age) if age else self._initial_row(item)
            cells = self.rows.column[item].take(self._layout[younger], mode="clip")
            cells += self._start[younger]
        row[self._slot[younger]] = values.take(cells, mode="clip")
        row += self._empty
        row[slot] = inf
        return row

    def _inherited_row(self, age: int) -> Floats:
        """A row that was written in an earlier layout."""
        layout = self._layout.item(age - 1)
        if layout not in self._old_columns:
            self._old_columns[layout] = self.rows.column[self.first_items, layout]
        stored = self.rows.values[self._start.item(age - 1) :]
        return stored.take(self._old_columns[layout], mode="clip")

    def _tighten(self, slot: int) -> Floats:
        """Make a row's bound exact, and return the row."""
        row = self.row(slot)
        self._bound[slot] = row[slot + row[slot:].argmin()]
        return row

    def closest_pairs(self) -> tuple[Iterator[tuple[int, int]], NDArray[np.bool_]]:
        """The pairs of slots tied for the smallest cell, and the rows that may hold them."""
        bound = self._bound
        while True:
            slot = int(bound.argmin())
            smallest = bound.item(slot)
            row = self._tighten(slot)
            if bound.item(slot) <= smallest:
                break
        self._closest = slot, row
        self.limit = limit = tie_limit(smallest, self._squared)
        contenders = bound <= limit
        return tied_pairs(
            contenders.nonzero()[0], lambda at: row if at == slot else self._tighten(at), limit
        ), contenders

    def join(self, a: int, b: int, row: Floats) -> None:
        """Put the union of the clusters in slots a < b into slot a, with its updated row."""
        row[a] = row[b] = self._empty[b] = self._bound[b] = inf
        for slot in (a, b):
            # What is read for a vanished cluster is overwritten, so read it from somewhere near.
            if slot in self._age:
                self._start[self._age[slot] - 1] = 0
        self._slot[self._formed], self._start[self._formed] = a, self.rows.append(row)
        self._age[a] = self._formed = self._formed + 1
        self.clusters[a] = 2 * self.items - self.remaining
        self.sizes[a] += self.sizes[b]
        self.remaining -= 1
        above = self._bound[:a]
        np.minimum(above, row[:a], out=above)
        self._bound[a] = row[a + row[a:].argmin()]
        self._closest = -1, row
        if self.remaining == self.rows.widths[len(self.rows.layouts)]:
            self._drop_empty_slots()

    def _drop_empty_slots(self) -> None:
        kept = np.flatnonzero(self._empty == 0)
        self.clusters = self.clusters[kept]
        self.sizes, self._bound = self.sizes[kept], self._bound[kept]
        self._empty = np.zeros(len(kept))
        self._begin_layout(self.first_items[kept])
