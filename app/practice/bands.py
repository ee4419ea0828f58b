"""What the marker says of every number that could be typed, found by asking it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from app.practice.answer_key import answer_key
from app.practice.entries import Entry, Typed
from app.practice.marking import mark_on
from app.practice.question import Question
from app.practice.report import Mark

FURTHER_DECIMALS = 3
"""Beyond those shown. A number with still more is looked up as if it were rounded."""


class Band(NamedTuple):
    """Numbers that get the same mark, up to the next band's first."""

    first: int
    """In units of the last decimal."""
    mark: Mark


Bands = list[list[Band]]
"""For numbers typed to no decimals, to one, and so on. Each list begins below zero."""


class Probe:
    """Marks what might be written next, after right work."""

    def __init__(self, question: Question, entries: Sequence[Entry]) -> None:
        self.question, self._entries = question, entries

    def mark(self, entry: Entry) -> Mark:
        return mark_on(self.question, [*self._entries, entry], self.question.replay.scale).marks[-1]

    def exact(self, entry: Entry) -> float:
        return self.mark(entry).expected

    def _ranges(self, entry: Entry, decimals: int) -> list[tuple[float, float]]:
        key = answer_key(self.question, [*self._entries, entry], min(decimals, 1))[-1]
        return [
            (key.exact, key.exact),
            *key.accepted,
            *(s for r in key.mistakes.values() for s in r),
        ]

    def bands(self, entry: Entry) -> Bands:
        most = self.question.replay.numbers.decimals + FURTHER_DECIMALS
        return [self._bands(entry, decimals) for decimals in range(most + 1)]

    def _bands(self, entry: Entry, decimals: int) -> list[Band]:
        """A mark can change only beside the end of a range, so one number between two is enough."""
        ends = {end * 10**decimals for span in self._ranges(entry, decimals) for end in span}
        firsts = sorted({-1, 0, *(math.floor(end) + step for end in ends for step in range(3))})
        bands: list[Band] = []
        for first in firsts:
            text = f"{Decimal(first).scaleb(-decimals):f}"
            mark = self.mark(replace(entry, value=Typed(text, float(text), decimals)))
            if not bands or (bands[-1].mark.verdict, bands[-1].mark.mistakes) != (
                mark.verdict,
                mark.mistakes,
            ):
                bands.append(Band(first, mark))
        return bands
