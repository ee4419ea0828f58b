"""The linkage methods: how far a cluster k is from the cluster that a and b have just formed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from algorithm.expression import Call, Expression, Symbol, root, substituted

DISTANCES = d_ka, d_kb, d_ab = tuple(
    Symbol("d", arguments=(first, second), role=f"d_{first}{second}")
    for first, second in ("ka", "kb", "ab")
)
SIZES = n_k, n_a, n_b = tuple(Symbol("n", name, role=f"n_{name}") for name in "kab")

Definition = Literal["closest", "farthest", "mean", "halves", "centroids", "midpoints", "growth"]


@dataclass(frozen=True)
class Method:
    name: str
    letter: str
    """Stands for it in problem codes."""
    rule: Expression
    definition: Definition | None = None
    """What the same number is in terms of the members, if anything."""
    on_squares: bool = False
    """The rule is for squared distances, and so holds only for Euclidean ones."""

    @property
    def only_compares(self) -> bool:
        """The rule picks one of the old cells, so it gives the same tree for their squares."""
        return isinstance(self.rule, Call) and self.rule.parts == (d_ka, d_kb)

    @cached_property
    def formula(self) -> Expression:
        """The rule for plain distances."""
        if not self.on_squares:
            return self.rule
        return root(substituted(self.rule, {d.role: d**2 for d in DISTANCES}))


METHODS = {
    method.name: method
    for method in (
        Method("single", "S", Call((d_ka, d_kb), "min"), "closest"),
        Method("complete", "C", Call((d_ka, d_kb), "max"), "farthest"),
        Method("average", "A", (n_a * d_ka + n_b * d_kb) / (n_a + n_b), "mean"),
        Method(
            "ward",
            "W",
            ((n_k + n_a) * d_ka + (n_k + n_b) * d_kb - n_k * d_ab) / (n_k + n_a + n_b),
            "growth",
            on_squares=True,
        ),
        Method("weighted", "G", (d_ka + d_kb) / 2, "halves"),
        Method(
            "centroid",
            "N",
            (n_a * d_ka + n_b * d_kb) / (n_a + n_b) - n_a * n_b * d_ab / (n_a + n_b) ** 2,
            "centroids",
            on_squares=True,
        ),
        Method("median", "M", (d_ka + d_kb) / 2 - d_ab / 4, "midpoints", on_squares=True),
    )
}

HEADLINE = ("single", "complete", "average", "ward")
