"""A whole run, in which any cell at any merge is one look-up."""

from collections.abc import Callable, Mapping
from itertools import islice

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.distances import Distances
from algorithm.engine import agglomerate
from algorithm.matrix import Matrix
from algorithm.methods import Method
from algorithm.ties import tied_pairs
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
    ) -> None:
        self.initial, self.method, self.items = initial, method, len(initial)
        matrix = Matrix(initial, method.on_squares, lambda: progress(0))
        pairs, heights = [], []
        self.ties = {}
        for index, merge in enumerate(agglomerate(matrix, method.rule, choices or {})):
            pairs.append((merge.a, merge.b))
            heights.append(merge.height)
            if merge.tie:
                self.ties[index] = merge.tie
            if index % 64 == 0:
                progress(1 - (1 - index / self.items) ** 2)
        self._first_cells, self._rows = matrix.initial, matrix.rows
        self.heights = self._distances(np.array(heights))
        self.tree = Tree(self.items, np.array(pairs))

    def _distances(self, cells: Floats) -> Floats:
        return np.sqrt(cells) if self.method.on_squares else cells

    def _cells(self, rows: Ints, columns: Ints) -> Floats:
        first = self.tree.first
        younger, older = np.maximum.outer(rows, columns), np.minimum.outer(rows, columns)
        cells = self._first_cells.block(first[rows], first[columns])
        updated = younger >= self.items
        cells[updated] = self._rows.look_up(younger[updated] - self.items, first[older[updated]])
        cells[younger == older] = 0
        return cells

    def block(self, rows: Ints, columns: Ints) -> Floats:
        """Distances between clusters. A cell means something only if both existed together."""
        return self._distances(self._cells(rows, columns))

    def distance(self, first: int, second: int) -> float:
        return float(self.block(np.array([first]), np.array([second]))[0, 0])

    def row(self, cluster: int, others: Ints) -> Floats:
        return np.asarray(self.block(np.array([cluster]), others)[0])

    def tied_pairs(self, merge: int, most: int) -> list[tuple[int, int]]:
        """The first pairs that were closest at this merge, in the order of the tie rule."""
        if merge not in self.ties:
            return [self.tree.pair(merge)]
        tie, clusters = self.ties[merge], self.tree.clusters(merge)
        layout = self._rows.layouts[self._rows.layout[merge]]
        contenders = layout[np.unpackbits(tie.contenders, count=len(layout)).astype(bool)]
        pairs = tied_pairs(
            self.tree.first[clusters].searchsorted(contenders),
            lambda row: self._cells(clusters[row : row + 1], clusters)[0],
            tie.limit,
        )
        return [(int(clusters[a]), int(clusters[b])) for a, b in islice(pairs, most)]

    def linkage(self) -> Floats:
        """SciPy's linkage matrix."""
        pairs = np.sort(self.tree.pairs, axis=1)
        return np.column_stack([pairs, self.heights, self.tree.sizes[self.items :]])
