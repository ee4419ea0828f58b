"""A whole run: what the engine yields, kept so that any cell at any merge is one look-up."""

from collections.abc import Callable, Mapping
from ctypes import addressof, c_char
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


class _UpdatedCells:
    """The rows that were yielded, indexed so that many cells are one look-up."""

    def __init__(self, rows: list[Floats], columns: list[Ints], items: int) -> None:
        # Rows that are all parts of one array are left there, since they can take 400 MB.
        if (whole := rows[0].base) is not None and all(row.base is whole for row in rows):
            addresses = np.array([addressof(c_char.from_buffer(row.data)) for row in rows])
            self._values, self._starts = whole, (addresses - whole.ctypes.data) // whole.itemsize
        else:
            self._values, self._starts = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
        # Columns are only ever dropped, so rows of one width have the same ones.
        widths = list(map(len, columns))
        _, merges, self._layouts = np.unique(widths, return_index=True, return_inverse=True)
        self._places = np.zeros((len(merges), items), np.intp)
        for places, merge in zip(self._places, merges, strict=True):
            places[columns[merge]] = np.arange(widths[merge])

    def at(self, merges: Ints, first_items: Ints) -> Floats:
        """Distances from the clusters that these merges made to the older ones of these items."""
        places = self._places[self._layouts[merges], first_items]
        return np.asarray(self._values[self._starts[merges] + places])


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
        self._rows: list[Floats] = []
        self._columns: list[Ints] = []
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
    def _updated(self) -> _UpdatedCells:
        return _UpdatedCells(self._rows, self._columns, self.items)

    def _cells(self, rows: Ints, columns: Ints) -> Floats:
        """A distance between two clusters is in the row of the younger one."""
        first = self.tree.first
        younger, older = np.maximum.outer(rows, columns), np.minimum.outer(rows, columns)
        cells = self._first_cells.block(first[rows], first[columns])
        merged = younger >= self.items
        cells[merged] = self._updated.at(younger[merged] - self.items, first[older[merged]])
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
