"""What the marker accepts for one entry, as ranges, for those who cannot call it."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from app.practice.entries import Entry, typed
from app.practice.marker import Marker
from app.practice.mistaken import WRONG_CELL, Mistaken
from app.practice.ranges import Range, Ranges, hull
from app.practice.wrong_formulas import Mistake


class Key(NamedTuple):
    """The ranges hold results before their last rounding.

    A typed number fits if whatever rounds to it, `ranges.around(value, decimals)`, meets one.
    """

    exact: float
    accepted: Ranges
    mistakes: dict[Mistake, Ranges]


def key_after(marker: Marker, entry: Entry, decimals: int) -> Key:
    """For the next entry, typed to so many decimals. `marker.judge` gives the verdicts."""
    merged = len(marker.script.work.pairs)
    exact = marker.script.sound.expected(entry, merged)
    entry = replace(entry, value=typed(f"{exact:.{decimals}f}"))
    script = marker.trial(entry)
    answer, mistaken = script.precision.answer(entry, merged), Mistaken(script)
    accepted = {span for ledger in script.honest("nothing") for span in ledger.allowed(answer)}
    mistakes = {each: mistaken.results(each, answer) for each in mistaken.candidates(answer)}
    mistakes[WRONG_CELL] = tuple(span for each in mistaken.misreadings(answer) for span in each)
    return Key(exact, _real(accepted), {each: _real(spans) for each, spans in mistakes.items()})


def _real(spans: Iterable[Range]) -> Ranges:
    """Those that overlap are joined, since each end costs the page a question to the marker."""
    joined: list[Range] = []
    for span in sorted(span for span in spans if not math.isnan(span[0])):
        if joined and span[0] <= joined[-1][1]:
            span = hull(joined.pop(), span)
        joined.append(span)
    return tuple(joined)
