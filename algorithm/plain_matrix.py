"""The matrix as a textbook has it: one square, searched in full at every merge.

With `engine.py` this is the whole algorithm. `fast_matrix.py` gives the same numbers in n² steps
instead of n³, and the tests hold the two equal.
"""

import numpy as np

from algorithm.arrays import Floats
from algorithm.ties import tie_limit


class PlainMatrix:
    def __init__(self, distances: Floats, squared: bool = False) -> None:
        """With `squared`, every cell holds the square of a distance."""
        self.cells, self.squared = distances ** (2 if squared else 1), squared
        np.fill_diagonal(self.cells, np.inf)
        self.clusters, self.first_items = np.arange(len(distances)), np.arange(len(distances))
        self.sizes = np.ones(len(distances))

    def closest_pairs(self, most: int) -> tuple[list[tuple[int, int]], float, bytes]:
        limit = tie_limit(self.cells.min(), self.squared)
        tied = np.triu(self.cells <= limit)
        pairs = [(a, b) for a, b in np.argwhere(tied)[:most].tolist()]
        return pairs, limit, tied.max(axis=1).tobytes()

    def row(self, slot: int) -> Floats:
        return np.array(self.cells[slot])

    def join(self, a: int, b: int, number: int, row: Floats) -> Floats:
        row[a] = row[b] = np.inf
        self.cells[a, :] = self.cells[:, a] = row
        self.cells[b, :] = self.cells[:, b] = np.inf
        self.clusters[a] = number
        self.sizes[a] += self.sizes[b]
        return row
