"""What the marker accepts for one entry, as ranges, for those who cannot call it."""

from collections.abc import Sequence
from typing import NamedTuple

from app.practice.entries import Entry
from app.practice.marking import Marker
from app.practice.question import Question
from app.practice.ranges import Ranges
from app.practice.wrong_formulas import Mistake


class Key(NamedTuple):
    """The ranges hold results before their last rounding.

    A typed number fits if whatever rounds to it, `ranges.around(value, decimals)`, meets one.
    """

    exact: float
    accepted: Ranges
    mistakes: dict[Mistake, Ranges]


def answer_key(question: Question, entries: Sequence[Entry], decimals: int) -> list[Key]:
    """A key for each entry of right work, given those before it, on the question's own scale.

    The student keeps `decimals`. The entries' values may be left out: then any honest rounding of
    the earlier ones is allowed for.
    """
    marker, keys = Marker(question, question.replay.scale), []
    for entry in entries:
        keys.append(Key(*marker.key(entry, decimals)))
        marker.add(entry)
    return keys
