"""From data to the page, and the ticks that say how."""

import math
from dataclasses import dataclass
from typing import TypeVar

from algorithm.arrays import Floats
from app.lesson.numbers import measurement
from ui.drawing.fonts import Font

Values = TypeVar("Values", float, Floats)

TICK_FONT = Font(15)

Window = tuple[tuple[float, float], tuple[float, float]]
"""The part of a picture that is in view, as shares of its width and of its height from below."""

WHOLE: Window = (0, 1), (0, 1)


@dataclass(frozen=True)
class Axis:
    """Values from `low` to `high` lie on the page from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def zoomed(self, shares: tuple[float, float]) -> "Axis":
        low, high = (self.low + (self.high - self.low) * share for share in shares)
        return Axis(low, high, self.start, self.end)

    @property
    def unit(self) -> float:
        return (self.end - self.start) / (self.high - self.low)

    def place(self, values: Values) -> Values:
        return self.start + (values - self.low) * self.unit

    def value(self, place: float) -> float:
        return self.low + (place - self.start) / self.unit

    def ticks(self, spacing: float) -> list[tuple[float, str]]:
        """Round values at least `spacing` apart on the page, with their places."""
        least = spacing / abs(self.unit)
        decade = 10.0 ** math.floor(math.log10(least))
        step = next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= least)
        low, high = sorted((self.low / step, self.high / step))
        counts = range(math.ceil(low - 1e-9), math.floor(high + 1e-9) + 1)
        return [(self.place(n * step), measurement(n * step, digits=9).text) for n in counts]
