"""Short ways to make what tests need."""

from dataclasses import replace

import numpy as np

from algorithm.dataset import Dataset
from app.examples import example
from app.lesson.beat_state import BeatState
from app.lesson.beats import Beat
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay

AWKWARD_LABELS = ("髙橋", "①班", "<b>x</b>", "a_b & 5%", "=1+1")


def dataset(values, labels=None, kind="points"):
    """A bare list is a set of one-dimensional points."""
    values = np.array(values, dtype=float).reshape(len(values), -1)
    labels = tuple(labels or (str(item + 1) for item in range(len(values))))
    columns = tuple(f"v{c + 1}" for c in range(values.shape[1])) if kind == "points" else ()
    return Dataset(labels, values, kind, columns)


def replay(values, method="ward", **settings):
    data = values if isinstance(values, Dataset) else dataset(values)
    return Replay.of(Lesson(data, method=method, **settings))


def students(**settings):
    return replace(example("students"), **settings)


def moment(lesson, *beat):
    lesson = replace(lesson, beat=Beat(*beat))
    return BeatState(Replay.of(lesson), lesson)
