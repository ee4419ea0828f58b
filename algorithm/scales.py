"""The scales on which courses print the same merges. None of them changes the tree."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from algorithm.arrays import Floats
from algorithm.expression import Expression
from algorithm.methods import Method
from algorithm.translatable import N_

Values = TypeVar("Values", float, Floats)


@dataclass(frozen=True)
class Scale:
    name: str
    title: str
    short_title: str
    users: str
    """Who prints heights on this scale."""
    squared: bool = False
    cell_factor: float = 1.0
    height_factor: float = 1.0
    running: bool = False

    @property
    def is_sum_of_squares(self) -> bool:
        """The matrix holds Δ, the growth in the within-cluster sum of squares."""
        return self.cell_factor != 1

    @property
    def heights_are_cells(self) -> bool:
        return self.height_factor == 1 and not self.running

    def suits(self, method: Method) -> bool:
        if self.is_sum_of_squares:
            return method.definition == "growth"
        return method.on_squares or not self.squared

    def formula(self, method: Method) -> Expression:
        """The update for cells on this scale."""
        return method.rule if self.squared else method.formula

    def cells(self, distances: Values) -> Values:
        """What the matrix holds for the engine's distances."""
        return distances * distances * self.cell_factor if self.squared else distances

    def heights(self, merged_cells: Floats) -> Floats:
        """The tree's heights, from the cell of each merge so far."""
        return (np.cumsum(merged_cells) if self.running else merged_cells) * self.height_factor

    def converted(self, height: float, other: "Scale") -> float:
        """A height on the other scale, on this one. Neither may be a running total."""
        cell = height / other.height_factor / other.cell_factor
        return float(self.cells(cell**0.5 if other.squared else cell)) * self.height_factor


SCALES = {
    scale.name: scale
    for scale in (
        Scale("distance", N_("Distance"), N_("distance"), N_("SciPy, R’s ward.D2, MATLAB")),
        Scale(
            "squared",
            N_("Squared distance"),
            N_("squared"),
            N_("R’s ward.D on squared distances"),
            squared=True,
        ),
        Scale(
            "sse",
            N_("Growth in sum of squares"),
            N_("SS growth"),
            N_("many textbooks"),
            squared=True,
            cell_factor=0.5,
        ),
        Scale(
            "cumulative",
            N_("Total sum of squares"),
            N_("total SS"),
            N_("SPSS-style schedules"),
            squared=True,
            cell_factor=0.5,
            running=True,
        ),
        Scale(
            "half", N_("Half distance"), N_("half distance"), N_("phylogenetics"), height_factor=0.5
        ),
    )
}
