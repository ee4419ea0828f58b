"""The usual mistakes in an update. Each is just another formula."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from algorithm.expression import Expression, Sum, Symbol, rewritten, substituted, whole
from algorithm.methods import METHODS, Method, n_a, n_b
from algorithm.scales import Scale


class Mistake(NamedTuple):
    name: str
    detail: str = ""
    """The other method, scale or metric."""


@dataclass(frozen=True)
class Variant:
    mistake: Mistake
    formula: Expression


def _all_plus(node: Expression) -> Expression:
    return Sum(node.parts, ("+",) * len(node.signs)) if isinstance(node, Sum) else node


def _size_one(node: Expression) -> Expression:
    return whole(1) if isinstance(node, Symbol) and node.letter == "n" else node


def _without_sizes(method: Method) -> Method | None:
    """Two methods become others without their sizes, but "unweighted" is what went wrong."""
    twin = {"mean": "halves", "centroids": "midpoints"}.get(method.definition or "")
    return next((other for other in METHODS.values() if twin and other.definition == twin), None)


def method_used(mistake: Mistake, method: Method) -> Method:
    """The method that the mistake amounts to, if it is another."""
    if mistake.name == "unweighted":
        return _without_sizes(method) or method
    return METHODS[mistake.detail] if mistake.name == "other-method" else method


@cache
def variants(method: Method, scale: Scale) -> list[Variant]:
    """Wrong updates for cells on this scale.

    Problems are generated against this list, so a change to it would change what their codes mean.
    """
    right = scale.formula(method)
    found = {
        Mistake("unweighted"): rewritten(right, _size_one),
        Mistake("swapped-sizes"): substituted(right, {n_a.role: n_b, n_b.role: n_a}),
        Mistake("wrong-sign"): rewritten(right, _all_plus),
    }
    if method.on_squares and not scale.squared:
        found[Mistake("unsquared")] = method.rule
    for other in METHODS.values():
        if other is not _without_sizes(method):
            found[Mistake("other-method", other.name)] = scale.formula(other)
    return [Variant(mistake, formula) for mistake, formula in found.items() if formula != right]
