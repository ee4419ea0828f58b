"""What a student calculates with: the data, the scale and an update formula."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from algorithm.arrays import Floats
from algorithm.expression import Evaluator, Expression, Root, evaluator
from algorithm.methods import DISTANCES, Method
from algorithm.scales import Scale
from app.practice.ranges import Range

Weights = tuple[float, ...]

_ROLES = tuple(d.role for d in DISTANCES)


@dataclass(frozen=True, eq=False)
class Rules:
    """A mistake has rules too, with another formula or other distances."""

    distances: Floats
    method: Method
    scale: Scale
    formula: Expression
    points: tuple[tuple[float, ...], ...] = ()
    """The coordinates, if the distances are Euclidean and centroids can be worked out by hand."""
    way: str = ""
    """How the distances were measured, if wrongly."""
    known: dict[object, dict[Any, Range]] = field(default_factory=dict, init=False)
    """Cells that come from the data alone, by how they are rounded. A whole class shares them."""
    _weights: dict[tuple[float, ...], Weights | None] = field(default_factory=dict, init=False)

    @cached_property
    def update(self) -> Evaluator:
        return evaluator(self.formula)

    @cached_property
    def takes_root(self) -> bool:
        """The formula squares its distances, and ends with a root."""
        return isinstance(self.formula, Root)

    @cached_property
    def _sum(self) -> Evaluator:
        return evaluator(self.formula.parts[0] if isinstance(self.formula, Root) else self.formula)

    def weights(self, sizes: Mapping[str, float]) -> Weights | None:
        """The formula's coefficient for each distance, or for its square. None for min and max."""
        key = tuple(sizes.values())
        if key not in self._weights:

            def at(*values: float) -> float:
                return float(self._sum({**dict(zip(_ROLES, values, strict=True)), **sizes}))

            weights = at(1, 0, 0), at(0, 1, 0), at(0, 0, 1)
            expected = sum(
                w * d ** (1 + self.takes_root) for w, d in zip(weights, (7, 5, 3), strict=True)
            )
            self._weights[key] = weights if math.isclose(at(7, 5, 3), expected) else None
        return self._weights[key]
