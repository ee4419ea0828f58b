"""What the marker says of every number that could be typed, found by asking it about a few."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from app.practice.answer_key import Key, key_after
from app.practice.entries import Entry, Typed
from app.practice.feedback import explanation
from app.practice.marker import Marker
from app.practice.ranges import Range, around, just
from app.practice.report import Mark

FURTHER_DECIMALS = 2
"""Beyond those shown. A number with still more is looked up as if it were rounded."""


class Band(NamedTuple):
    """Numbers that get the same mark, up to the next band's first."""

    first: int
    """In units of the last decimal."""
    mark: Mark
    message: str
    """The mark's explanation, in the language that the table was made in."""


Bands = list[list[Band]]
"""For numbers typed to no decimals, to one, and so on. Each list begins below zero."""

_HONEST = "honest"


def _fitting(span: Range, decimals: int, read_to: int) -> range:
    """The numbers typed to `decimals` that fit the range, if they are read to `read_to`."""
    low, high = around(span[0], read_to)[0], around(span[1], read_to)[1]
    return range(math.ceil(low * 10**decimals), math.floor(high * 10**decimals) + 1)


def _reasons(key: Key, decimals: int, shown: int) -> Iterator[tuple[Hashable, range]]:
    """Whatever a mark may rest on, with the numbers of which it is true."""
    unit, honest = 10.0**-decimals, [just(key.exact), *key.accepted]
    # Just beside the honest numbers lie those that were cut off or misrounded.
    honest += [(low - unit, high + unit) for low, high in honest]
    if decimals == 0:
        # The zeros of 4500 need not be meant.
        places = range(0, -len(f"{key.exact:.0f}"), -1)
        honest += [just(round(end, place)) for span in honest for end in span for place in places]
    # A short number may have dropped its zeros.
    for read_to in range(decimals, max(decimals, shown) + 1):
        for reason, spans in [(_HONEST, honest), *key.mistakes.items()]:
            finite = (span for span in spans if math.isfinite(sum(span)))
            yield from ((reason, _fitting(span, decimals, read_to)) for span in finite)


def _stretches(key: Key, decimals: int, shown: int) -> Iterator[tuple[int, int, set[Hashable]]]:
    """The first and last of each run of numbers in which no reason begins or ends, from −1 up."""
    reasons = {(reason, numbers) for reason, numbers in _reasons(key, decimals, shown) if numbers}
    ends = sorted({-1, *(max(end, 0) for _, each in reasons for end in (0, each.start, each.stop))})
    for start, stop in pairwise([*ends, ends[-1] + 1]):
        yield start, stop - 1, {reason for reason, each in reasons if start in each}


def _alike(first: Band, second: Band) -> bool:
    return (first.mark.verdict, first.message) == (second.mark.verdict, second.message)


def _searched(judge: Callable[[int], Band], first: int, last: int) -> list[Band]:
    """By halves, until both ends get the same mark."""
    if _alike(judge(first), judge(last)):
        return [judge(first)]
    middle = (first + last) // 2
    return _searched(judge, first, middle) + _searched(judge, middle + 1, last)


def _judge(marker: Marker, entry: Entry, decimals: int, units: int) -> Band:
    text = f"{Decimal(units).scaleb(-decimals):f}"
    mark = marker.judge(replace(entry, value=Typed(text, float(text), decimals)))
    return Band(units, mark, explanation(mark, marker.script.question.replay))


def bands(marker: Marker, entry: Entry, shown: int) -> Bands:
    """For the next entry, in a matrix that shows so many decimals."""
    found: Bands = []
    known: dict[frozenset[Hashable], Band] = {}
    for decimals in range(shown + FURTHER_DECIMALS + 1):
        judge, own = cache(partial(_judge, marker, entry, decimals)), list[Band]()
        if decimals <= shown + 1:
            known.clear()
        for first, last, reasons in _stretches(key_after(marker, entry, decimals), decimals, shown):
            if _HONEST in reasons or (reasons and decimals == shown):
                own += _searched(judge, first, last)
                continue
            # These are wrong for certain, and one stands for all that fit the same mistakes.
            if (fitting := frozenset(reasons)) not in known:
                known[fitting] = judge((first + last) // 2)
            own.append(known[fitting]._replace(first=first))
        found.append([own[0], *(b for a, b in pairwise(own) if not _alike(a, b))])
    return found
