"""The replay as a sequence of beats. It depends only on the number of items."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

Stage = Literal["data", "distances", "find", "join", "update", "shrink", "tree"]

# With more items than this, the whole new row is one beat.
MOST_FOR_SINGLE_CELLS = 8


class Beat(NamedTuple):
    stage: Stage = "data"
    merge: int = 0
    cell: int = 0
    """Which cell of the new row an update works out."""

    @property
    def in_merge(self) -> bool:
        return self.stage not in ("data", "distances", "tree")

    @property
    def joined(self) -> int:
        """How many branches the dendrogram has."""
        return self.merge + (self.stage not in ("data", "distances", "find"))

    @property
    def collapsed(self) -> int:
        """How many merges the matrix has shrunk by."""
        return self.merge + (self.stage in ("shrink", "tree"))

    def fitted(self, items: int) -> "Beat":
        """The nearest beat in a replay of so many items."""
        last = items - 2
        if not self.in_merge:
            return Beat(self.stage, last if self.stage == "tree" else 0)
        if self.merge >= last:
            return Beat("find" if self.stage == "find" else "join", last)
        cells = last - self.merge if items <= MOST_FOR_SINGLE_CELLS else 1
        return self._replace(cell=min(self.cell, cells - 1))


Z_SCORES = Beat("data", cell=1)
"""Follows the data when that is standardized. It shares the data's index, so that the same number
means the same beat whatever the metric."""


class Beats:
    def __init__(self, items: int) -> None:
        self.merges = items - 1
        self.cell_by_cell = items <= MOST_FOR_SINGLE_CELLS
        updates = range(items - 2, 0, -1) if self.cell_by_cell else [1] * (items - 2)
        # The last merge has no row to update and nothing to shrink.
        self._starts = list(accumulate([2, *(count + 3 for count in updates), 2]))
        self.last = Beat("tree", self.merges - 1)

    def __len__(self) -> int:
        return self._starts[-1] + 1

    def __getitem__(self, index: int) -> Beat:
        if not 0 <= index < len(self):
            raise IndexError(index)
        if index < 2:
            return Beat("distances" if index else "data")
        merge = bisect_right(self._starts, index) - 1
        if merge == self.merges:
            return self.last
        offset = index - self._starts[merge]
        if offset < 2:
            return Beat("join" if offset else "find", merge)
        if index + 1 == self._starts[merge + 1]:
            return Beat("shrink", merge)
        return Beat("update", merge, offset - 2)

    def index(self, beat: Beat) -> int:
        if not beat.in_merge:
            return {"data": 0, "distances": 1, "tree": len(self) - 1}[beat.stage]
        if beat.stage == "shrink":
            return self._starts[beat.merge + 1] - 1
        return self._starts[beat.merge] + {"find": 0, "join": 1}.get(beat.stage, 2 + beat.cell)

    def moved(self, beat: Beat, by: int, standardized: bool = False) -> Beat:
        reached = self[min(max(self.index(beat) + by, 0), len(self) - 1)]
        return Z_SCORES if standardized and {beat, reached} == {self[0], self[1]} else reached

    def moved_by_merge(self, beat: Beat, by: int) -> Beat:
        """The same stage of a neighbouring merge, or the nearest beat outside the merges."""
        if beat.stage == "tree" and by < 0:
            return Beat("join", beat.merge)
        if not beat.in_merge:
            return Beat("join") if beat.stage == "distances" and by > 0 else self.moved(beat, by)
        merge = beat.merge + by
        if not 0 <= merge < self.merges:
            return self.last if by > 0 else Beat("distances")
        last = merge == self.merges - 1
        return Beat("join" if last and beat.stage != "find" else beat.stage, merge)


beats_of = lru_cache(maxsize=4)(Beats)
