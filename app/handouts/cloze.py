"""Fields of a Moodle Cloze question, made from an answer table's marks."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from app.handouts.task import rounding_rule
from app.lesson.numbers import rounded
from app.practice.answer_table import Blank

# These mean something in a field, in a question's text or to Moodle's filters.
_SPECIAL = re.compile(r"""[&<>"'{}~#\\$@\[\]]""")


class Choice(NamedTuple):
    text: str
    right: bool
    feedback: str = ""


def inert(text: str) -> str:
    """As HTML in which Moodle finds no field, placeholder or TeX."""
    return _SPECIAL.sub(lambda match: f"&#{ord(match[0])};", text)


def _in_field(text: str) -> str:
    """Moodle decodes a field's entities once, and shows the result as HTML."""
    return inert(text).replace("\n", "<br>").replace("&", "&amp;")


def _field(kind: str, choices: Iterable[Choice]) -> str:
    written = (
        ("=" if right else "%0%") + _in_field(text) + f"#{_in_field(feedback)}" * bool(feedback)
        for text, right, feedback in choices
    )
    return f"{{1:{kind}:{'~'.join(written)}}}"


def menu(choices: Iterable[Choice]) -> str:
    return _field("MULTICHOICE", choices)


def _with_tolerance(first: int, last: int, decimals: int) -> str:
    """Whatever rounds to these numbers, which are in units of the last decimal."""
    middle, reach = Decimal(first + last) / 2, Decimal(last - first + 1) / 2
    return ":".join(f"{number.scaleb(-decimals):f}" for number in (middle, reach))


def numerical(blank: Blank, decimals: int) -> str:
    """The first answer that fits wins, so right ones come first, and `*` last.

    Moodle cannot tell how many decimals were typed, so a number is judged as rounded to `decimals`.
    Nor can it ask for another, so one that is unclear counts as right.
    """
    bands, shown = blank.bands[decimals], int(Decimal(blank.shown).scaleb(decimals))
    otherwise = bands[-1].message
    # Moodle gives the first answer as the correct one.
    right, wrong = [Choice(_with_tolerance(shown, shown, decimals), True)], []
    for (first, mark, message), following in pairwise(bands[1:]):
        text = _with_tolerance(first, following.first - 1, decimals)
        if mark.verdict != "wrong":
            right.append(Choice(text, True))
        elif message != otherwise:
            wrong.append(Choice(text, False, message))
    too_rough = (
        Choice(f"{rounded(bands[0].mark.expected, fewer):f}:0", False, rounding_rule(decimals))
        for fewer in range(decimals)
    )
    choices = [*right, *wrong, *too_rough, Choice("*", False, otherwise)]
    return _field("NUMERICAL", dict.fromkeys(choices))
