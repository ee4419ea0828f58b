"""What a student's work is marked against."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithm.arrays import Floats
from algorithm.dataset import Dataset, subset
from algorithm.distances import initial_distances
from algorithm.measurements import Metric, Unmeasurable
from app.errors import InputError
from app.language import _
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay

MOST_TO_MARK = 50

_USUAL_METRICS = ("euclidean", "sqeuclidean", "cityblock", "chebyshev")


@dataclass(frozen=True, eq=False)
class Question:
    lesson: Lesson
    least_decimals: int | None = None
    """Only a generated problem asks for a precision."""
    on_screen: bool = False
    """The student works from the window's matrix, however coarsely that is shown."""

    def __post_init__(self) -> None:
        if len(self.lesson.data) > MOST_TO_MARK:
            message = _("Hand calculations are marked for at most {limit} items.")
            raise InputError(message.format(limit=MOST_TO_MARK))

    @cached_property
    def replay(self) -> Replay:
        return Replay.of(self.lesson)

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
    def other_metrics(self) -> dict[str, Floats]:
        """The first matrix as a student who measured differently would have it."""
        data, metric = self.lesson.data, self.lesson.metric
        others = {name: Metric(name, standardize=metric.standardize) for name in _USUAL_METRICS}
        if metric.standardize:
            others["unstandardized"] = Metric(metric.name, metric.p)
        items, found = np.arange(len(data)), {}
        for name, other in others.items():
            if data.kind == "points" and name != metric.name:
                try:
                    found[name] = initial_distances(data, other).block(items, items)
                except Unmeasurable:
                    continue
        return found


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
