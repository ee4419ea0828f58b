"""A distance between clusters as lines among the points. A line only ever carries its length."""

from fractions import Fraction
from math import sqrt

import numpy as np

from algorithm.arrays import Floats
from algorithm.definitions import extreme_pair, member_weights
from app.explain.definition import Derivation
from app.language import _
from app.lesson.numbers import measurement, same
from app.lesson.replay import Replay
from app.lesson.terms import metric_name
from app.scenes.model import Link

_MOST_PAIRS = 36
_MOST_SPOKES = 300
_MOST_SEARCHED, _MOST_SPLITS = 100_000, 200


class Links:
    """Collects the lines, and a key that says how each other number follows from them."""

    def __init__(self, replay: Replay, at: Floats, as_clustered: bool) -> None:
        """`as_clustered` is false if `at` holds raw values, and z-scores were clustered."""
        self._replay, self._at = replay, at
        euclidean = replay.data.kind == "distances" or replay.metric.name == "euclidean"
        self._to_scale = euclidean and as_clustered
        self.lines: list[Link] = []
        self.key: list[tuple[str, str]] = []
        self.centres: list[tuple[Floats, str]] = []

    def add_cell(self, first: int, second: int, role: str) -> None:
        kind, sizes = self._replay.method.definition, self._replay.tree.sizes
        if sizes[first] == sizes[second] == 1 and kind not in ("growth", "centroids", "midpoints"):
            self._add_pair(first, second, role)
        elif kind in ("closest", "farthest"):
            if pair := self._decisive_pair(first, second, kind == "farthest"):
                self._add_pair(*pair, role)
        elif kind in ("mean", "halves"):
            self._add_pairs(first, second, role, kind == "halves")
        elif kind is not None:
            self._add_centres(first, second, role)

    def add_derivation(self, found: Derivation) -> None:
        at = self._at
        for i, j in found.pairs:
            if (i, j) != found.decisive:
                text = self._length(i, j) if len(found.pairs) <= 4 else ""
                self.lines.append(Link(at[i], at[j], "pair", text))
        if found.decisive:
            self._add_pair(*found.decisive, "new")
        centres = [weights @ at[items] for items, weights in found.centres]
        for index, ((items, _weights), centre) in enumerate(
            zip(found.centres, centres, strict=True)
        ):
            spoke, cross = ("union spoke", "new") if index == 2 else ("spoke", "centre")
            members = items[:: len(items) // _MOST_SPOKES + 1]
            self.lines += [Link(at[item], centre, spoke) for item in members]
            self.centres += [(centre, cross)] * (len(items) > 1)
        if len(centres) == 2:
            self.lines.append(Link(centres[0], centres[1], "new"))

    def _length(self, first: int, second: int) -> str:
        return self._replay.number(first, second).text if self._to_scale else ""

    def _say(self, role: str, how: str, first: int, second: int, exact: bool = True) -> None:
        replay = self._replay
        relation = replay.numbers.relation(replay.cell(first, second)) if exact else "≈"
        self.key.append((role, f"{how} {relation} {replay.number(first, second).text}"))

    def _add_pair(self, i: int, j: int, role: str) -> None:
        self.lines.append(Link(self._at[i], self._at[j], role, self._length(i, j)))
        if not self._to_scale:
            self._say(role, metric_name(self._replay.metric.name), i, j)

    def _decisive_pair(self, first: int, second: int, farthest: bool) -> tuple[int, int] | None:
        """Large clusters are first narrowed to the parts that the distance came from."""
        tree, history = self._replay.tree, self._replay.history
        for _split in range(_MOST_SPLITS):
            if tree.sizes[first] * tree.sizes[second] <= _MOST_SEARCHED:
                members = tree.members(first), tree.members(second)
                return extreme_pair(history.initial, *members, farthest)[:2]
            first, younger = sorted((first, second))
            parts = [
                (history.distance(part, first), part) for part in tree.pair(younger - tree.items)
            ]
            second = (max if farthest else min)(parts)[1]
        return None

    def _add_pairs(self, first: int, second: int, role: str, weighted: bool) -> None:
        """Every pair of members, or an even sample of them."""
        p, q = map(self._replay.tree.members, (first, second))
        count = len(p) * len(q)
        for index in (
            np.linspace(0, count - 1, min(count, _MOST_PAIRS)).round().astype(int).tolist()
        ):
            i, j = int(p[index // len(q)]), int(q[index % len(q)])
            text = self._length(i, j) if count <= 2 else ""
            self.lines.append(Link(self._at[i], self._at[j], role, text, thin=True))
        how = _("weighted mean of {count}") if weighted else _("mean of {count} pairs")
        self._say(role, how.format(count=f"{count:,}"), first, second)

    def _add_centres(self, first: int, second: int, role: str) -> None:
        replay, tree = self._replay, self._replay.tree
        kind, (n, m) = replay.method.definition, tree.sizes[[first, second]].tolist()
        ends = [
            member_weights(tree, cluster, kind == "midpoints") @ self._at[tree.members(cluster)]
            for cluster in (first, second)
        ]
        self.centres += [
            (end, "centre") for end, size in zip(ends, (n, m), strict=True) if size > 1
        ]
        factor = Fraction(2 * n * m, n + m) if kind == "growth" else Fraction(1)
        length = replay.history.distance(first, second) / sqrt(factor)
        squared = replay.scale.squared
        shown = measurement(length, digits=4) if squared else replay.numbers.number(length)
        self.lines.append(Link(ends[0], ends[1], role, shown.text if self._to_scale else ""))
        factor *= Fraction(replay.scale.cell_factor)
        if squared:
            how = f"{shown.text}²" + f" × {factor}" * (factor != 1)
        elif factor == 1:
            return
        else:
            how = f"{shown.text} × √" + (f"({factor})" if factor.denominator > 1 else str(factor))
        self._say(role, how, first, second, same(shown.value, length))
