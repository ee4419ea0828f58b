"""Metrics worked with NumPy alone, a column at a time, since importing SciPy is slow."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from algorithm.arrays import Floats
from algorithm.expression import Evaluator, Expression, Fraction, Symbol, evaluator, rewritten
from algorithm.measurements import Metric
from algorithm.metrics import Count, OverColumns, one_over_p, p, u, v

Columns = Iterable[Any]
"""For each measurement, the values of one or many items, in shapes that broadcast."""


def summed_squares(first: Columns, second: Columns) -> Floats:
    """The squared Euclidean formula, worked in place, as the engine spends much time here."""
    cells = None
    for x, y in zip(first, second, strict=True):
        gaps = y - x
        gaps *= gaps
        cells = gaps if cells is None else np.add(cells, gaps, cells)
    return np.asarray(cells)


def by_formula(metric: Metric) -> Callable[[Columns, Columns], Floats]:
    """Any metric, from the formula that its working shows."""
    parts: list[tuple[Callable[[Any, Any], Any], np.ufunc]] = []
    exponents = {p.role: metric.p, one_over_p.role: 1 / metric.p}

    def set_aside(node: Expression) -> Expression:
        if isinstance(node, Count):
            parts.append((node.test, np.add))
        elif isinstance(node, OverColumns):
            term = _defined(node.parts[0])
            combine = np.maximum if node.name == "max" else np.add
            parts.append((lambda x, y: term({u.role: x, v.role: y, **exponents}), combine))
        else:
            return node
        return Symbol("", role=str(len(parts) - 1))

    whole = _defined(rewritten(metric.kind.formula, set_aside))

    def measure(first: Columns, second: Columns) -> Floats:
        values: dict[str, Any] = dict(exponents)
        for index, (term, combine) in enumerate(parts):
            terms = map(term, first, second)
            cells = np.array(next(terms), float)
            for more in terms:
                combine(cells, more, out=cells)
            values[str(index)] = cells
        return np.asarray(whole(values))

    return measure


def _defined(formula: Expression) -> Evaluator:
    """A formula's evaluator, in which a fraction that is 0/0 counts as 0."""
    if not isinstance(formula, Fraction):
        return evaluator(formula)
    above, below = map(evaluator, formula.parts)

    def divided(values: Mapping[str, Any]) -> Any:
        divisor = below(values)
        return above(values) / (divisor + (divisor == 0))

    return divided
