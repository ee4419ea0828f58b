"""One method's run, in the words and on the scale that the lesson asks for."""

from copy import copy
from functools import cached_property

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.cut import gap, merges_below, stable_colours
from algorithm.expression import Number, Symbol
from algorithm.fast_matrix import Keep
from algorithm.leaf_order import ordered
from algorithm.tree import Layout
from app.lesson.beats import MOST_FOR_SINGLE_CELLS, beats_of
from app.lesson.lesson import Cut, Lesson
from app.lesson.names import Names
from app.lesson.numbers import Numbers, as_typed, enough_decimals, median
from app.lesson.results import Results, compute
from app.lesson.shortening import as_names

# A tie lists the pair that was taken and at most 20 others.
MOST_TIED = 21


class Replay:
    """Nothing here depends on the beat or the cut, so it lasts while the user steps and drags."""

    def __init__(self, lesson: Lesson, results: Results, method: str) -> None:
        self.data, self.metric, self.space = lesson.data, lesson.metric, results.space
        self.history = results.history(lesson, method)
        self.method, self.tree = self.history.method, self.history.tree
        self.items, self.example = len(self.data), lesson.example
        self.scale, self.beats = lesson.scale_for(method), beats_of(self.items)
        self.heights = self.scale.heights(self.scale.cells(self.history.heights))
        self._decimals, self._order = lesson.decimals, lesson.order
        self._tied: tuple[int, list[tuple[int, int]]] = -1, []
        self._groups: dict[int, tuple[Ints, list[str]]] = {}
        self._finer: dict[int, Replay] = {}

    @staticmethod
    def of(lesson: Lesson, keep: Keep = "all") -> "Replay":
        return Replay(lesson, compute(lesson, [lesson.method], keep=keep), lesson.method)

    def suits(self, lesson: Lesson, results: Results, method: str) -> bool:
        return (
            self.history is results.history(lesson, method)
            and self.data is lesson.data
            and self.scale is lesson.scale_for(method)
            and (self._decimals, self._order) == (lesson.decimals, lesson.order)
        )

    @cached_property
    def names(self) -> Names:
        return Names(self.data.labels, self.tree)

    @cached_property
    def layout(self) -> Layout:
        return ordered(self.history, self._order)

    @cached_property
    def colours(self) -> Ints:
        return stable_colours(self.tree)

    @cached_property
    def numbers(self) -> Numbers:
        if self._decimals is not None:
            return Numbers(self._decimals)
        sample = np.arange(0, self.items, self.items // 30 + 1)
        distances = self.history.initial.block(sample, sample)
        np.fill_diagonal(distances, 0)
        decimals = self._telling_decimals(self.scale.cells(distances))
        given = self.data.kind == "distances" and not self.scale.squared
        return Numbers(as_typed(distances, decimals) if given else decimals)

    def with_decimals(self, decimals: int) -> "Replay":
        """The same object each time, which shares all that has been worked out so far."""
        if decimals != self.numbers.decimals and decimals not in self._finer:
            self._finer[decimals] = finer = copy(self)
            finer.numbers = Numbers(decimals)
            finer.__dict__.pop("widest", None)
        return self._finer.get(decimals, self)

    def _telling_decimals(self, initial: Floats) -> int:
        merged = self.scale.cells(self.history.heights)
        typical = median(np.append(initial[initial > 0], merged.max()))
        if self.items > MOST_FOR_SINGLE_CELLS:
            heights = np.sort(merged)
            # The first merges are the ones that get shown, unless there are thousands.
            first = heights[: 4 * (self.items <= 300)]
            spread = heights[self.items // 40 :: self.items // 6]
            return enough_decimals(typical, np.append(first, spread))
        # In work that is checked by hand, no cell may look like a tie with the smallest.
        rivals = [np.sort(self._triangle(merge))[:3] for merge in range(self.items - 1)]
        return max(enough_decimals(typical, cells) for cells in [initial, *rivals])

    def _triangle(self, merged: int) -> Floats:
        clusters = self.tree.clusters(merged)
        return self.cells(clusters, clusters)[np.triu_indices(len(clusters), 1)]

    @cached_property
    def widest(self) -> str:
        """About the widest cell, so that columns keep their width from beat to beat."""
        far = self.history.block(np.arange(min(self.items, 12)), np.arange(self.items)).max()
        return self.numbers.text(self.scale.cells(float(max(far, self.history.heights.max()))))

    def cells(self, rows: Ints, columns: Ints) -> Floats:
        return self.scale.cells(self.history.block(rows, columns))

    def cell(self, first: int, second: int) -> float:
        return self.scale.cells(self.history.distance(first, second))

    def number(self, first: int, second: int, role: str = "") -> Number:
        return self.numbers.number(self.cell(first, second), role)

    @property
    def letter(self) -> str:
        """What a cell is called in formulas."""
        return "Δ" if self.scale.is_sum_of_squares else "d²" if self.scale.squared else "d"

    def symbol(self, first: int, second: int, role: str = "") -> Symbol:
        return Symbol(
            self.letter, arguments=(self.names.short(first), self.names.short(second)), role=role
        )

    def others(self, merge: int) -> Ints:
        """The clusters that get a cell in this merge's new row."""
        clusters = self.tree.clusters(merge + 1)
        return clusters.compress(clusters != self.items + merge)

    def tied_pairs(self, merge: int) -> list[tuple[int, int]]:
        if (last := self._tied)[0] != merge:
            last = self._tied = merge, self.history.tied_pairs(merge, MOST_TIED)
        return last[1]

    def group_numbers(self, group: int) -> tuple[Ints, list[str]]:
        """Each item's value in a group column, numbered by first appearance, and the values."""
        if group not in self._groups:
            seen: dict[str, int] = {}
            numbers = [seen.setdefault(v, len(seen)) for v in self.data.groups[group].values]
            self._groups[group] = np.array(numbers), list(as_names(tuple(seen)))
        return self._groups[group]

    def is_inversion(self, merge: int) -> bool:
        heights = self.history.heights
        return merge > 0 and bool(heights[merge] < heights[merge - 1] * (1 - 1e-9))

    def kept_merges(self, cut: Cut) -> int:
        if cut.clusters:
            return self.items - cut.clusters
        return merges_below(self.heights, cut.height)

    def cut_height(self, cut: Cut) -> float:
        return sum(gap(self.heights, self.kept_merges(cut))) / 2 if cut.clusters else cut.height
