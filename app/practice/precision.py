"""How precisely a script is written, judged from all of it and from the given data.

People drop trailing zeros, so the 8 in “8.5, 7.5, 8” says 8.0. They may also keep first distances
and later results to different decimals, so each kind of row is judged by its own kind.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from algorithm.scales import Scale
from app.practice.entries import Entry, Typed
from app.practice.question import Question
from app.practice.ranges import Rounding, around, just, meets
from app.practice.student_matrix import Answer

_FEWEST_DIGITS = 3
_MOST_DECIMALS = 140


def _digits(value: Typed) -> int:
    """The significant digits that were typed. The zero of 4530 need not be one."""
    assert value.decimals is not None
    digits = f"{abs(value.value):.{min(max(value.decimals, 0), 300)}f}".replace(".", "").lstrip("0")
    return max(len(digits if value.decimals > 0 else digits.rstrip("0")), _FEWEST_DIGITS)


class Kept(NamedTuple):
    """What a script shows of the precision that its numbers were carried at."""

    later: Rounding
    first: int | None
    """The most decimals that a first cell was typed to, if any was."""
    rough: frozenset[int]
    """The decimals of first cells that were certainly rounded."""
    by_digits: bool
    """Larger numbers have fewer decimals, as with significant digits."""


class Precision:
    def __init__(
        self, question: Question, scale: Scale, work: Iterable[tuple[Entry, float, float]]
    ) -> None:
        """`work` has each entry with its exact value, and that which the written cells give."""
        self._question, self._heights_are_cells = question, scale.heights_are_cells
        self._copying = question.replay.method.definition in ("closest", "farthest")
        work = list(work)
        merges = (entry for entry, *_values in work if entry.action == "merge")
        self._opening = next(merges, None) if scale.running else None
        """A running total begins with a first cell."""
        numbers = [
            (entry, entry.value, entry.value.decimals, exact, own)
            for entry, exact, own in work
            if entry.value and entry.value.decimals is not None
        ]
        self._decimals: dict[str, int] = {}
        if question.given_decimals is not None and not scale.squared:
            self._decimals = dict.fromkeys(("first", "height"), question.given_decimals)
        self._digits: dict[str, int] = {}
        for entry, value, decimals, *_values in numbers:
            kind = self._kind(entry)
            self._decimals[kind] = max(self._decimals.get(kind, 0), min(decimals, _MOST_DECIMALS))
            if question.least_decimals is None:
                self._digits[kind] = max(self._digits.get(kind, 0), _digits(value))

        self._short: dict[str, dict[float, int]] = {}
        firsts, rough, by_digits = [], set(), False
        for entry, value, decimals, exact, own in numbers:
            typed, place = self._places(entry, value)
            by_digits |= place < self._decimals[self._kind(entry)]
            error = abs(value.value - exact)
            rounded = meets([around(value.value, typed)], (exact, exact))
            # A value that only follows from a short one is no second sign of varying precision.
            if rounded and min(error, abs(value.value - own)) > 1.5 * 10.0**-place:
                self._short.setdefault(self._kind(entry), {})[value.value] = typed
            if self._kind(entry) != "later":
                firsts.append(decimals)
                if rounded and error > 1e-9 * exact and (typed == place or not self._copying):
                    rough.add(typed)
        later = self._decimals.get("later", self._decimals.get("first") if self._copying else None)
        if later is None:
            later = max(firsts, default=question.shown_decimals)
        digits = self._digits.get("later", max(self._digits.values(), default=None))
        self.kept = Kept(
            Rounding(max(later, question.least_decimals or 0), digits),
            max(firsts, default=None),
            frozenset(rough),
            by_digits,
        )

    def _kind(self, entry: Entry) -> str:
        """A minimum or a maximum copies a first distance, and gains no new rounding."""
        if entry.action == "merge" and not self._heights_are_cells and entry != self._opening:
            return "later"
        if self._copying:
            return "first"
        if entry.cell[0] >= self._question.replay.items:
            return "later"
        return "first" if entry.action == "update" else "height"

    def _places(self, entry: Entry, value: Typed) -> tuple[int, int]:
        """The last decimal that was typed, and the last that the script keeps there."""
        assert value.decimals is not None
        if (least := self._question.least_decimals) is not None:
            typed = max(value.decimals, least)
        else:
            typed = Rounding(value.decimals, _digits(value)).place(value.value)
        kind = self._kind(entry)
        usual = Rounding(self._decimals[kind], self._digits.get(kind)).place(value.value)
        typed = min(typed, _MOST_DECIMALS)
        return typed, max(typed, usual)

    def varies(self, entry: Entry) -> bool:
        """Whether other rows of its kind are plainly rounded more than the rest."""
        short = self._short.get(self._kind(entry), {})
        return any(entry.value and value != entry.value.value for value in short)

    def shortest(self, besides: Entry | None) -> int | None:
        """The fewest decimals among other rows that are plainly rounded more than the rest."""
        own = besides.value.value if besides and besides.value else None
        short = (each for kind in self._short.values() for each in kind.items())
        return min((decimals for value, decimals in short if value != own), default=None)

    @property
    def most_decimals(self) -> int:
        return max(self._decimals.values(), default=0)

    def same_kind(self, first: Entry, second: Entry) -> bool:
        return self._kind(first) == self._kind(second)

    def answer(self, entry: Entry, merged: int) -> Answer:
        value, place = entry.value, self._question.shown_decimals
        if value is None:
            return Answer(entry, merged, place, (-math.inf, math.inf), (-math.inf, math.inf))
        if value.decimals is None:
            return Answer(entry, merged, place, just(value.value), just(value.value))
        typed, place = self._places(entry, value)
        return Answer(entry, merged, place, around(value.value, place), around(value.value, typed))
