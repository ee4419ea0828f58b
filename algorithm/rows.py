"""The fast matrix's store of updated rows.

A distance never changes while both clusters exist, so it stays in the row of the younger one. A
cluster's column is that of its first item. Columns of vanished clusters are dropped from time to
time; the rows written between two such times share a layout.
"""

from collections.abc import Callable

import numpy as np

from algorithm.arena import Arena
from algorithm.arrays import Floats, Ints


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
        self._widths, self._remaining, self.reuse = _layout_widths(items), items, reuse
        self._arena = Arena(capacity(items))
        self._values = self._arena.values
        self._free: list[int] = []
        self._column = np.zeros((items, len(self._widths)), np.intp)
        """Each item's column in each layout."""
        self._layout, self._first_items = -1, np.arange(items)
        # The rows, oldest first: the cluster's slot, where the row begins, and its layout.
        self._slots, self._starts, self._layouts = np.zeros((3, items), np.intp)
        self._count = 0
        self._ages = [0] * items
        """For each slot, how many of the rows are no younger than its own; 0 for a lone item."""

    def begin_layout(self, first_items: Ints) -> None:
        """Go on with only the slots of these first items."""
        self._layout += 1
        self._column[first_items, self._layout] = np.arange(len(first_items))
        ages = np.array(self._ages)[self._first_items.searchsorted(first_items)]
        slots = ages.argsort()[np.count_nonzero(ages == 0) :]
        self._count = self._inherited = count = len(slots)
        self._slots[:count] = slots
        self._starts[:count] = self._starts[ages[slots] - 1]
        self._layouts[:count] = self._layouts[ages[slots] - 1]
        self._layouts[count:] = self._layout
        ages[slots] = np.arange(1, count + 1)
        self._ages, self._first_items = ages.tolist(), first_items
        self._old_columns: dict[int, Ints] = {}

    @property
    def layout_is_over(self) -> bool:
        return self._remaining == self._widths[self._layout + 1]

    def read(self, slot: int, initial_row: Callable[[int], Floats]) -> Floats:
        """A fresh row of a cluster's distances. Its own slot and emptied ones hold anything."""
        age, values, item = self._ages[slot], self._values, self._first_items.item(slot)
        younger = slice(age, self._count)
        # Every index is in range. "wrap" is merely the quickest of NumPy's ways to check that.
        if age > self._inherited:
            start = self._starts.item(age - 1)
            row = values[start : start + len(self._ages)].copy()
            cells = values[slot:].take(self._starts[younger], mode="wrap")
        else:
            row = self._inherited_row(age) if age else initial_row(item)
            places = self._column[item].take(self._layouts[younger], mode="wrap")
            places += self._starts[younger]
            cells = values.take(places, mode="wrap")
        row[self._slots[younger]] = cells
        return row

    def _inherited_row(self, age: int) -> Floats:
        """A row that was written in an earlier layout."""
        layout = self._layouts.item(age - 1)
        if layout not in self._old_columns:
            self._old_columns[layout] = self._column[self._first_items, layout]
        stored = self._values[self._starts.item(age - 1) :]
        return stored.take(self._old_columns[layout], mode="wrap")

    def replace(self, a: int, b: int, row: Floats) -> Floats:
        """Store the row of the union of two slots' clusters, and return it as stored."""
        for age in (self._ages[a], self._ages[b]):
            if age:
                if self.reuse:
                    self._free.append(self._starts.item(age - 1))
                # What is read for a vanished cluster is not used, so read it from somewhere cached.
                self._starts[age - 1] = 0
        start = self._free.pop() if self._free else self._arena.allot(len(row))
        self._slots[self._count], self._starts[self._count] = a, start
        self._ages[a] = self._count = self._count + 1
        self._remaining -= 1
        stored = self._values[start : start + len(row)]
        stored[:] = row
        return stored
