"""The routes by which a cell is worked out by hand, with the roundings made along the way."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from itertools import combinations, product
from typing import Literal, NamedTuple

from app.practice.measuring import EXACTLY, Measuring
from app.practice.ranges import (
    NOWHERE,
    UNROUNDED,
    Range,
    Rounding,
    added,
    less,
    root,
    scaled,
    square,
    times,
)
from app.practice.rules import Rules
from app.practice.student_matrix import Pair, StudentMatrix, pair_of

Route = Literal["update", "members", "centroids", "sums", "not-subtracted", "no-size-factor"]
"""The update formula; the definition from members, centroids or sums of squares; and the last two
gone wrong."""


class Habit(NamedTuple):
    """A route, and how each kind of number is rounded before it is used again."""

    route: Route = "update"
    first: Rounding = UNROUNDED
    """The cells of the first matrix."""
    later: Rounding = UNROUNDED
    """All other cells."""
    squares: Rounding = UNROUNDED
    sums: Rounding = UNROUNDED
    """Sums of squares, and whatever stands under a root."""
    weights: Rounding = UNROUNDED
    """Coefficients: 0.67 for 2/3."""
    terms: Rounding = UNROUNDED
    """Each product in a sum."""
    centroids: Rounding = UNROUNDED
    roots: Rounding = UNROUNDED
    """A distance that is then squared again."""
    stepwise: bool = False
    """A centroid comes from those of its two parts; on squares, each cell from its rounded root."""
    by_growth: bool = False
    """Ward's distance comes from Δ, which is worked out first."""
    by_pairs: bool = False
    """Sums of squares and centroids' distances come from the first matrix, not the points."""
    at_end: bool = False
    """Of the sums between points, only the finished one is rounded."""
    measuring: Measuring = EXACTLY
    afresh: bool = False
    """Nothing is read back from the paper."""
    bounding: bool = False
    """Nobody works so, but its ranges hold those of several habits."""


