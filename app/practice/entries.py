"""What a student writes down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from app.files.typed_numbers import Typed, typed
from app.lesson.lesson import Cut

__all__ = ["Entry", "Typed", "typed"]


@dataclass(frozen=True)
class Entry:
    """Clusters are numbered as in SciPy, along the student's own merges."""

    action: Literal["merge", "update", "cut"]
    first: int
    second: int
    value: Typed | None = None
    cut: Cut | None = None
    """Only on a row of a cut, which names one cluster by its `members` and has no cell."""
    members: frozenset[int] = frozenset()

    @staticmethod
    def of_cut(members: Iterable[int], clusters: int = 0, height: Typed | None = None) -> "Entry":
        """One of the clusters when the tree is cut into so many, or at a height."""
        cut = Cut(clusters) if clusters or not height else Cut(height=height.value)
        return Entry("cut", 0, 0, None if clusters else height, cut, frozenset(members))

    @cached_property
    def cell(self) -> tuple[int, int]:
        """The younger cluster, then the older."""
        return max(self.first, self.second), min(self.first, self.second)


def renumbered(entries: Iterable[Entry], places: Sequence[int | None], items: int) -> list[Entry]:
    """For so many items, among which the present ones have these places, or None.

    The work ends where it merges an item that has gone. A cut holds only for the same items.
    """
    numbers, kept = [*places, *range(items, items + len(places))], []
    present = [place for place in places if place is not None]
    for entry in entries:
        first, second = numbers[entry.first], numbers[entry.second]
        if entry.cut:
            if len(present) == len(places) == items:
                kept.append(replace(entry, members=frozenset(present[i] for i in entry.members)))
        elif first is not None and second is not None:
            kept.append(replace(entry, first=first, second=second))
        elif entry.action == "merge":
            break
    return kept
