"""What a student's work is marked against."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np

from algorithm.arrays import Floats
from algorithm.dataset import Dataset, subset
from algorithm.distances import Distances, initial_distances
from algorithm.measurements import Metric, Unmeasurable
from algorithm.scales import Scale
from app.errors import InputError
from app.language import _
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.lesson.results import Unclusterable
from app.limits import MOST_TO_MARK, SAMPLE
from app.practice.measuring import Measuring, divisor_magnitude, measured
from app.practice.rules import Rules

_MOST_TYPED = 5
_MOST_BY_HAND = 20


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

    @property
    def has_tree(self) -> bool:
        """False while the data or the metric rule one out, and then nothing can be marked."""
        try:
            return bool(self.replay)
        except Unclusterable:
            return False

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

    @cached_property
    def divisor_magnitude(self) -> int | None:
        return divisor_magnitude(self.lesson.data, self.lesson.metric)

    def rules(self, scale: Scale) -> Rules:
        """Right work on this scale."""
        if scale not in self._rules:
            method, points = self.replay.method, self.replay.space.points
            by_hand = self.lesson.data.kind == "points" and points.shape[1] <= _MOST_BY_HAND
            rows = _rows(points) if by_hand and self.lesson.metric.name == "euclidean" else ()
            self._rules[scale] = Rules(self.distances, method, scale, scale.formula(method), rows)
        return self._rules[scale]

    @cached_property
    def _rules(self) -> dict[Scale, Rules]:
        return {}

    @cached_property
    def remeasured(self) -> Callable[[Rules, Measuring], Rules]:
        """The same rules for a student who rounds so while measuring."""

        def rounded(rules: Rules, measuring: Measuring) -> Rules:
            distances, points = self.measured(rules.way, measuring) or (rules.distances, None)
            rows = rules.points if points is None or not rules.points else _rows(points)
            return replace(rules, distances=distances, points=rows)

        return cache(rounded)

    @cached_property
    def measured(self) -> Callable[[str, Measuring], tuple[Floats, Floats] | None]:
        return cache(partial(measured, self.lesson.data, self.lesson.metric))


def _rows(points: Floats) -> tuple[tuple[float, ...], ...]:
    return tuple(map(tuple, points.tolist()))


def sampled(lesson: Lesson, known: Distances | None) -> Lesson:
    """The first few items, at the distances that they have among all, which may be `known`."""
    items, metric = np.arange(SAMPLE), lesson.metric
    data = subset(lesson.data, range(SAMPLE))
    if metric.standardize or metric.kind.whitens:
        # Answers must be saved even while the metric cannot be applied.
        with suppress(Unmeasurable):
            known = known or initial_distances(lesson.data, metric, first=SAMPLE)
            given = Dataset(data.labels, known.block(items, items), "distances")
            return replace(lesson, data=given, metric=Metric(), example="")
    return replace(lesson, data=data)
