"""The fast matrix's rows when they are too many for the cache.

Writing down a column would then cost a cache miss a cell. But a distance never changes while both
clusters exist, so it can stay in the row of the younger one. A row is completed, when it is read,
from the rows of the clusters formed since. A cluster's column is that of its first item.
"""

from bisect import bisect
from math import inf

import numpy as np

from algorithm.arena import Arena
from algorithm.arrays import Floats, Ints
from algorithm.distances import Distances
from algorithm.layouts import layout_widths

_MOST_REMEMBERED = 512

Snapshot = tuple[Floats, int, int]
"""A cluster's row, its layout, and how many merges had been made by then."""


class YoungerRows:
    def __init__(self, initial: Distances, arena: Arena) -> None:
        self._initial, items = initial, len(initial)
        self._arena, self._values = arena, arena.values
        self._free: list[int] = []
        self._column = np.zeros((len(layout_widths(items)), items), np.intp)
        """In each layout so far, the column of the cluster that is now in each slot."""
        self._layout, self._merged = -1, 0
        # The rows, oldest first: each one's slot, where it begins, its layout and its merge from 1.
        self._table = np.zeros((3, items), np.intp)
        self._slots, self._starts, self._layouts = self._table
        self._merges: list[int] = []
        # By first item: the row as it was written, oldest first, and as it was last read.
        self._written: dict[int, Snapshot] = {}
        self._remembered: dict[int, Snapshot] = {}
        self._first_items = np.arange(items)
        self.narrow(np.arange(items))

    def narrow(self, kept: Ints) -> None:
        self._layout += 1
        self._column = self._column.take(kept, axis=1)
        self._column[self._layout] = np.arange(len(kept))
        self._first_items = self._first_items[kept]
        merges = [merged for _row, _layout, merged in self._written.values()]
        self._table[:, : len(merges)] = self._table[:, np.searchsorted(self._merges, merges)]
        self._slots[: len(merges)] = kept.searchsorted(self._slots[: len(merges)])
        self._layouts[len(merges) :] = self._layout
        self._merges, self._inherited = merges, len(merges)
        self._items = self._first_items.tolist()
        self._initial_row = self._initial.reader(self._first_items)
        self._by_slot = self._column.T.copy()
        self.emptied = np.zeros(len(kept))

    def read(self, slot: int, again: bool) -> Floats:
        item, age, count = self._items[slot], 0, len(self._merges)
        if snapshot := self._remembered.get(item) or self._written.get(item):
            row, layout, merged = snapshot
            row = row.copy() if layout == self._layout else row.take(self._column[layout])
            age = bisect(self._merges, merged)
        else:
            row = self._initial_row(item)
        if age < count:
            # Every index is in range. "wrap" is merely the quickest of NumPy's ways to check that.
            if age >= self._inherited:
                cells = self._values[slot:].take(self._starts[age:count], mode="wrap")
            else:
                places = self._by_slot[slot].take(self._layouts[age:count], mode="wrap")
                places += self._starts[age:count]
                cells = self._values.take(places, mode="wrap")
            row[self._slots[age:count]] = cells
        row += self.emptied
        row[slot] = inf
        # Next time, only later merges need be looked up.
        if again and (len(self._remembered) < _MOST_REMEMBERED or item in self._remembered):
            self._remembered[item] = row, self._layout, self._merged
        return row

    def replace(self, a: int, b: int, row: Floats, reuse: bool) -> Floats:
        merges, starts = self._merges, self._starts
        for item in (self._items[a], self._items[b]):
            self._remembered.pop(item, None)
            if old := self._written.pop(item, None):
                place = bisect(merges, old[2]) - 1
                if reuse:
                    self._free.append(starts.item(place))
                # What is read for a vanished cluster is not used, so read it from somewhere cached.
                starts[place] = 0
        start = self._free.pop() if self._free else self._arena.allot(len(row))
        self._slots[len(merges)], starts[len(merges)] = a, start
        self._merged += 1
        merges.append(self._merged)
        stored = self._values[start : start + len(row)]
        stored[:] = row
        self._written[self._items[a]] = stored, self._layout, self._merged
        return stored