class Arithmetic(ABC):
    """One cell's range under a habit, from the ranges of the cells that it is worked out from."""

    def __init__(self, work: StudentMatrix, rules: Rules, habit: Habit) -> None:
        self.work, self.rules, self.habit = work, rules, habit
        self._halving = rules.method.definition in ("halves", "midpoints")
        self._centres: dict[int, list[Range]] = {}
        self._sums: dict[frozenset[int], Range] = {}
        self._firsts = rules.known.setdefault((habit.squares, habit.sums, habit.roots), {})

    @abstractmethod
    def held(self, cell: Pair) -> Range:
        """What the student may use for the cell in later work."""

    def first(self, cell: Pair) -> Range:
        if cell not in self._firsts:
            self._firsts[cell] = self._first(cell)
        return self._firsts[cell]

    def _first(self, cell: Pair) -> Range:
        rules, habit = self.rules, self.habit
        distance = rules.distances.item(cell)
        span = distance, distance
        if rules.points and (habit.squares.decimals, habit.sums.decimals) != (None, None):
            span = root(habit.sums(self._between(*map(self._centre, cell))))
        if not rules.scale.squared:
            return span
        return scaled(square(habit.roots(span)), rules.scale.cell_factor)

    def updated(self, cell: Pair, operands: Mapping[str, Range]) -> Range:
        rules, habit, sizes = self.rules, self.habit, self.work.size_roles(cell)
        spans = list(operands.values())
        if math.isnan(spans[0][0] + spans[1][0] + spans[2][0]):
            return NOWHERE
        if (weights := rules.weights(sizes)) is None:
            # A minimum or a maximum, which no operand can lower by growing.
            low, high = ({role: span[end] for role, span in operands.items()} for end in (0, 1))
            return float(rules.update(low | sizes)), float(rules.update(high | sizes))
        if rules.takes_root:
            spans = [habit.squares(square(span)) for span in spans]
        total = self._weighted(zip(weights, spans, strict=True))
        if rules.takes_root:
            return root(habit.sums(total))
        if habit.stepwise and rules.scale.squared:
            factor = rules.scale.cell_factor
            return scaled(square(habit.roots(root(scaled(total, 1 / factor)))), factor)
        return total

    def defined(self, cell: Pair) -> Range:
        """By any route but the update formula."""
        if self.habit.route == "members" or self.habit.by_pairs or not self.rules.points:
            return self._defined(cell)
        key = self.work.shapes[cell[0]], self.work.shapes[cell[1]]
        if key not in self._from_points:
            self._from_points[key] = self._defined(cell)
        return self._from_points[key]

    @cached_property
    def _from_points(self) -> dict[Hashable, Range]:
        return self.rules.known.setdefault(
            self.habit._replace(first=UNROUNDED, later=UNROUNDED), {}
        )

    def _defined(self, cell: Pair) -> Range:
        work, definition, route = self.work, self.rules.method.definition, self.habit.route
        if route in ("sums", "not-subtracted"):
            first, second = (work.members[cluster] for cluster in cell)
            growth = self._sum_of_squares(first | second)
            if route == "sums":
                growth = less(growth, added(map(self._sum_of_squares, (first, second))))
            return self._from_square(scaled(growth, 2))
        if route == "members" and not self.rules.method.on_squares:
            pairs = self._across(*cell)
            if definition in ("closest", "farthest"):
                pick = min if definition == "closest" else max
                return pick(span[0] for _, span in pairs), pick(span[1] for _, span in pairs)
            return self._weighted(pairs)
        between = self._between_centres(cell)
        if route == "no-size-factor":
            return self._from_square(scaled(between, 2))
        return self._grown(cell, between) if definition == "growth" else self._from_square(between)

    def _weighted(self, terms: Iterable[tuple[float, Range]]) -> Range:
        weights, rounded, low, high = self.habit.weights, self.habit.terms, 0.0, 0.0
        for weight, span in terms:
            if weights.decimals is None:
                term = scaled(span, weight)
            else:
                term = times(weights((weight, weight)), span)
            if rounded.decimals is not None:
                term = rounded(term)
            low, high = low + term[0], high + term[1]
        return low, high

    def _from_square(self, span: Range) -> Range:
        scale = self.rules.scale
        return scaled(span, scale.cell_factor) if scale.squared else root(span)

    def _square_of(self, first: int, second: int) -> Range:
        """The squared distance between two items, from the student's first matrix."""
        span, scale = self.held(pair_of(first, second)), self.rules.scale
        if scale.squared:
            return scaled(span, 1 / scale.cell_factor)
        return self.habit.squares(square(span))

    def _across(self, first: int, second: int) -> list[tuple[float, Range]]:
        shares = (self.work.shares(cluster, self._halving).items() for cluster in (first, second))
        return [(u * v, self.held(pair_of(i, j))) for (i, u), (j, v) in product(*shares)]

    def _centre(self, cluster: int) -> list[Range]:
        work, points = self.work, self.rules.points
        if cluster < work.items:
            return [(x, x) for x in points[cluster]]
        if cluster not in self._centres:
            shares = work.shares(cluster, self._halving)
            if self.habit.stepwise:
                parts, size = work.pairs[cluster - work.items], work.sizes[cluster]
                shares = {part: 0.5 if self._halving else work.sizes[part] / size for part in parts}
            self._centres[cluster] = self._mean(shares)
        return self._centres[cluster]

    def _mean(self, shares: Mapping[int, float]) -> list[Range]:
        rows = [[scaled(x, share) for x in self._centre(each)] for each, share in shares.items()]
        return [self.habit.centroids(added(column)) for column in zip(*rows, strict=True)]

    def _between(self, first: list[Range], second: list[Range]) -> Range:
        """The squared distance between two places."""
        gaps = map(less, first, second)
        total = added(self.habit.squares(square(gap)) for gap in gaps)
        return total if self.habit.at_end else self.habit.sums(total)

    def _between_centres(self, cell: Pair) -> Range:
        if self.rules.points and not self.habit.by_pairs:
            between = self._between(*map(self._centre, cell))
        else:
            # Without coordinates: the mean square across, less each cluster's variance.
            first, second = (self.work.shares(cluster, self._halving) for cluster in cell)
            signed = [*first.items(), *((item, -share) for item, share in second.items())]
            pairs = combinations(signed, 2)
            between = added(scaled(self._square_of(i, j), -u * v) for (i, u), (j, v) in pairs)
        roots = self.habit.roots
        return between if roots.decimals is None else square(roots(root(between)))

    def _grown(self, cell: Pair, between: Range) -> Range:
        """Ward's cell, from the squared distance between the centroids."""
        habit, (n, m) = self.habit, (self.work.sizes[cluster] for cluster in cell)
        doubling = 2 if habit.by_growth or self.rules.scale.is_sum_of_squares else 1
        product = habit.sums(self._weighted([(2 * n * m / (n + m) / doubling, between)]))
        return self._from_square(scaled(product, doubling))

    def _sum_of_squares(self, members: frozenset[int]) -> Range:
        if members not in self._sums:
            if len(members) == 1:
                total = 0.0, 0.0
            elif self.rules.points and not self.habit.by_pairs:
                centre = self._mean(dict.fromkeys(members, 1 / len(members)))
                total = added(self._between(self._centre(item), centre) for item in members)
            else:
                squares = (self._square_of(*pair) for pair in combinations(members, 2))
                total = scaled(added(squares), 1 / len(members))
            self._sums[members] = self.habit.sums(total)
        return self._sums[members]
