"""Which items an exercise is about, and where they are after an edit of the data."""

from collections.abc import Sequence

from app.lesson.lesson import Lesson
from app.limits import MOST_TO_MARK, SAMPLE


def items_asked(lesson: Lesson) -> Sequence[int]:
    """Their identities."""
    return lesson.data.identities[: SAMPLE if len(lesson.data) > MOST_TO_MARK else None]


def new_places(old: Lesson, new: Lesson, by_name: bool) -> list[int | None]:
    """For each old item, None if it has gone. One that was typed again is known by its name.

    Work that was done on paper goes `by_name` when the same names are dealt out anew.
    """
    before, now = items_asked(old), items_asked(new)
    names = new.data.labels[: len(now)]
    if by_name and set(names) == set(old.data.labels[: len(before)]):
        return [*map(names.index, old.data.labels[: len(before)])]
    added = {names[place]: place for place, item in enumerate(now) if item not in before}
    return [
        now.index(item) if item in now else added.get(old.data.labels[place])
        for place, item in enumerate(before)
    ]
