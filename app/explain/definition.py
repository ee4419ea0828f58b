"""A cell derived from the clusters' members, which shows why the update formula is right."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.definitions import extreme_pair, mean_distance, member_weights, sum_of_squares
from algorithm.distances import Tick
from algorithm.expression import Call, Expression, Number, Symbol, root, total, whole
from algorithm.metrics import METRICS
from app.explain.arithmetic import on_scale
from app.explain.columns import Row, all_exact, shown_values, with_rows
from app.explain.sentence import Span, say
from app.explain.working import Line, Working, equals, unrounded
from app.language import _
from app.lesson.numbers import measurement
from app.lesson.replay import Replay
from app.lesson.terms import method_title

_MOST_LISTED = 5
_MOST_DRAWN = 150

Blend = tuple[Ints, Floats]
"""A place among the points: items, and the weight of each."""


@dataclass(frozen=True)
class Derivation:
    """The working, and what to draw among the points."""

    working: Working
    pairs: tuple[tuple[int, int], ...] = ()
    decisive: tuple[int, int] | None = None
    centres: tuple[Blend, ...] = ()
    """The two clusters' centres and, for Ward, that of their union."""


def effort(replay: Replay, first: int, second: int) -> int:
    """Roughly how many operations `derive` takes."""
    sizes, data = replay.tree.sizes, replay.data
    if data.kind == "distances":
        return 8 * int(sizes[first] + sizes[second]) ** 2
    if replay.method.on_squares:
        return int(sizes[first] + sizes[second]) * (100 + len(data.columns))
    return int(sizes[first] * sizes[second]) * 8


def derive(replay: Replay, first: int, second: int, tick: Tick = lambda: None) -> Derivation:
    kind = replay.method.definition
    p, q = (
        (replay.tree.members(c), member_weights(replay.tree, c, kind in ("halves", "midpoints")))
        for c in (first, second)
    )
    deriver = _Deriver(replay, (first, second), (p, q), tick)
    if kind in ("closest", "farthest"):
        return deriver.extreme(kind == "farthest")
    if kind in ("mean", "halves"):
        return deriver.mean(kind == "halves")
    return deriver.growth() if kind == "growth" else deriver.centres(kind == "midpoints")


