"""A student's work so far, and what each cell of their matrix may hold because of it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats
from algorithm.expression import Evaluator, Expression, evaluator
from algorithm.scales import Scale
from algorithm.ties import tie_limit
from algorithm.tree import Tree
from app.practice.entries import Entry
from app.practice.ranges import Precision, Range, Ranges, hull, united, within

Pair = tuple[int, int]
"""The younger cluster, then the older. With HEIGHT for the older, the younger one's height."""

HEIGHT = -1

_evaluator = cache(evaluator)


def pair_of(first: int, second: int) -> Pair:
    return (first, second) if first > second else (second, first)


class Answer(NamedTuple):
    """An entry, with what it takes to judge it."""

    entry: Entry
    merged: int
    """How many merges came before."""
    precision: Precision
    """How roughly the operands may have been rounded."""
    span: Range
    """What the value may stand for. Everything, if there is none."""
    copied: bool
    """The cell is on the paper already."""


class Written(NamedTuple):
    value: float
    span: Range
    """Whatever rounds to the value."""
    read: Range
    """What the student reads back. For a sum, that is its result in full or as it is shown."""
    right: bool
    replaces: bool
    """It stands in the student's matrix. A merge's height only says what may stand there."""

    def usable(self, derived: Ranges) -> Range:
        """The student goes on from what they wrote, or from what they had before rounding it."""
        unrounded = within(derived, self.span) if self.right else []
        return hull([*unrounded, self.read]) if unrounded else self.span


class StudentMatrix:
    def __init__(self, items: int) -> None:
        self.items = items
        self.pairs: list[tuple[int, int]] = []
        self.sizes = [1] * items
        self.members = [frozenset([item]) for item in range(items)]
        self.live = list(range(items))
        self.written: dict[Pair, list[Written]] = {}
        self._ledgers: dict[tuple[Rules, Precision | None, bool], Ledger] = {}

    def ledger(self, rules: "Rules", precision: Precision | None, follow: bool) -> "Ledger":
        key = rules, precision, follow
        if key not in self._ledgers:
            self._ledgers[key] = Ledger(self, *key)
        return self._ledgers[key]

    def merge(self, first: int, second: int) -> None:
        a, b = sorted((first, second), key=self.live.index)
        self.live[self.live.index(a)] = len(self.sizes)
        self.live.remove(b)
        self.pairs.append((a, b))
        self.members.append(self.members[a] | self.members[b])
        self.sizes.append(self.sizes[a] + self.sizes[b])

    def write(self, cell: Pair, written: Written) -> None:
        self.written.setdefault(cell, []).append(written)
        for ledger in self._ledgers.values():
            ledger.forget(cell)

    def on_paper(self, cell: Pair) -> bool:
        return any(each.replaces for each in self.written.get(cell, []))

    def cells(self) -> list[Pair]:
        """The current matrix, in the order of the tie rule."""
        return [pair_of(*pair) for pair in combinations(self.live, 2)]

    def clusters_before(self, cluster: int) -> list[int]:
        """The rows of the matrix that this cluster's row was worked out from."""
        gone = {part for pair in self.pairs[: cluster - self.items] for part in pair}
        return [other for other in range(cluster) if other not in gone]

    def merged_cell(self, merge: int) -> Pair:
        return pair_of(*self.pairs[merge])

    def sources(self, cell: Pair) -> dict[str, Pair]:
        (a, b), k = self.pairs[cell[0] - self.items], cell[1]
        return {"d_ka": pair_of(k, a), "d_kb": pair_of(k, b), "d_ab": pair_of(a, b)}

    def size_roles(self, cell: Pair) -> dict[str, float]:
        (a, b), sizes = self.pairs[cell[0] - self.items], self.sizes
        return {"n_k": sizes[cell[1]], "n_a": sizes[a], "n_b": sizes[b]}

    def tree(self, merged: int | None = None) -> Tree:
        return Tree(self.items, np.array(self.pairs[:merged], np.intp))


@dataclass(frozen=True, eq=False)
class Rules:
    """How numbers that are not written down came about."""

    distances: Floats
    scale: Scale
    formula: Expression

    @cached_property
    def update(self) -> Evaluator:
        return _evaluator(self.formula)


