"""Reading the numbers that options take."""

import math
from argparse import ArgumentTypeError
from collections.abc import Callable

from app.language import _


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise ArgumentTypeError(
                _("“{text}” is not a whole number from {low} to {high}").format(
                    text=text, low=low, high=high
                )
            )
        return int(text)

    return parse


def real_number(positive: bool) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if 0 <= (value := float(text)) < math.inf and (value or not positive):
                return value
        except ValueError:
            pass
        message = (
            _("“{text}” is not a number above 0")
            if positive
            else _("“{text}” is not a number of 0 or more")
        )
        raise ArgumentTypeError(message.format(text=text))

    return parse
