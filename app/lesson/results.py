"""The computed numbers behind a lesson, kept for as long as they still apply."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from algorithm.arrays import Floats
from algorithm.cophenetic import cophenetic_sums
from algorithm.dataset import Dataset
from algorithm.distances import Distances, initial_distances, is_stored
from algorithm.fast_matrix import Keep
from algorithm.history import History, Progress, unwatched
from algorithm.layouts import capacity
from algorithm.measurements import Metric, Unmeasurable, mean_and_deviation, standardized
from algorithm.methods import METHODS
from algorithm.profiles import distance_shares, dominant
from algorithm.projection import classical_mds, principal_components
from algorithm.ties import NoSuchTie
from app.errors import InputError
from app.jobs import stage
from app.language import _
from app.lesson.lesson import Lesson
from app.limits import check_memory

# Runs that are not on screen are kept, for instant switching, while they fit in this many bytes.
_SPARE = 450 * 10**6

RunKey = tuple[str, frozenset[tuple[int, int]]]


class Unclusterable(InputError):
    """The data and the settings cannot give a tree, however often they are tried."""


def _key(lesson: Lesson, method: str) -> RunKey:
    return method, frozenset(lesson.choices(method).items())


@dataclass(frozen=True, eq=False)
class Space:
    """The items under one metric, whatever the method."""

    data: Dataset
    metric: Metric
    distances: Distances

    @cached_property
    def points(self) -> Floats:
        """The measurements as the metric sees them."""
        return standardized(self.data.values) if self.metric.standardize else self.data.values

    @cached_property
    def components(self) -> tuple[Floats, Floats]:
        return principal_components(self.points)

    @cached_property
    def moments(self) -> tuple[Floats, Floats]:
        """Each measurement's mean and standard deviation, in its own units."""
        return mean_and_deviation(self.data.values)

    def z_scores(self, values: Floats) -> Floats:
        mean, deviation = self.moments
        return (values - mean) / np.where(deviation > 0, deviation, np.inf)

    @cached_property
    def shares(self) -> Floats | None:
        """Each measurement's share of the squared distances, unless it is standardized."""
        return distance_shares(self.moments[1])

    @property
    def dominant_column(self) -> int | None:
        return None if self.shares is None else dominant(self.shares)

    @cached_property
    def mds(self) -> Floats:
        return classical_mds(self.data.values)

    def suits(self, lesson: Lesson) -> bool:
        return self.data.values is lesson.data.values and self.metric == lesson.metric


@dataclass(frozen=True, eq=False)
class Results:
    space: Space
    runs: dict[RunKey, History] = field(default_factory=dict)
    correlations: dict[RunKey, float | None] = field(default_factory=dict)

    def history(self, lesson: Lesson, method: str) -> History:
        return self.runs[_key(lesson, method)]

    def correlation(self, lesson: Lesson, method: str) -> float | None:
        return self.correlations[_key(lesson, method)]

    def cover(self, lesson: Lesson, methods: Sequence[str]) -> bool:
        keys = {_key(lesson, method) for method in methods}
        correlated = len(methods) == 1 or keys <= self.correlations.keys()
        return self.space.suits(lesson) and keys <= self.runs.keys() and correlated


def compute(
    lesson: Lesson,
    methods: Sequence[str],
    earlier: Results | None = None,
    progress: Progress = unwatched,
    keep: Keep = "all",
) -> Results:
    """Run what `earlier` lacks. Several methods are a comparison, and get their correlations."""
    data = lesson.data
    for method in methods:
        try:
            lesson.check_method(method)
        except InputError as error:
            raise Unclusterable(*error.args) from None
    wanted = dict.fromkeys(_key(lesson, method) for method in methods)
    if earlier and not earlier.space.suits(lesson):
        earlier = None
    old = earlier.runs if earlier else {}
    run_bytes = 8 * capacity(len(data))
    square_bytes = 8 * len(data) ** 2 if not earlier and is_stored(data, lesson.metric) else 0
    check_memory(run_bytes * sum(key not in old for key in wanted) + square_bytes)

    spare = [key for key in reversed(old) if key not in wanted][: min(_SPARE // run_bytes, 8)]
    runs = {key: old[key] for key in reversed(spare)}
    with _explained(data):
        results = earlier or Results(
            Space(data, lesson.metric, initial_distances(data, lesson.metric, lambda: progress(0)))
        )
        correlations = dict(results.correlations)
        for done, key in enumerate(wanted):
            report = stage(progress, done / len(wanted), (done + 1) / len(wanted))
            runs[key] = old.get(key) or History(
                results.space.distances, METHODS[key[0]], dict(key[1]), report, keep
            )
            if len(methods) > 1 and key not in correlations:
                correlations[key] = cophenetic_sums(runs[key], stage(report, 1, 1)).correlation
    return replace(results, runs=runs, correlations=correlations)


@contextmanager
def _explained(data: Dataset) -> Iterator[None]:
    try:
        yield
    except Unmeasurable as error:
        message = {
            "zero row": _("Row “{row}” is all zeros, so it has no direction for the cosine."),
            "constant row": _(
                "Row “{row}” has the same value in every column, so it has no correlation."
            ),
            "singular": _(
                "The Mahalanobis distance needs more items than measurements, and no measurement "
                "that is constant or follows from the others."
            ),
            "too large": _(
                "The values are too large to raise to a power safely. Use larger units."
            ),
            "too small": _(
                "The differences between values are too small to raise to a power safely. Use "
                "smaller units."
            ),
        }[error.reason]
        raise Unclusterable(message.format(row=data.labels[error.row])) from None
    except NoSuchTie as error:
        message = _("Merge {merge} does not have {count} tied pairs to choose from.")
        raise Unclusterable(message.format(merge=error.merge + 1, count=error.choice + 1)) from None
