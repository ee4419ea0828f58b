"""The slower numbers about a finished tree, each worked out once, when it is first wanted."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from algorithm.arrays import Ints
from algorithm.cophenetic import CopheneticSums, cophenetic_sums
from algorithm.cut import membership
from algorithm.definitions import sum_of_squares
from algorithm.history import History, Progress, unwatched
from algorithm.profiles import pooled
from algorithm.tanglegram import Untangled, untangled
from algorithm.tree import Tree
from algorithm.validity import (
    Silhouettes,
    calinski_harabasz,
    coarsening,
    nested_silhouettes,
    silhouettes,
)
from app.lesson.partition import Partition
from app.lesson.results import Space

T = TypeVar("T")

MOST_CHOICES = 20
# Dragging the cut asks for one result after another, so the oldest of a kind are dropped.
_MOST_KEPT = 8


class Choice(NamedTuple):
    """A number of clusters and its criteria, each None where it has no meaning."""

    clusters: int
    silhouette: float | None
    calinski_harabasz: float | None
    within_ss: float | None


class Findings:
    def __init__(self, space: Space, history: History) -> None:
        self.space, self.history = space, history
        self._known: dict[str, dict[Hashable, Any]] = {}
        self.counts = range(2, min(MOST_CHOICES, history.items - 1) + 1)
        """The numbers of clusters to choose among."""

    def once(self, kind: str, key: Hashable, work: Callable[[], T]) -> T:
        """A thread may add a result while the window reads, so a table is replaced, not changed."""
        known = self._known.get(kind, {})
        if key not in known:
            known = self._known[kind] = dict([*known.items()][-_MOST_KEPT:]) | {key: work()}
        result: T = known[key]
        return result

    def partition(self, count: int) -> Partition:
        return self.once(
            "partition", count, lambda: Partition(self.space, self.history.tree, count)
        )

    def _labels(self, count: int) -> Ints:
        return membership(self.history.tree, self.history.items - count) - 1

    def _nested(self, progress: Progress) -> list[Silhouettes]:
        def work() -> list[Silhouettes]:
            cuts = list(map(self._labels, self.counts))
            return nested_silhouettes(self.history.initial, cuts, progress) if cuts else []

        return self.once("nested", None, work)

    def silhouettes(self, count: int, progress: Progress = unwatched) -> Silhouettes | None:
        """None for one cluster, which has no other to be compared with."""
        if count == 1:
            return None
        if count in self.counts:
            return self._nested(progress)[count - 2]
        cut, distances = self.partition(count).labels, self.history.initial
        return self.once("silhouettes", count, lambda: silhouettes(distances, cut, progress))

    def choice(self, count: int, progress: Progress = unwatched) -> Choice:
        found = self.silhouettes(count, progress)
        mean = None if found is None else found.mean
        if self.space.data.kind == "distances":
            return Choice(count, mean, None, None)
        spread = self.partition(count).spread
        return Choice(count, mean, calinski_harabasz(spread), spread.within)

    def total_squares(self) -> float:
        return self.once("total", None, lambda: sum_of_squares(self.space.points))

    def choices(self, progress: Progress = unwatched) -> list[Choice]:
        def choice(count: int, mean: float | None) -> Choice:
            if self.space.data.kind == "distances":
                return Choice(count, mean, None, None)
            finest = self.partition(self.counts[-1])
            spread = pooled(finest.spread, coarsening(finest.labels, self._labels(count)))
            return Choice(count, mean, calinski_harabasz(spread), spread.within)

        def work() -> list[Choice]:
            return [choice(k, found.mean) for k, found in enumerate(self._nested(progress), 2)]

        return self.once("choices", None, work)

    def cophenetic(self, progress: Progress = unwatched) -> CopheneticSums:
        return self.once("cophenetic", None, lambda: cophenetic_sums(self.history, progress))

    def untangled(self, other: Tree, progress: Progress = unwatched) -> Untangled:
        return self.once("untangled", other, lambda: untangled(self.history.tree, other, progress))
