"""Sums and means of any length, as lines of working."""

from collections.abc import Callable

import numpy as np

from algorithm.arrays import Floats
from algorithm.expression import Expression, Number, total
from app.explain.columns import all_exact, shown_values, written_columns
from app.explain.working import ELLIPSIS, MOST_TERMS, Parts, equals
from app.lesson.numbers import is_short, measurement

Show = Callable[[float], Number]


def typed(value: float) -> Number:
    """A value from the data: as it was typed, if it was."""
    return shown_values([value], True)[0]


def worked(value: float) -> Number:
    """A value on the way to a result, with enough digits to get that result from it."""
    return measurement(value, digits=max(5, len(f"{abs(value):.0f}") * (abs(value) < 1e12)))


def stated(value: float, shown: Number) -> Parts:
    return "=" if all_exact([shown], [value]) else "≈", shown


def put_in(formula: Callable[..., Expression], values: list[float], result: Number) -> Parts:
    """“= formula = result”, with these values in it."""
    shown = list(map(worked, values))
    return equals(formula(*shown), all_exact(shown, values), result)


def summed(
    values: Floats,
    show: Show,
    result: Number,
    divisor: int = 1,
    term: Callable[[Number], Expression] = lambda number: number,
) -> Parts:
    """“= (x + y + …) / divisor = result”. A long sum loses its middle."""
    long, listed = len(values) > MOST_TERMS, values[written_columns(len(values))].tolist()
    shown = list(map(show, listed))
    exact, terms = all_exact(shown, listed), list(map(term, shown))
    operands = total([*terms[:2], ELLIPSIS, terms[2]] if long else terms)
    operands = operands / divisor if divisor > 1 else operands
    if not long:
        return equals(operands, exact, result)
    return "=" if exact else "≈", operands, "≈", result


def averaged(values: Floats, show: Show, result: Number) -> Parts:
    """A mean. Where terms are left out, their total is given, so that it can still be checked."""
    count, whole = len(values), float(np.sum(values))
    if count == 1:
        return stated(whole, result)
    parts = summed(values, show, result, count)
    if count <= MOST_TERMS:
        return parts
    tidy = float(f"{whole:.12g}")
    shown = measurement(tidy) if show is typed and is_short([tidy]) else worked(whole)
    return *parts[:2], *equals(shown / count, all_exact([shown], [whole]), result)
