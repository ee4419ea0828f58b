"""A cell derived from the clusters' members, which shows why the update formula is right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.definitions import extreme_pair, mean_distance, member_weights, sum_of_squares
from algorithm.distances import Tick
from algorithm.expression import Call, Expression, Number, Symbol, root, total, whole
from algorithm.metrics import METRICS
from app.explain.arithmetic import on_scale
from app.explain.columns import Row, all_exact, shown_values, with_rows
from app.explain.sentence import Sentence, Span, say
from app.explain.sums_of_squares import from_deviations, from_distances
from app.explain.working import Line, Working, equals, unrounded, who_is_who, word
from app.language import _, gap
from app.lesson.names import text_width
from app.lesson.numbers import measurement
from app.lesson.replay import Replay
from app.lesson.terms import method_title

_MOST_LISTED = 5
_MOST_DRAWN = 150
_LONGEST_NAMES = 10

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
        self.who: Sentence = ()
        if replay.method.on_squares and text_width("".join(self.names)) > _LONGEST_NAMES:
            # These workings repeat the names too often to write long ones out.
            letters = next((x for x in ("PQ", "XY") if not set(x) & set(replay.data.labels)), "ΦΨ")
            spans = (Span(name, "k") for name in self.names)
            self.who = Span(gap()), *who_is_who(dict(zip(letters, spans, strict=True)))
            self.names, self.left = list(letters), replace(self.left, arguments=tuple(letters))
        self.count = len(sides[0][0]) * len(sides[1][0])
        few = self.count <= _MOST_DRAWN
        self.pairs = tuple(product(*(side[0].tolist() for side in sides))) if few else ()

    def _working(self, caption: str, *lines: Line, **values: Span | str | int) -> Working:
        title = _("{method}: definition").format(method=method_title(self.replay.method.name))
        return Working(
            title, lines, say(caption, c=self.replay.names.centroid, **values) + self.who
        )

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
            symbols = word(_("sum of share × distance over all pairs"))
            numbers = (self.numbers.relation(value), self._result(value))
        else:
            symbols = word(_("sum over all pairs")) / word(_("number of pairs"))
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

    def _centroid(self, name: str) -> Symbol:
        return Symbol(self.replay.names.centroid, name)

    def _gap(self) -> Expression:
        return Call((self._centroid(self.names[0]) - self._centroid(self.names[1]),), "norm")

    def _places(self, names: Sequence[str], sides: Sequence[Blend]) -> Line:
        """Each centre's coordinates."""
        parts: list[Expression | str] = []
        for name, (items, weights) in zip(names, sides, strict=True):
            centre = Row(weights @ self.replay.space.points[items])
            parts += [self._centroid(name), "=" if centre.exact else "≈", centre.vector, ","]
        return Line(tuple(parts[:-1]))

    def centres(self, midpoints: bool) -> Derivation:
        value, operands, exact, how = self._between_centres()
        lines = [
            Line((self.left, "=", on_scale(self.replay, self._gap())), minor=True),
            Line(equals(on_scale(self.replay, operands), exact, self._result(value))),
        ]
        if not how:
            how = (
                _("{c} is midway between the two parts’ own midpoints.")
                if midpoints
                else _("{c} is the centroid: the mean of the members.")
            )
            lines.insert(0, replace(self._places(self.names, self.sides), minor=True))
        return Derivation(self._working(how, *lines), centres=self.sides)

    def _sums_of_squares(self, sides: Sequence[Blend]) -> tuple[list[float], list[Line]]:
        """Of the two clusters and of their union, with the lines that work them out."""
        replay, given = self.replay, self.replay.data.kind == "distances"
        names = *self.names, "∪".join(self.names)
        sums, lines = [], [] if given else [self._places(names, sides)]
        for name, side in zip(names, sides, strict=True):
            members = side[0]
            value = (
                len(members) * self._mean_square(side, side) / 2
                if given
                else sum_of_squares(replay.space.points[members])
            )
            sums.append(value)
            if len(members) > 1:
                written = from_distances if given else from_deviations
                parts = written(replay, members, value, self.numbers.number(value))
                lines.append(Line((Symbol("SS", arguments=(name,)), *parts)))
        return sums, lines

    def growth(self) -> Derivation:
        p, q = self.sides
        sizes = len(p[0]), len(q[0])
        union = np.concatenate([p[0], q[0]]), np.full(sum(sizes), 1 / sum(sizes))
        sums, lines = self._sums_of_squares((p, q, union))
        between = self._between_centres()[0]
        growth = sizes[0] * sizes[1] / sum(sizes) * between**2
        number, delta = self.numbers.number, Symbol("Δ", role="new")
        first, second, both = (
            Symbol("SS", arguments=(name,)) for name in (*self.names, "∪".join(self.names))
        )
        by_sums = equals(
            number(sums[2]) - number(sums[0]) - number(sums[1]),
            unrounded(self.numbers, sums),
            number(sums[2] - sums[0] - sums[1], "new"),
        )
        n, m = (Symbol("n", name) for name in self.names)
        weight = whole(sizes[0]) * whole(sizes[1]) / (whole(sizes[0]) + whole(sizes[1]))
        square = measurement(between**2, digits=6)
        by_centroids = equals(
            weight * square, all_exact([square], [between**2]), number(growth, "new")
        )
        lines += [
            Line((delta, "=", both - first - second, *by_sums)),
            Line((delta, "=", n * m / (n + m) * self._gap() ** 2, *by_centroids)),
        ]
        if not self.replay.scale.is_sum_of_squares:
            doubled = [whole(2) * part for part in (Symbol("Δ"), number(growth))]
            symbols, operands = doubled if self.replay.scale.squared else map(root, doubled)
            result = self._result(float(np.sqrt(2 * growth)))
            exact = unrounded(self.numbers, [growth])
            lines.append(Line((self.left, "=", symbols, *equals(operands, exact, result))))
        caption = (
            _("SS, the sum of squares, is the sum of squared distances in a cluster over its size.")
            if self.replay.data.kind == "distances"
            else _("SS adds up each member’s squared deviations from the centroid, {c}.")
        )
        return Derivation(self._working(caption, *lines), centres=(p, q, union))
