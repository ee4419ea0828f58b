"""Long names would not fit across a page, so handouts use letters, as a lecturer would."""

from dataclasses import replace
from string import ascii_uppercase

from app.lesson.lesson import Lesson
from app.lesson.names import text_width

MOST_IN_FULL = 12


def lettered(lesson: Lesson) -> tuple[Lesson, tuple[str, ...]]:
    """The lesson to print, and for each item a label that gives both its letter and its name."""
    labels = lesson.data.labels
    longest = max(map(text_width, labels))
    if len(labels) > MOST_IN_FULL or longest <= 3 or longest * len(labels) <= 40:
        return lesson, labels
    letters = tuple(ascii_uppercase[: len(labels)])
    key = tuple(f"{letter}: {label}" for letter, label in zip(letters, labels, strict=True))
    return replace(lesson, data=replace(lesson.data, labels=letters), sideways=True), key
