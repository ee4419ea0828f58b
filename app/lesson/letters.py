"""Long names would not fit across a page, so handouts use letters, as a lecturer would."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from app.lesson.lesson import Lesson
from app.lesson.names import text_width

MOST_IN_FULL = 12


def item_letters(labels: Sequence[str]) -> tuple[str, ...]:
    """There are none if the names are short, or if one of them could be taken for a letter."""
    longest, letters = max(map(text_width, labels)), tuple(ascii_uppercase[: len(labels)])
    if len(labels) > MOST_IN_FULL or longest <= 3 or longest * len(labels) <= 40:
        return ()
    return () if {label.upper() for label in labels} & set(letters) else letters


def lettered(lesson: Lesson) -> tuple[Lesson, tuple[str, ...]]:
    """The lesson to print, and for each item a label that gives both its letter and its name."""
    labels = lesson.data.labels
    if not (letters := item_letters(labels)):
        return lesson, labels
    key = tuple(f"{letter}: {label}" for letter, label in zip(letters, labels, strict=True))
    return replace(lesson, data=replace(lesson.data, labels=letters), sideways=True), key
