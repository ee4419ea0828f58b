"""Formulas as small trees, which can be both evaluated and shown."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np


class Expression:
    """Python's operators build the tree, so a formula reads as it does in the textbook."""

    def __add__(self, other: Expression) -> Sum:
        return self._extended("+", other)

    def __sub__(self, other: Expression) -> Sum:
        return self._extended("−", other)

    def __mul__(self, other: Expression) -> Product:
        return Product((*(self.parts if isinstance(self, Product) else (self,)), other))

    def __truediv__(self, other: Expression | int) -> Fraction:
        return Fraction((self, _expression(other)))

    def __pow__(self, other: Expression | int) -> Power:
        return Power((self, _expression(other)))

    def _extended(self, sign: str, other: Expression) -> Sum:
        if isinstance(self, Sum):
            return Sum((*self.parts, other), (*self.signs, sign))
        return Sum((self, other), (sign,))


@dataclass(frozen=True)
class Symbol(Expression):
    """A variable, such as n with subscript A, or d with arguments (A, CE).

    `role` is its key when evaluated, and picks its colour when shown.
    """

    letter: str
    subscript: str = ""
    arguments: tuple[str, ...] = ()
    role: str = ""


@dataclass(frozen=True)
class Number(Expression):
    """A value, and the text that stands for it."""

    value: float
    text: str
    role: str = ""


@dataclass(frozen=True)
class Omitted(Number):
    """The dots in a long sum, with the value of the terms that they stand for."""

    text: str = "…"


@dataclass(frozen=True)
class Operation(Expression):
    parts: tuple[Expression, ...]


@dataclass(frozen=True)
class Sum(Operation):
    signs: tuple[str, ...]
    """The + or − before each part after the first."""


class Product(Operation):
    """Two or more factors."""


class Fraction(Operation):
    """A numerator and a denominator."""


class Power(Operation):
    """A base and an exponent."""


class Root(Operation):
    """The square root of one part."""


@dataclass(frozen=True)
class Call(Operation):
    name: Literal["min", "max", "abs", "norm", "vector"]
    """`norm` and `vector` are only ever shown."""


def whole(value: int) -> Number:
    return Number(value, str(value))


def _expression(value: Expression | int) -> Expression:
    return whole(value) if isinstance(value, int) else value


def root(part: Expression) -> Root:
    return Root((part,))


def total(parts: Iterable[Expression]) -> Expression:
    terms = tuple(parts)
    return Sum(terms, ("+",) * (len(terms) - 1)) if len(terms) > 1 else terms[0]


def rewritten(expression: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """The expression with `change` applied to every node, from the leaves up."""
    if isinstance(expression, Operation):
        parts = tuple(rewritten(part, change) for part in expression.parts)
        expression = replace(expression, parts=parts)
    return change(expression)


def substituted(expression: Expression, by_role: Mapping[str, Expression]) -> Expression:
    return rewritten(
        expression, lambda node: by_role.get(node.role, node) if isinstance(node, Symbol) else node
    )


def leaves(expression: Expression) -> list[Expression]:
    if isinstance(expression, Operation):
        return [leaf for part in expression.parts for leaf in leaves(part)]
    return [expression]


Evaluator = Callable[[Mapping[str, Any]], Any]

_SIGNS = {"+": operator.add, "−": operator.sub}
_BINARY: dict[object, Callable[[Any, Any], Any]] = {
    Product: operator.mul,
    Fraction: operator.truediv,
    Power: operator.pow,
    "min": np.minimum,
    "max": np.maximum,
}


def evaluator(expression: Expression) -> Evaluator:
    """A function of each role's value, numbers or NumPy rows alike. The tree is walked once."""
    match expression:
        case Symbol(role=role):
            return operator.itemgetter(role)
        case Number(value=value):
            return lambda values: value
        case Root(parts=(part,)) | Call(parts=(part,), name="abs"):
            inner = evaluator(part)
            function = np.sqrt if isinstance(expression, Root) else np.abs
            return lambda values: function(inner(values))
        case Sum(parts=parts, signs=signs):
            operators = [_SIGNS[sign] for sign in signs]
        case Operation(parts=parts):
            key = expression.name if isinstance(expression, Call) else type(expression)
            operators = [_BINARY[key]] * (len(parts) - 1)

    first, *others = map(evaluator, parts)
    steps = list(zip(operators, others, strict=True))

    def evaluate(values: Mapping[str, Any]) -> Any:
        result = first(values)
        for function, other in steps:
            result = function(result, other(values))
        return result

    return evaluate
