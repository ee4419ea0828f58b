"""The append-only store of updated rows.

A distance never changes while both clusters exist, so it stays in the row of the younger one. A
cluster's column is that of its first item. Columns of vanished clusters are dropped from time to
time; the rows written between two such times share a layout.
"""

import numpy as np

from algorithm.arrays import Floats, Ints


def layout_widths(items: int) -> list[int]:
    """Each layout lasts until as many clusters remain as the next one is wide."""
    widths = [items]
    while widths[-1] > 1:
        widths.append(max(1, widths[-1] - max(64, widths[-1] // 8)))
    return widths


def capacity(items: int) -> int:
    """How many numbers a whole run writes."""
    widths = np.array(layout_widths(items))
    return int(widths[:-1] @ -np.diff(widths))


class Rows:
    def __init__(self, items: int) -> None:
        self.widths = layout_widths(items)
        self.layouts: list[Ints] = []
        """For each layout, the first item of each column's cluster."""
        self.column = np.zeros((items, len(self.widths)), np.intp)
        """column[item, layout] is the inverse of `layouts`."""
        self.values = np.empty(capacity(items))
        self.start = np.zeros(items, np.intp)
        """Where each merge's row begins in `values`."""
        self.layout = np.zeros(items, np.intp)
        """The layout of each merge's row."""
        self._count = self._end = 0

    def begin_layout(self, first_items: Ints) -> None:
        self.column[first_items, len(self.layouts)] = np.arange(len(first_items))
        self.layout[self._count :] = len(self.layouts)
        self.layouts.append(first_items)

    def append(self, row: Floats) -> int:
        """Returns where the row begins."""
        self.start[self._count] = start = self._end
        self._count += 1
        self._end += len(row)
        self.values[start : self._end] = row
        return start

    def look_up(self, merges: Ints, first_items: Ints) -> Floats:
        """Distances from the clusters that these merges made to older ones. Broadcasts."""
        cells: Ints = self.start[merges] + self.column[first_items, self.layout[merges]]
        return self.values[cells]
