"""Reading the numbers that options take."""

import math
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress

from app.language import _


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            message = _("“{text}” is not a whole number from {low} to {high}")
            raise ArgumentTypeError(message.format(text=text, low=low, high=high))
        return int(text)

    return parse


def _finite(text: str) -> float:
    """NaN, which fails every comparison, for anything else."""
    with suppress(ValueError):
        if math.isfinite(value := float(text)):
            return value
    return math.nan


def positive_number(text: str) -> float:
    if (value := _finite(text)) > 0:
        return value
    raise ArgumentTypeError(_("“{text}” is not a number above 0").format(text=text))


def non_negative_number(text: str) -> float:
    if (value := _finite(text)) >= 0:
        return value
    raise ArgumentTypeError(_("“{text}” is not a number of 0 or more").format(text=text))
