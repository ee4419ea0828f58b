"""The values that a number can have, once rounding is allowed for."""

import math
from collections.abc import Iterable
from math import ceil, floor, log10
from typing import Literal, NamedTuple

Range = tuple[float, float]
Ranges = tuple[Range, ...]

NOWHERE: Range = math.nan, math.nan
"""What the root of a negative number has. It meets no range."""

Rule = Literal["nearest", "half up", "half even", "float", "cut"]
"""`nearest` lets halves go either way. `float` rounds as R and Python do, for which a decimal half
is mostly a little more or less."""

_NOISE = 1e-9


class Rounding(NamedTuple):
    """To decimals, or to significant `digits` where that is coarser."""

    decimals: int | None = None
    """None for no rounding."""
    digits: int | None = None
    or_finer: bool = False
    """The number may also have been kept to more decimals, or in full."""
    rule: Rule = "nearest"

    def place(self, value: float) -> int:
        """The last decimal that is kept of this value."""
        assert self.decimals is not None
        if self.digits and value:
            return min(self.decimals, self.digits - 1 - floor(log10(abs(value))))
        return self.decimals

    def __call__(self, span: Range) -> Range:
        # Marking spends much of its time here, hence the unpacking and the few calls.
        (low, high), (place, digits, or_finer, rule) = span, self
        if place is None or not high < math.inf:
            return span
        if digits and high > 0:
            place = min(place, digits - 1 - floor(log10(high)))
        unit = 10.0**place if place < 300 else 1e300
        if high * unit > 1e15 or low * unit < -1e15:
            return span
        if rule == "half even":
            return round(round(low * unit, 7)) / unit, round(round(high * unit, 7)) / unit
        if rule == "float":
            return round(low, place), round(high, place)
        lift = _NOISE if rule == "cut" else 0.5 + _NOISE
        # Half up is away from zero.
        most = (
            floor(high * unit + lift)
            if high >= 0 or rule != "half up"
            else ceil(high * unit - lift)
        )
        least = (
            floor(low * unit + lift) if low >= 0 and rule != "nearest" else ceil(low * unit - lift)
        )
        down, up = least / unit, most / unit
        if not or_finer:
            return down, up
        for finer in (unit * 10, unit * 100, unit * 1e3, unit * 1e4):
            if down <= low and up >= high:
                break
            down = min(down, ceil(low * finer - 0.5 - _NOISE) / finer)
            up = max(up, floor(high * finer + 0.5 + _NOISE) / finer)
        return min(down, low), max(up, high)

    def outcomes(self, span: Range) -> list[Range]:
        """As a call, but two neighbouring results are given apart."""
        down, up = self(span)
        apart = self.decimals is not None and down < up < math.inf
        apart = apart and up - down < 1.5 * 10.0 ** -max(self.place(up), -300)
        return [(down, down), (up, up)] if apart else [(down, up)]


UNROUNDED = Rounding()


def around(value: float, decimals: int, units: float = 1) -> Range:
    """Whatever rounds to the value, or a range of several such units."""
    half = units / 2 * 10.0 ** -max(decimals, -300) * (1 + _NOISE) + 1e-11 * abs(value)
    return value - half, value + half


def cut_to(span: Range) -> Range:
    """Whatever is cut off to the value that this range rounds to."""
    half = (span[1] - span[0]) / 2
    return span[0] + half * (1 - 1e-6), span[1] + half * (1 - 1e-4)


def just(value: float) -> Range:
    """The value, but for the noise of floats."""
    return value - 1e-11 * abs(value), value + 1e-11 * abs(value)


def hull(first: Range, second: Range) -> Range:
    return min(first[0], second[0]), max(first[1], second[1])


def meets(spans: Iterable[Range], span: Range) -> bool:
    least, most = span
    for low, high in spans:  # noqa: SIM110 (a generator is slower, and this is a hot path)
        if low <= most and least <= high:
            return True
    return False


def overlap(first: Range, second: Range) -> Range | None:
    if first[0] <= second[1] and second[0] <= first[1]:
        return max(first[0], second[0]), min(first[1], second[1])
    return None


def times(factor: Range, span: Range) -> Range:
    ends = factor[0] * span[0], factor[0] * span[1], factor[1] * span[0], factor[1] * span[1]
    return min(ends), max(ends)


def scaled(span: Range, factor: float) -> Range:
    low, high = span[0] * factor, span[1] * factor
    return (low, high) if factor >= 0 else (high, low)


def added(spans: Iterable[Range]) -> Range:
    low = high = 0.0
    for each in spans:
        low, high = low + each[0], high + each[1]
    return low, high


def less(first: Range, second: Range) -> Range:
    return first[0] - second[1], first[1] - second[0]


def square(span: Range) -> Range:
    low, high = span[0] * span[0], span[1] * span[1]
    if span[0] >= 0:
        return low, high
    return 0.0 if span[1] > 0 else high, max(low, high)


def root(span: Range) -> Range:
    """A square that is zero but for the noise of floats still has a root."""
    return (math.sqrt(max(span[0], 0)), math.sqrt(max(span[1], 0))) if span[1] > -1e-12 else NOWHERE
