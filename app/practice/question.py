"""What a student's work is marked against."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithm.arrays import Floats
from algorithm.dataset import Dataset, subset
from algorithm.distances import initial_distances
from algorithm.measurements import Metric, Unmeasurable
from algorithm.scales import Scale
from app.errors import InputError
from app.language import _
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.practice.rules import Rules

MOST_TO_MARK = 50

_MOST_TYPED = 5
_MOST_BY_HAND = 20
_USUAL_METRICS = ("euclidean", "sqeuclidean", "cityblock", "chebyshev")


@dataclass(frozen=True, eq=False)
class Question:
    lesson: Lesson
    least_decimals: int | None = None
    """Only a generated problem asks for a precision."""
    on_screen: bool = False
    """The student works from the window's matrix, however coarsely that is shown."""
    at_once: bool = False
    """Each answer is marked alone as it is given, so that no later one can change its mark."""

    def __post_init__(self) -> None:
        if len(self.lesson.data) > MOST_TO_MARK:
            message = _("Hand calculations are marked for at most {limit} items.")
            raise InputError(message.format(limit=MOST_TO_MARK))

    @cached_property
    def replay(self) -> Replay:
        return Replay.of(self.lesson)

    @cached_property
    def step_by_step(self) -> "Question":
        return self if self.at_once else replace(self, at_once=True)

    def on_scale(self, scale: str) -> "Question":
        if scale == self.replay.scale.name:
            return self
        return replace(self, lesson=replace(self.lesson, scale=scale))

    @cached_property
    def shown_decimals(self) -> int:
        """The precision at which a student is taken to have copied cells."""
        return (
            self.replay.numbers.decimals
            if self.on_screen
            else Replay.of(replace(self.lesson, decimals=self.least_decimals)).numbers.decimals
        )

    @cached_property
    def distances(self) -> Floats:
        items = np.arange(self.replay.items)
        return self.replay.history.initial.block(items, items)

    @cached_property
    def typical_distance(self) -> float:
        apart = self.distances[self.distances > 0]
        return float(np.median(apart)) if apart.size else 1.0

    @cached_property
    def least_distance(self) -> float:
        return float(self.distances[self.distances > 0].min(initial=self.typical_distance))

    @cached_property
    def given_decimals(self) -> int | None:
        """Those of a given matrix, if it was typed and not worked out."""
        if self.lesson.data.kind == "points":
            return None
        given = self.distances
        fitting = (d for d in range(_MOST_TYPED) if np.allclose(given.round(d), given, 1e-12, 0))
        return next(fitting, None)

    def rules(self, scale: Scale, scores: int | None = None) -> Rules:
        """Right work on this scale, from z-scores to so many decimals if those are given."""
        if (scale, scores) not in self._rules:
            data, metric, method = self.lesson.data, self.lesson.metric, self.replay.method
            distances, points = self.distances, self.replay.space.points
            if scores is not None:
                points = points.round(scores)
                rounded = self._measured(
                    replace(data, values=points), Metric(metric.name, metric.p)
                )
                distances = distances if rounded is None else rounded
            by_hand = data.kind == "points" and points.shape[1] <= _MOST_BY_HAND
            rows = (
                tuple(map(tuple, points.tolist())) if by_hand and metric.name == "euclidean" else ()
            )
            self._rules[scale, scores] = Rules(
                distances, method, scale, scale.formula(method), rows
            )
        return self._rules[scale, scores]

    @cached_property
    def _rules(self) -> dict[tuple[Scale, int | None], Rules]:
        return {}

    @staticmethod
    def _measured(data: Dataset, metric: Metric) -> Floats | None:
        items = np.arange(len(data))
        try:
            return initial_distances(data, metric).block(items, items)
        except Unmeasurable:
            return None

    @cached_property
    def other_metrics(self) -> dict[str, Floats]:
        """The first matrix as a student who measured differently would have it."""
        data, metric = self.lesson.data, self.lesson.metric
        others = {name: Metric(name, standardize=metric.standardize) for name in _USUAL_METRICS}
        if metric.standardize:
            others["unstandardized"] = Metric(metric.name, metric.p)
        wanted = [name for name in others if data.kind == "points" and name != metric.name]
        found = {name: self._measured(data, others[name]) for name in wanted}
        return {name: distances for name, distances in found.items() if distances is not None}


def sampled(lesson: Lesson, replay: Replay, count: int) -> Lesson:
    """The first few items, at the distances that they have among all of them."""
    data, metric = subset(lesson.data, range(count)), lesson.metric
    if metric.standardize or metric.name == "mahalanobis":
        items = np.arange(count)
        data, metric = (
            Dataset(data.labels, replay.history.initial.block(items, items), "distances"),
            Metric(),
        )
    return replace(lesson, data=data, metric=metric)
