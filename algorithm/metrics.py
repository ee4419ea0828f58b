"""The metrics: how far an item u is from an item v. SciPy measures them, under the same names."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from algorithm.arrays import Floats
from algorithm.expression import Call, Expression, Operation, Symbol, leaves, root, whole
from algorithm.translatable import N_


@dataclass(frozen=True)
class OverColumns(Operation):
    """One part, taken for each column in turn, and then summed, compared or listed."""

    name: Literal["sum", "max", "vector"] = "sum"


@dataclass(frozen=True)
class Count(Expression):
    """The number of columns in which u and v pass a test."""

    words: str
    test: Callable[[Floats, Floats], Any]


def summed(term: Expression) -> Expression:
    return OverColumns((term,))


def absolute(part: Expression) -> Expression:
    return Call((part,), "abs")


u, v, w, p, one_over_p = (Symbol(name, role=name) for name in ("u", "v", "w", "p", "1/p"))


@dataclass(frozen=True)
class MetricKind:
    name: str
    title: str
    formula: Expression
    in_r: str
    """R code for the distances between the rows of x."""
    in_units: bool = False
    """A measurement counts for more if its units are smaller."""
    cheap: bool = False
    """In few dimensions it is quicker to measure again than to look up."""
    angular: bool = False
    """Only a row's direction counts, so it must have one."""
    centres_rows: bool = False
    """u and v are the rows less their own means."""

    @property
    def takes_p(self) -> bool:
        return p in leaves(self.formula)

    @property
    def whitens(self) -> bool:
        """The formula has w = S⁻¹(u − v), where S is the covariance matrix."""
        return w in leaves(self.formula)

    @property
    def counts(self) -> bool:
        return any(isinstance(leaf, Count) for leaf in leaves(self.formula))


_SQUARES = summed((u - v) ** 2)
_ONE_LESS_COSINE = whole(1) - summed(u * v) / (root(summed(u**2)) * root(summed(v**2)))

METRICS = {
    kind.name: kind
    for kind in (
        MetricKind(
            "euclidean",
            N_("Euclidean"),
            root(_SQUARES),
            'dist(x, "euclidean")',
            in_units=True,
            cheap=True,
        ),
        MetricKind(
            "sqeuclidean", N_("Squared Euclidean"), _SQUARES, "dist(x)^2", in_units=True, cheap=True
        ),
        MetricKind(
            "cityblock",
            N_("Manhattan"),
            summed(absolute(u - v)),
            'dist(x, "manhattan")',
            in_units=True,
            cheap=True,
        ),
        MetricKind(
            "chebyshev",
            N_("Chebyshev"),
            OverColumns((absolute(u - v),), "max"),
            'dist(x, "maximum")',
            in_units=True,
            cheap=True,
        ),
        MetricKind(
            "minkowski",
            N_("Minkowski"),
            summed(absolute(u - v) ** p) ** one_over_p,
            'dist(x, "minkowski", p = {p})',
            in_units=True,
        ),
        MetricKind(
            "canberra",
            N_("Canberra"),
            summed(absolute(u - v) / (absolute(u) + absolute(v))),
            # R's own "canberra" scales up for the 0/0 terms that SciPy counts as 0.
            "as.dist(apply(x, 1, function(u) colSums(abs(t(x) - u) / (abs(t(x)) + abs(u)), "
            "na.rm = TRUE)))",
        ),
        MetricKind(
            "cosine",
            N_("Cosine"),
            _ONE_LESS_COSINE,
            "as.dist(1 - tcrossprod(x / sqrt(rowSums(x^2))))",
            angular=True,
        ),
        MetricKind(
            "correlation",
            N_("Correlation"),
            _ONE_LESS_COSINE,
            "as.dist(1 - cor(t(x)))",
            angular=True,
            centres_rows=True,
        ),
        MetricKind(
            "mahalanobis",
            N_("Mahalanobis"),
            root(summed((u - v) * w)),
            "dist(x %*% solve(chol(cov(x))))",
        ),
        MetricKind(
            "hamming",
            N_("Hamming"),
            Count(N_("columns that differ"), np.not_equal)
            / Count(N_("all columns"), lambda x, y: np.isfinite(x)),
            "as.dist(apply(x, 1, function(u) colMeans(t(x) != u)))",
        ),
        MetricKind(
            "jaccard",
            N_("Jaccard"),
            Count(N_("columns where just one is not 0"), np.logical_xor)
            / Count(N_("columns where either is not 0"), np.logical_or),
            'dist(x, "binary")',
        ),
    )
}
