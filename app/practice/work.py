"""A student's work so far, and what each cell of their matrix may hold because of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats
from algorithm.expression import Expression, evaluator
from algorithm.scales import Scale
from algorithm.tree import Tree
from app.practice.ranges import Precision, Range, Ranges, hull, united

Cell = tuple[int, int]
"""The younger cluster, then the older. With HEIGHT for the older, the younger one's height."""

HEIGHT = -1

_evaluator = cache(evaluator)


def cell_of(first: int, second: int) -> Cell:
    return (first, second) if first > second else (second, first)


class Written(NamedTuple):
    value: float
    span: Range
    right: bool
    replaces: bool
    """It stands in the student's matrix. A merge's height only says what may stand there."""


class Work:
    def __init__(self, items: int) -> None:
        self.items = items
        self.pairs: list[tuple[int, int]] = []
        self.sizes = [1] * items
        self.live = list(range(items))
        self.written: dict[Cell, list[Written]] = {}
        self.ledgers: list[Ledger] = []

    def merge(self, first: int, second: int) -> None:
        a, b = sorted((first, second), key=self.live.index)
        self.live[self.live.index(a)] = len(self.sizes)
        self.live.remove(b)
        self.pairs.append((a, b))
        self.sizes.append(self.sizes[a] + self.sizes[b])

    def write(self, cell: Cell, written: Written) -> None:
        self.written.setdefault(cell, []).append(written)
        for ledger in self.ledgers:
            ledger.forget(cell)

    def cells(self) -> list[Cell]:
        """The current matrix, in the order of the tie rule."""
        return [cell_of(*pair) for pair in combinations(self.live, 2)]

    def sources(self, cell: Cell) -> dict[str, Cell]:
        (a, b), k = self.pairs[cell[0] - self.items], cell[1]
        return {"d_ka": cell_of(k, a), "d_kb": cell_of(k, b), "d_ab": cell_of(a, b)}

    def size_roles(self, cell: Cell) -> dict[str, float]:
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


class Ledger:
    """The ranges of every cell, under one way of working.

    Without a `precision` each cell has one value. With `follow`, the student's wrong numbers are
    carried forward; without, they are ignored.
    """

    def __init__(self, work: Work, rules: Rules, precision: Precision | None, follow: bool) -> None:
        self.work, self.rules, self._precision, self._follow = work, rules, precision, follow
        self._update = _evaluator(rules.formula)
        self._known: dict[int, dict[int, Ranges]] = {}
        work.ledgers.append(self)

    def forget(self, cell: Cell) -> None:
        for younger in [cluster for cluster in self._known if cluster > cell[0]]:
            del self._known[younger]
        self._known.get(cell[0], {}).pop(cell[1], None)

    def _rounded(self, span: Range) -> Range:
        return self._precision.widened(span) if self._precision else span

    def updated(
        self, cell: Cell, sources: Mapping[str, Cell], formula: Expression | None = None
    ) -> Ranges:
        """Every update formula is monotonic in each distance, so the corners bound the result."""
        update, sizes = _evaluator(formula) if formula else self._update, self.work.size_roles(cell)
        found = []
        for spans in product(*(self.held(source) for source in sources.values())):
            corners = np.array(list(product(*spans))).T
            with np.errstate(all="ignore"):
                results = update(dict(zip(sources, corners, strict=True)) | sizes)
            if len(results := results[np.isfinite(results)]):
                found.append((float(results.min()), float(results.max())))
        return united(found)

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

    def derived(self, cell: Cell) -> Ranges:
        """What working the cell out gives, before the result is rounded or written."""
        items = self.work.items
        if cell[1] == HEIGHT:
            return self.height(
                self.held(cell_of(*self.work.pairs[cell[0] - items])), cell[0] - items
            )
        if cell[0] >= items:
            return self.updated(cell, self.work.sources(cell))
        distance, scale = float(self.rules.distances[cell]), self.rules.scale
        low, high = self._rounded((distance, distance)) if scale.squared else (distance, distance)
        return ((scale.cells(low), scale.cells(high)),)

    def held(self, cell: Cell) -> Ranges:
        """What the student may use for the cell in later work."""
        known = self._known.setdefault(cell[0], {})
        if cell[1] not in known:
            known[cell[1]] = self._held(cell)
        return known[cell[1]]

    def _held(self, cell: Cell) -> Ranges:
        spans, written = self.derived(cell), self.work.written.get(cell, [])
        stands = False
        if self._precision is None:
            for each in written:
                hidden = not stands and cell[0] >= self.work.items
                if self._follow and not each.right and (each.replaces or hidden):
                    spans = ((each.value, each.value),)
                stands = stands or each.replaces
            return spans
        if not any(each.replaces and (each.right or self._follow) for each in written):
            spans = united(map(self._rounded, spans))
        for each in written:
            point = each.value, each.value
            if each.right and spans:
                nearest = min(spans, key=lambda span: abs(sum(span) / 2 - each.value))
                spans = united([*spans, hull([nearest, point])])
            elif self._follow:
                spans = united([each.span, *(() if each.replaces else spans)])
        return spans

    def value(self, cell: Cell) -> float:
        """For a ledger without a precision. NaN if the student's numbers lead to no value."""
        return single(self.held(cell))


def single(spans: Ranges) -> float:
    return spans[0][0] if spans else float("nan")
