"""Which items an exercise is about, and where they are after an edit of the data."""

import numpy as np

from app.lesson.lesson import Lesson
from app.limits import MOST_TO_MARK, SAMPLE


def items_asked(lesson: Lesson) -> int:
    return len(lesson.data) if len(lesson.data) <= MOST_TO_MARK else SAMPLE


def new_places(old: Lesson, new: Lesson) -> list[int | None]:
    """For each old item: that of the same name, or the one that took its place, or None."""
    before, now = (each.data.labels[: items_asked(each)] for each in (old, new))
    if len(before) == len(now) and np.array_equal(
        old.data.values[: len(now)], new.data.values[: len(now)]
    ):
        return list(range(len(now)))
    free = [place for place, name in enumerate(now) if name not in before]
    places = [
        now.index(name) if name in now else place if place in free else None
        for place, name in enumerate(before)
    ]
    left = iter([place for place in free if place not in places] * (len(before) == len(now)))
    return [next(left, None) if place is None else place for place in places]
