"""A whole run: what the engine yields, kept so that any cell at any merge is one look-up."""

from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.distances import Distances, Roots, squares
from algorithm.engine import agglomerate
from algorithm.fast_matrix import FastMatrix, Keep
from algorithm.methods import Method
from algorithm.ties import Tie, tied_pairs
from algorithm.tree import Tree

Progress = Callable[[float], None]
"""Told now and then what fraction is done. It may raise to stop the work."""


def unwatched(fraction: float) -> None:
    """Progress that nobody follows."""


class History:
    def __init__(
        self,
        initial: Distances,
        method: Method,
        choices: Mapping[int, int] | None = None,
        progress: Progress = unwatched,
        keep: Keep = "all",
    ) -> None:
        """Whatever is kept, the tree, its heights and which merges are ties are the same."""
        self._keep = keep
        self.initial, self.method, self.items = initial, method, len(initial)
        # A rule that only compares can leave the roots until the end.
        self._squared = method.on_squares or (method.only_compares and isinstance(initial, Roots))
        self._first_cells = squares(initial) if self._squared else initial
        matrix = FastMatrix(self._first_cells, self._squared, lambda: progress(0), keep)
        pairs: list[int] = []
        heights = []
        self.ties: dict[int, Tie] = {}
        self._rows, self._columns = [], []
        for index, (a, b, height, tie, row, columns) in enumerate(
            agglomerate(matrix, method.rule, choices or {})
        ):
            pairs += a, b
            heights.append(height)
            self._rows.append(row)
            self._columns.append(columns)
            if tie:
                self.ties[index] = tie
            if index % 64 == 0:
                progress(1 - (1 - index / self.items) ** 2)
        self.heights = self._distances(np.array(heights))
        self.tree = Tree(self.items, np.array(pairs))

    def _distances(self, cells: Floats) -> Floats:
        return np.sqrt(cells) if self._squared else cells

    @cached_property
    def _places(self) -> tuple[Ints, Ints]:
        """Many rows share their columns. Each row's set of them, and each item's place in each."""
        _, merges, sets = np.unique(
            [*map(id, self._columns)], return_index=True, return_inverse=True
        )
        places = np.zeros((len(merges), self.items), np.intp)
        for place, merge in zip(places, merges, strict=True):
            place[self._columns[merge]] = np.arange(len(self._columns[merge]))
        return sets, places

    def _cells(self, rows: Ints, columns: Ints) -> Floats:
        """A distance between two clusters is in the row of the younger one."""
        first, (sets, places) = self.tree.first, self._places
        younger, older = np.maximum.outer(rows, columns), np.minimum.outer(rows, columns)
        cells = self._first_cells.block(first[rows], first[columns])
        updated = younger >= self.items
        merges = younger[updated] - self.items
        at = places[sets[merges], first[older[updated]]]
        stored = map(self._rows.__getitem__, merges.tolist())
        cells[updated] = np.fromiter(map(np.ndarray.item, stored, at.tolist()), float, len(at))
        cells[younger == older] = 0
        return cells

    def block(self, rows: Ints, columns: Ints) -> Floats:
        """Distances between clusters. A cell means something only if both existed together."""
        assert self._keep == "all"
        return self._distances(self._cells(rows, columns))

    def distance(self, first: int, second: int) -> float:
        return float(self.block(np.array([first]), np.array([second]))[0, 0])

    def row(self, cluster: int, others: Ints) -> Floats:
        return np.asarray(self.block(np.array([cluster]), others)[0])

    def tied_pairs(self, merge: int, most: int) -> list[tuple[int, int]]:
        """The first pairs that were closest at this merge, in the order of the tie rule."""
        if merge not in self.ties:
            return [self.tree.pair(merge)]
        assert self._keep != "none"
        tie, clusters = self.ties[merge], self.tree.clusters(merge)
        columns = self._columns[merge].searchsorted(self.tree.first[clusters])
        pairs = tied_pairs(
            np.unpackbits(tie.contenders)[columns].tobytes(),
            lambda row: self._cells(clusters[row : row + 1], clusters)[0],
            tie.limit,
            most,
        )
        return [(int(clusters[a]), int(clusters[b])) for a, b in pairs]

    def linkage(self) -> Floats:
        """SciPy's linkage matrix."""
        pairs = np.sort(self.tree.pairs, axis=1)
        return np.column_stack([pairs, self.heights, self.tree.sizes[self.items :]])
