"""Formulas over the measurements, written out. Of many columns, only three are ever written."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithm.arrays import Floats
from algorithm.expression import (
    Call,
    Expression,
    Fraction,
    Number,
    Omitted,
    evaluator,
    leaves,
    rewritten,
    substituted,
    total,
    whole,
)
from algorithm.metrics import Count, OverColumns, u, v
from app.explain.working import ELLIPSIS, MOST_TERMS, word
from app.language import _
from app.lesson.numbers import Numbers, is_short, measurement, same

# Values that were worked out, not typed, are shown to this many digits.
_DIGITS = 4


def shown_values(values: Iterable[float], typed: bool, role: str = "") -> list[Number]:
    values = list(values)
    if typed and is_short(values):
        return [measurement(value, role) for value in values]
    return [
        measurement(value, role, _DIGITS) if abs(value) < 1000 else Numbers(1).number(value, role)
        for value in values
    ]


def all_exact(shown: Iterable[Number], values: Iterable[float]) -> bool:
    return all(same(number.value, value) for number, value in zip(shown, values, strict=True))


def written_columns(count: int) -> list[int]:
    return list(range(count)) if count <= MOST_TERMS else [0, 1, count - 1]


@dataclass(frozen=True, eq=False)
class Row:
    """A value for each column."""

    values: Floats
    typed: bool = False
    role: str = ""

    @property
    def _written(self) -> Floats:
        return self.values[written_columns(len(self.values))]

    @cached_property
    def numbers(self) -> list[Number]:
        """Those of the written columns."""
        return shown_values(self._written, self.typed, self.role)

    @property
    def exact(self) -> bool:
        return all_exact(self.numbers, self._written)

    @property
    def vector(self) -> Expression:
        return with_rows(OverColumns((u,), "vector"), u=self)


def with_symbols(formula: Expression, count: int, **written: Sequence[Expression]) -> Expression:
    """Each keyword is a role, with its symbol in each of the written columns."""

    def in_words(node: Expression) -> Expression:
        return word(_(node.words)) if isinstance(node, Count) else node

    return _written_out(rewritten(formula, in_words), count, written, lambda _node: ELLIPSIS)


def with_rows(formula: Expression, **rows: Row) -> Expression:
    """Each keyword is a role. The dots carry what they stand for, so the result can be checked."""

    def counted(node: Expression) -> Expression:
        if not isinstance(node, Count):
            return node
        return whole(int(node.test(rows[u.role].values, rows[v.role].values).sum()))

    def omitted(node: OverColumns) -> Expression:
        with np.errstate(all="ignore"):
            terms = evaluator(node.parts[0])({role: row.values[2:-1] for role, row in rows.items()})
            return Omitted(float(terms.max() if node.name == "max" else np.nansum(terms)))

    count = len(next(iter(rows.values())).values)
    written = {role: row.numbers for role, row in rows.items()}
    return rewritten(_written_out(rewritten(formula, counted), count, written, omitted), _defined)


def _defined(node: Expression) -> Expression:
    """0/0 counts as 0: under Canberra and Jaccard, and as a constant column's z-score."""
    below = leaves(node.parts[1]) if isinstance(node, Fraction) else []
    zero = below and all(isinstance(leaf, Number) and not leaf.value for leaf in below)
    return whole(0) if zero else node


def _written_out(
    formula: Expression,
    count: int,
    written: Mapping[str, Sequence[Expression]],
    dots: Callable[[OverColumns], Expression],
) -> Expression:
    def expanded(node: Expression) -> Expression:
        if not isinstance(node, OverColumns):
            return node
        terms = [
            substituted(node.parts[0], dict(zip(written, column, strict=True)))
            for column in zip(*written.values(), strict=True)
        ]
        if len(terms) < count:
            terms.insert(-1, dots(node))
        return total(terms) if node.name == "sum" else Call(tuple(terms), node.name)

    return rewritten(formula, expanded)
