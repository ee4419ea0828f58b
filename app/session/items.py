"""Which items an exercise is about, and where they are after an edit of the data."""

from collections.abc import Sequence

from app.lesson.lesson import Lesson
from app.limits import MOST_TO_MARK, SAMPLE


def items_asked(lesson: Lesson) -> Sequence[int]:
    """Their identities."""
    return lesson.data.identities[: SAMPLE if len(lesson.data) > MOST_TO_MARK else None]


def new_places(old: Lesson, new: Lesson, by_name: bool) -> list[int | None]:
    """For each old item, None if it has gone. One that was typed again is known by its name.

    Work that was done on paper goes `by_name` among items that have exchanged their names.
    """
    before, now = items_asked(old), items_asked(new)
    was, names = old.data.labels[: len(before)], new.data.labels[: len(now)]
    added = {names[place]: place for place, item in enumerate(now) if item not in before}
    places = {
        name: now.index(item) if item in now else added.get(name)
        for name, item in zip(was, before, strict=True)
    }
    renamed = {name: names[place] for name, place in places.items() if place is not None}
    # What is left are the names that go round in circles.
    while ends := [name for name, becomes in renamed.items() if becomes not in renamed]:
        renamed = {name: becomes for name, becomes in renamed.items() if name not in ends}
    return [names.index(name) if by_name and name in renamed else places[name] for name in was]