class Ledger:
    """The ranges of every cell, under one way of working.

    Without a `precision` each cell has one value. With `follow`, the student's wrong numbers are
    carried forward; without, they are ignored.
    """

    def __init__(
        self, work: StudentMatrix, rules: Rules, precision: Precision | None, follow: bool
    ) -> None:
        self.work, self.rules, self._precision, self._follow = work, rules, precision, follow
        self._known: dict[int, dict[int, Ranges]] = {}

    def forget(self, cell: Pair) -> None:
        for younger in [cluster for cluster in self._known if cluster > cell[0]]:
            del self._known[younger]
        self._known.get(cell[0], {}).pop(cell[1], None)

    def rounded(self, spans: Ranges) -> Ranges:
        return united(map(self._precision.widened, spans)) if self._precision else spans

    def operands(self, cell: Pair) -> dict[str, Ranges]:
        return {role: self.held(source) for role, source in self.work.sources(cell).items()}

    def outcomes(self, cell: Pair, operands: Mapping[str, Ranges]) -> list[Range]:
        """The update's range for each way to pick one range of every operand.

        Every update formula is monotonic in each distance, so the corners bound the result.
        """
        corners = [list(product(*spans)) for spans in product(*operands.values())]
        if not corners:
            return []
        values = dict(zip(operands, np.array(corners).transpose(2, 0, 1), strict=True))
        with np.errstate(all="ignore"):
            results = self.rules.update(values | self.work.size_roles(cell)).tolist()
        finite = ([result for result in each if math.isfinite(result)] for each in results)
        return [(min(each), max(each)) for each in finite if each]

    def height(self, cell: Ranges, merge: int) -> Ranges:
        """The height of a merge of a cell with these ranges."""
        scale = self.rules.scale
        below = (
            self.held((self.work.items + merge - 1, HEIGHT))
            if scale.running and merge
            else ((0, 0),)
        )
        return united(
            (low * scale.height_factor + under, high * scale.height_factor + over)
            for (low, high), (under, over) in product(cell, below)
        )

    def derived(self, cell: Pair) -> Ranges:
        """What working the cell out gives, before the result is rounded or written."""
        merge = cell[0] - self.work.items
        if cell[1] == HEIGHT:
            return self.height(self.held(self.work.merged_cell(merge)), merge)
        if merge >= 0:
            return united(self.outcomes(cell, self.operands(cell)))
        distance, scale = float(self.rules.distances[cell]), self.rules.scale
        spans: Ranges = ((distance, distance),)
        if scale.squared and self._precision:
            # The distance may have been rounded before it was squared.
            spans = self._precision.roundings(distance)
        return tuple((scale.cells(low), scale.cells(high)) for low, high in spans)

    def held(self, cell: Pair) -> Ranges:
        """What the student may use for the cell in later work."""
        known = self._known.setdefault(cell[0], {})
        if cell[1] not in known:
            known[cell[1]] = self._held(cell) if self._precision else self._held_exactly(cell)
        return known[cell[1]]

    def _held(self, cell: Pair) -> Ranges:
        written = [each for each in self.work.written.get(cell, []) if each.right or self._follow]
        if written and all(each.replaces and not each.right for each in written):
            return united(each.span for each in written)
        derived = self.derived(cell)
        off_paper = () if any(each.replaces for each in written) else self.rounded(derived)
        return united([*off_paper, *(each.usable(derived) for each in written)])

    def _held_exactly(self, cell: Pair) -> Ranges:
        written = self.work.written.get(cell, []) if self._follow else []
        standing = [each for each in written if each.replaces]
        if not standing and cell[0] >= self.work.items:
            # A height is all that shows of a row that was worked off the paper.
            standing = written
        if standing and not standing[-1].right:
            return ((standing[-1].value, standing[-1].value),)
        return self.derived(cell)

    def as_written(self, answer: Answer, cell: Ranges) -> Ranges:
        """What the answer would say if its cell had these ranges."""
        return self.height(cell, answer.merged) if answer.entry.action == "merge" else cell

    def allowed(self, answer: Answer) -> Ranges:
        """The values that the answer may have."""
        cell = answer.entry.cell
        worked_now = answer.entry.action == "update" and not answer.copied
        return self.as_written(answer, self.derived(cell) if worked_now else self.held(cell))

    def may_be_closest(self, cell: Pair) -> bool:
        highs = [spans[-1][1] for other in self.work.cells() if (spans := self.held(other))]
        own = self.held(cell)
        return bool(own) and own[0][0] <= max(min(highs), tie_limit(min(highs)))

    def may_be_farthest(self, cell: Pair) -> bool:
        lows = [spans[0][0] for other in self.work.cells() if (spans := self.held(other))]
        own = self.held(cell)
        return bool(own) and tie_limit(own[-1][1]) >= max(lows)

    def value(self, cell: Pair) -> float:
        """For a ledger without a precision. NaN if the student's numbers lead to no value."""
        return single(self.held(cell))


def single(spans: Ranges) -> float:
    return spans[0][0] if spans else float("nan")
