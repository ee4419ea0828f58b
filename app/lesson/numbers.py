"""The one formatter. Everything else keeps full precision."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

import numpy as np

from algorithm.arrays import Floats
from algorithm.expression import Number

MOST_DECIMALS = 10

_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)


def rounded(value: float, decimals: int) -> Decimal:
    """Half up, as on paper: 2.675 gives 2.68, although its nearest float is a hair lower."""
    return Decimal(f"{value:.14g}").quantize(Decimal(1).scaleb(-decimals), context=_WIDE)


def same(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-12)


def _number(text: str, role: str) -> Number:
    """The value is that of the text, so that shown working can be checked as a student would."""
    shown = float(text)
    text = text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    return Number(shown, (text if shown else text.lstrip("-")).replace("-", "−"), role)


@lru_cache(maxsize=1024)
def measurement(value: float, role: str = "", digits: int = 12) -> Number:
    """A value from the data, as it was typed."""
    text = f"{value:.{digits}g}"
    return _number(f"{float(text):.0f}" if 10**digits <= abs(float(text)) < 1e14 else text, role)


def typed_decimals(value: float) -> int:
    """0 for a value that is written with an exponent."""
    text = measurement(value).text
    return 0 if "e" in text else min(len(text.partition(".")[2]), MOST_DECIMALS)


def is_short(values: Iterable[float]) -> bool:
    """Whether the values can be shown in full, as those that somebody typed can."""
    return all(float(f"{value:.8g}") == value for value in values)


@lru_cache(maxsize=4096)
def _shown(value: float, decimals: int, role: str) -> Number:
    if value and (abs(value) >= 1e14 or decimals > MOST_DECIMALS):
        return _number(f"{value:.3e}", role)
    return _number(f"{rounded(value, decimals if decimals <= MOST_DECIMALS else 0):f}", role)


@dataclass(frozen=True)
class Numbers:
    decimals: int

    def number(self, value: float, role: str = "") -> Number:
        return _shown(value, self.decimals, role)

    def text(self, value: float) -> str:
        return self.number(value).text

    def relation(self, value: float) -> str:
        return "=" if same(self.number(value).value, value) else "≈"


def median(values: Floats) -> float:
    """NumPy's own loads its masked arrays, which takes as long as painting the first screen."""
    ordered = np.sort(values, axis=None)
    return float(ordered[(ordered.size - 1) // 2 : ordered.size // 2 + 1].mean())


def enough_decimals(typical: float, values: Floats) -> int:
    """Three digits for a typical distance, and up to three more to tell `values` apart."""
    if typical <= 0:
        return 1
    fewest = max(2 - math.floor(math.log10(typical)), 0 if typical >= 10_000 else 1)
    ordered = np.sort(np.append(values, 0))
    distinct = ordered[np.append(True, np.diff(ordered) > 1e-9 * ordered[1:])]
    # However small it is beside the rest, a distance is not shown as 0.
    if len(distinct) > 1:
        fewest = max(fewest, min(-math.floor(math.log10(distinct[1])), MOST_DECIMALS - 3))
    for decimals in range(fewest, fewest + 3):
        if len({rounded(value, decimals) for value in distinct}) == len(distinct):
            return decimals
    return fewest + 3


def as_typed(values: Floats, decimals: int) -> int:
    """One or two decimals more, if that shows all the values without rounding."""
    tried = range(decimals, decimals + 3)
    return next((d for d in tried if np.allclose(values.round(d), values, 1e-9, 0)), decimals)


def percent(share: float) -> str:
    """With more decimals where one would make nearly all look like all."""
    texts = (Numbers(decimals).text(100 * share) for decimals in range(1, 6))
    return next((text for text in texts if float(text) < 100), "100") + "%"


Z_NUMBERS = Numbers(2)
"""For z-scores, as in a table of the normal distribution."""
