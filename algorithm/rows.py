"""The fast matrix's store of updated rows.

A distance never changes while both clusters exist, so it stays in the row of the younger one. A
cluster's column is that of its first item. Columns of vanished clusters are dropped from time to
time; the rows written between two such times share a layout.
"""

from bisect import bisect
from collections.abc import Callable
from math import inf

import numpy as np

from algorithm.arena import Arena
from algorithm.arrays import Floats, Ints

_MOST_REMEMBERED = 512

Snapshot = tuple[Floats, int, int]
"""A cluster's row, its layout, and how many merges had been made by then."""


def _layout_widths(items: int) -> list[int]:
    """Each layout lasts until as many clusters remain as the next one is wide."""
    widths = [items]
    while widths[-1] > 1:
        widths.append(max(1, widths[-1] - max(128, widths[-1] // 8)))
    return widths


def capacity(items: int) -> int:
    """How many numbers a whole run writes."""
    widths = np.array(_layout_widths(items))
    return int(widths[:-1] @ -np.diff(widths))


class Rows:
    def __init__(self, items: int, reuse: bool) -> None:
        """With `reuse`, a new row takes the place of a vanished cluster's."""
        self._widths, self.reuse = _layout_widths(items), reuse
        self._arena = Arena(capacity(items))
        self._values = self._arena.values
        self._free: list[int] = []
        self._column = np.zeros((items, len(self._widths)), np.intp)
        """Each item's column in each layout."""
        self._layout, self._merged = -1, 0
        # The rows, oldest first: each one's slot, where it begins, its layout and its merge from 1.
        self._table = np.zeros((3, items), np.intp)
        self._slots, self._starts, self._layouts = self._table
        self._merges: list[int] = []
        # By first item: the row as it was written, oldest first, and as it was last read.
        self._written: dict[int, Snapshot] = {}
        self._remembered: dict[int, Snapshot] = {}

    def begin_layout(self, first_items: Ints, initial_row: Callable[[int], Floats]) -> None:
        """Go on with only the slots of these first items."""
        self._layout += 1
        self._column[first_items, self._layout] = np.arange(len(first_items))
        merges = [merged for _row, _layout, merged in self._written.values()]
        self._table[:, : len(merges)] = self._table[:, np.searchsorted(self._merges, merges)]
        self._slots[: len(merges)] = self._column[list(self._written), self._layout]
        self._layouts[len(merges) :] = self._layout
        self._merges, self._inherited = merges, len(merges)
        self._items, self._initial_row = first_items.tolist(), initial_row
        self._old_columns = list(self._column[first_items, : self._layout].T.copy())
        self.emptied = np.zeros(len(first_items))
        """Infinite at the slots of vanished clusters."""

    @property
    def layout_is_over(self) -> bool:
        return len(self._column) - self._merged == self._widths[self._layout + 1]

    def read(self, slot: int) -> Floats:
        """A fresh row of a cluster's distances; infinite to its own slot and to emptied ones."""
        item, age, count = self._items[slot], 0, len(self._merges)
        if snapshot := self._remembered.get(item) or self._written.get(item):
            row, layout, merged = snapshot
            row = row.copy() if layout == self._layout else row.take(self._old_columns[layout])
            age = bisect(self._merges, merged)
        else:
            row = self._initial_row(item)
        if age < count:
            # Every index is in range. "wrap" is merely the quickest of NumPy's ways to check that.
            if age >= self._inherited:
                cells = self._values[slot:].take(self._starts[age:count], mode="wrap")
            else:
                places = self._column[item].take(self._layouts[age:count], mode="wrap")
                places += self._starts[age:count]
                cells = self._values.take(places, mode="wrap")
            row[self._slots[age:count]] = cells
        row += self.emptied
        row[slot] = inf
        return row

    def remember(self, slot: int, row: Floats) -> None:
        """Keep a row that has just been read, so that only later merges need be looked up again."""
        remembered, item = self._remembered, self._items[slot]
        if len(remembered) < _MOST_REMEMBERED or item in remembered:
            remembered[item] = row, self._layout, self._merged

    def replace(self, a: int, b: int, row: Floats) -> Floats:
        """Store the row of the union of two slots' clusters, and return it as stored."""
        merges, starts = self._merges, self._starts
        for item in (self._items[a], self._items[b]):
            self._remembered.pop(item, None)
            if old := self._written.pop(item, None):
                place = bisect(merges, old[2]) - 1
                if self.reuse:
                    self._free.append(starts.item(place))
                # What is read for a vanished cluster is not used, so read it from somewhere cached.
                starts[place] = 0
        start = self._free.pop() if self._free else self._arena.allot(len(row))
        self._slots[len(merges)], starts[len(merges)] = a, start
        self._merged += 1
        merges.append(self._merged)
        row[a] = row[b] = self.emptied[b] = inf
        stored = self._values[start : start + len(row)]
        stored[:] = row
        self._written[self._items[a]] = stored, self._layout, self._merged
        return stored