class _Deriver:
    def __init__(
        self, replay: Replay, clusters: tuple[int, int], sides: tuple[Blend, Blend], tick: Tick
    ) -> None:
        self.replay, self.sides, self.tick = replay, sides, tick
        self.distances, self.numbers = replay.history.initial, replay.numbers
        self.names = [replay.names(cluster) for cluster in clusters]
        self.left = replay.symbol(*clusters, "new")
        self.count = len(sides[0][0]) * len(sides[1][0])
        few = self.count <= _MOST_DRAWN
        self.pairs = tuple(product(*(side[0].tolist() for side in sides))) if few else ()

    def _working(self, caption: str, *lines: Line, **values: Span | str | int) -> Working:
        title = _("{method}: definition").format(method=method_title(self.replay.method.name))
        return Working(title, lines, say(caption, **values))

    def _result(self, distance: float) -> Number:
        return self.numbers.number(self.replay.scale.cells(distance), "new")

    def _listed(self) -> tuple[list[Expression], list[Expression], bool]:
        """Every pair in symbols and in numbers, and whether the numbers are exact."""
        values = [self.replay.cell(*pair) for pair in self.pairs]
        symbols: list[Expression] = [self.replay.symbol(*pair) for pair in self.pairs]
        return symbols, [self.numbers.number(v) for v in values], unrounded(self.numbers, values)

    def extreme(self, farthest: bool) -> Derivation:
        i, j, value = extreme_pair(
            self.distances, self.sides[0][0], self.sides[1][0], farthest, self.tick
        )
        lines: tuple[Line, ...]
        if 1 < self.count <= _MOST_LISTED:
            symbols, operands, exact = self._listed()
            chosen = [Call(tuple(p), "max" if farthest else "min") for p in (symbols, operands)]
            lines = (
                Line((self.left, "=", chosen[0]), minor=True),
                Line(equals(chosen[1], exact, self._result(value))),
            )
        else:
            relation, pair = self.numbers.relation(value), self.replay.symbol(i, j)
            lines = (Line((self.left, "=", pair, relation, self._result(value))),)
        caption = (
            _("The farthest pair of members is {i} and {j} (pairs: {count}).")
            if farthest
            else _("The closest pair of members is {i} and {j} (pairs: {count}).")
        )
        who = {"i": Span(self.replay.names(i), "new"), "j": Span(self.replay.names(j), "new")}
        working = self._working(caption, *lines, count=f"{self.count:,}", **who)
        return Derivation(working, self.pairs, (i, j))

    def mean(self, halving: bool) -> Derivation:
        value = mean_distance(self.distances, *self.sides, tick=self.tick)
        symbols: Expression
        operands: Expression
        if self.count <= _MOST_LISTED + 1:
            *terms, exact = self._listed()
            if halving:
                shares = np.outer(self.sides[0][1], self.sides[1][1]).ravel()
                symbols, operands = (
                    total(d / round(1 / share) for d, share in zip(row, shares, strict=True))
                    for row in terms
                )
            else:
                symbols, operands = (total(row) / self.count for row in terms)
            numbers = equals(operands, exact, self._result(value))
        elif halving:
            symbols = Symbol(_("sum of share × distance over all pairs"), role="word")
            numbers = (self.numbers.relation(value), self._result(value))
        else:
            words = _("sum over all pairs"), _("number of pairs")
            symbols = Symbol(words[0], role="word") / Symbol(words[1], role="word")
            operands = self.numbers.number(value * self.count) / self.count
            exact = unrounded(self.numbers, [value * self.count])
            numbers = equals(operands, exact, self._result(value))
        caption = (
            _("A member’s share halves at each merge it has been through (pairs: {count}).")
            if halving
            else _("Every pair of members counts once (pairs: {count}).")
        )
        lines = Line((self.left, "=", symbols), minor=True), Line(numbers)
        return Derivation(self._working(caption, *lines, count=f"{self.count:,}"), self.pairs)

    def _mean_square(self, first: Blend, second: Blend) -> float:
        return mean_distance(self.distances, first, second, 2, self.tick)

    def _between_centres(self) -> tuple[float, Expression, bool, str]:
        """The centres' distance, its arithmetic, whether that is exact, and how it is got."""
        p, q = self.sides
        if self.replay.data.kind == "distances":
            terms = (
                self._mean_square(p, q),
                self._mean_square(p, p) / 2,
                self._mean_square(q, q) / 2,
            )
            across, first, second = shown_values(terms, False)
            how = _("The mean squared distance between the clusters, less each one’s variance.")
            value = float(np.sqrt(max(terms[0] - terms[1] - terms[2], 0)))
            exact = all_exact([across, first, second], terms)
            return value, root(across - first - second), exact, how
        x, y = (Row(weights @ self.replay.space.points[items]) for items, weights in self.sides)
        operands = with_rows(METRICS["euclidean"].formula, u=x, v=y)
        return float(np.linalg.norm(x.values - y.values)), operands, x.exact and y.exact, ""

    def _gap(self) -> Expression:
        return Call((Symbol("c", self.names[0]) - Symbol("c", self.names[1]),), "norm")

    def centres(self, midpoints: bool) -> Derivation:
        value, operands, exact, how = self._between_centres()
        lines = [
            Line((self.left, "=", on_scale(self.replay, self._gap())), minor=True),
            Line(equals(on_scale(self.replay, operands), exact, self._result(value))),
        ]
        if not how:
            how = (
                _("c is midway between the two parts’ own midpoints.")
                if midpoints
                else _("c is the centroid: the mean of the members.")
            )
            places: list[Expression | str] = []
            for name, (items, weights) in zip(self.names, self.sides, strict=True):
                centre = Row(weights @ self.replay.space.points[items])
                places += [Symbol("c", name), "=" if centre.exact else "≈", centre.vector, ","]
            lines.insert(0, Line(tuple(places[:-1]), minor=True))
        return Derivation(self._working(how, *lines), centres=self.sides)

    def growth(self) -> Derivation:
        p, q = self.sides
        sizes = len(p[0]), len(q[0])
        union = np.concatenate([p[0], q[0]]), np.full(sum(sizes), 1 / sum(sizes))
        sums = [
            len(side[0]) * self._mean_square(side, side) / 2
            if self.replay.data.kind == "distances"
            else sum_of_squares(self.replay.space.points[side[0]])
            for side in (union, p, q)
        ]
        between = self._between_centres()[0]
        growth = sizes[0] * sizes[1] / sum(sizes) * between**2
        number, delta = self.numbers.number, Symbol("Δ", role="new")
        both, first, second = (
            Symbol("SS", arguments=(name,)) for name in (" ∪ ".join(self.names), *self.names)
        )
        by_sums = equals(
            number(sums[0]) - number(sums[1]) - number(sums[2]),
            unrounded(self.numbers, sums),
            number(sums[0] - sums[1] - sums[2], "new"),
        )
        n, m = (Symbol("n", name) for name in self.names)
        weight = whole(sizes[0]) * whole(sizes[1]) / (whole(sizes[0]) + whole(sizes[1]))
        square = measurement(between**2, digits=6)
        by_centroids = equals(
            weight * square, all_exact([square], [between**2]), number(growth, "new")
        )
        lines = [
            Line((delta, "=", both - first - second, *by_sums)),
            Line((delta, "=", n * m / (n + m) * self._gap() ** 2, *by_centroids)),
        ]
        if not self.replay.scale.is_sum_of_squares:
            doubled = [whole(2) * part for part in (Symbol("Δ"), number(growth))]
            symbols, operands = doubled if self.replay.scale.squared else map(root, doubled)
            result = self._result(float(np.sqrt(2 * growth)))
            exact = unrounded(self.numbers, [growth])
            lines.append(Line((self.left, "=", symbols, *equals(operands, exact, result))))
        caption = _("SS is the sum of squared distances from the members to their centroid, c.")
        return Derivation(self._working(caption, *lines), centres=(p, q, union))
