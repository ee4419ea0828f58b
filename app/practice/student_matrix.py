"""A student's work so far: their merges, and the numbers that they have written."""

from collections.abc import Hashable
from itertools import combinations
from typing import NamedTuple

import numpy as np

from algorithm.tree import Tree
from app.practice.entries import Entry
from app.practice.ranges import Range

Pair = tuple[int, int]
"""The younger cluster, then the older. With HEIGHT for the older, the younger one's height."""

HEIGHT = -1


def pair_of(first: int, second: int) -> Pair:
    return (first, second) if first > second else (second, first)


class Answer(NamedTuple):
    """An entry, with what its value may stand for: everything, if there is none."""

    entry: Entry
    merged: int
    """How many merges came before."""
    place: int
    """The last decimal that the script keeps here, whether or not a zero was typed for it."""
    span: Range
    """Whatever rounds to the value at that place."""
    typed_span: Range
    """Whatever rounds to it at the last digit that was typed."""


class Written(NamedTuple):
    value: float
    span: Range
    right: bool


class StudentMatrix:
    def __init__(self, items: int) -> None:
        self.items = items
        self.pairs: list[tuple[int, int]] = []
        self.sizes = [1] * items
        self.members = [frozenset([item]) for item in range(items)]
        self.shapes: list[Hashable] = list(range(items))
        """Each cluster as nested pairs, which is the same in every script that has it."""
        self.rows = [list(range(items))]
        """The clusters before each merge, and now, in the matrix's order."""
        self.written: dict[Pair, Written] = {}
        """The cells on the paper, and any running totals."""
        self.heights: dict[Pair, Written] = {}
        """What each merge's height says of the cell that was merged."""

    @property
    def live(self) -> list[int]:
        return self.rows[-1]

    def merge(self, first: int, second: int) -> None:
        a, b = sorted((first, second), key=self.live.index)
        self.rows.append(
            [len(self.sizes) if each == a else each for each in self.live if each != b]
        )
        self.pairs.append((a, b))
        self.members.append(self.members[a] | self.members[b])
        self.shapes.append(frozenset([self.shapes[a], self.shapes[b]]))
        self.sizes.append(self.sizes[a] + self.sizes[b])

    def cells(self, merged: int = -1) -> list[Pair]:
        """The matrix after so many merges, or now, in the order of the tie rule."""
        return [pair_of(*pair) for pair in combinations(self.rows[merged], 2)]

    def merged_cell(self, merge: int) -> Pair:
        return pair_of(*self.pairs[merge])

    def sources(self, cell: Pair) -> dict[str, Pair]:
        (a, b), k = self.pairs[cell[0] - self.items], cell[1]
        return {"d_ka": pair_of(k, a), "d_kb": pair_of(k, b), "d_ab": pair_of(a, b)}

    def size_roles(self, cell: Pair) -> dict[str, float]:
        (a, b), sizes = self.pairs[cell[0] - self.items], self.sizes
        return {"n_k": sizes[cell[1]], "n_a": sizes[a], "n_b": sizes[b]}

    def shares(self, cluster: int, halving: bool) -> dict[int, float]:
        """Each member's weight: equal, or halved at every merge that it has been through."""
        if not halving or cluster < self.items:
            return dict.fromkeys(self.members[cluster], 1 / self.sizes[cluster])
        parts = (self.shares(part, halving) for part in self.pairs[cluster - self.items])
        return {item: share / 2 for part in parts for item, share in part.items()}

    def tree(self, merged: int | None = None) -> Tree:
        return Tree(self.items, np.array(self.pairs[:merged], np.intp))
