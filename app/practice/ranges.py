"""The values that a number can honestly have, once rounding is allowed for."""

import math
from collections.abc import Iterable
from typing import NamedTuple

Range = tuple[float, float]
Ranges = tuple[Range, ...]

_MOST = 6
_NOISE = 1e-9


class Precision(NamedTuple):
    """How coarsely a student may have rounded the numbers that they did not write down."""

    decimals: int
    digits: int | None = None

    def widened(self, span: Range) -> Range:
        """With every rounding of its ends to this precision or a finer one, halves either way."""
        low, high = span
        decimals = self.decimals
        if self.digits and high > 0:
            decimals = min(decimals, self.digits - 1 - math.floor(math.log10(high)))
        units = [10.0**places for places in range(decimals, min(self.decimals + 4, 140))]
        if not units or high * units[-1] > 1e300:
            return span
        return (
            min(low, *(math.ceil(low * unit - 0.5 - _NOISE) / unit for unit in units)),
            max(high, *(math.floor(high * unit + 0.5 + _NOISE) / unit for unit in units)),
        )

    def roundings(self, value: float) -> Ranges:
        """As `widened`, but without the numbers between the coarsest roundings and the others."""
        low, high = self.widened((value, value))
        finer = Precision(self.decimals + 1, self.digits and self.digits + 1)
        return united([(low, low), finer.widened((value, value)), (high, high)])


def around(value: float, decimals: int) -> Range:
    """Whatever rounds to the value."""
    half = 0.5 * 10.0 ** -max(decimals, -300) * (1 + _NOISE) + 1e-11 * abs(value)
    return value - half, value + half


def hull(spans: Iterable[Range]) -> Range:
    lows, highs = zip(*spans, strict=True)
    return min(lows), max(highs)


def united(spans: Iterable[Range]) -> Ranges:
    """Overlapping ranges as one. If too many remain, the nearest are joined too."""
    result: list[Range] = []
    for span in sorted(spans):
        if result and span[0] <= result[-1][1]:
            span = hull([result.pop(), span])
        result.append(span)
    while len(result) > _MOST:
        at = min(range(1, len(result)), key=lambda i: result[i][0] - result[i - 1][1])
        result[at - 1 : at + 1] = [hull(result[at - 1 : at + 1])]
    return tuple(result)


def meets(spans: Iterable[Range], span: Range) -> bool:
    return any(low <= span[1] and span[0] <= high for low, high in spans)


def within(spans: Iterable[Range], span: Range) -> list[Range]:
    """The parts of the ranges that lie in `span`."""
    clipped = ((max(low, span[0]), min(high, span[1])) for low, high in spans)
    return [(low, high) for low, high in clipped if low <= high]


def covered(spans: Iterable[Range]) -> float:
    """The length that the ranges take up together."""
    length, reached = 0.0, -math.inf
    for low, high in sorted(spans):
        length += max(high - max(low, reached), 0)
        reached = max(reached, high)
    return length
