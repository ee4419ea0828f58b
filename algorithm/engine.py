"""Agglomerative clustering, one merge at a time. `plain_matrix.py` has the rest of it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from algorithm.arrays import Floats, Ints
from algorithm.expression import Expression, evaluator
from algorithm.ties import NoSuchTie, Tie


class Matrix(Protocol):
    """The distances between the clusters, which sit in slots in the order of their first items."""

    clusters: Ints
    """The number of the cluster in each slot."""
    sizes: Floats
    first_items: Ints

    def closest_pairs(self, most: int) -> tuple[list[tuple[int, int]], float, bytes]:
        """The first pairs of slots tied for the smallest cell, then a `Tie`'s limit and rows."""

    def row(self, slot: int) -> Floats:
        """One cluster's distance to every slot; infinite to its own and to an emptied one."""

    def join(self, a: int, b: int, number: int, row: Floats) -> Floats:
        """Put the union of the clusters in slots a < b into slot a. Returns its row as stored."""


class Merge(NamedTuple):
    """Clusters are numbered as in SciPy: the items from 0, then one more for each merge.

    The height and the row are cells of the matrix, and so are squares if it holds squares.
    """

    a: int
    """Of the two clusters, the one whose first item comes first."""
    b: int
    height: float
    tie: Tie | None
    row: Floats
    """The new cluster's distance to each of `columns`; infinite where no other cluster begins."""
    columns: Ints
    """Items, each standing for the cluster that it is first in."""


def agglomerate(matrix: Matrix, rule: Expression, choices: Mapping[int, int]) -> Iterator[Merge]:
    """Yield each merge. `choices` says which tied pair a merge takes, both counted from 0."""
    update, items = evaluator(rule), len(matrix.clusters)
    for merge in range(items - 1):
        # Find the smallest cell. Asking for one pair more than is needed shows whether it is tied.
        choice = choices.get(merge, 0)
        pairs, limit, contenders = matrix.closest_pairs(choice + 2)
        if choice >= len(pairs):
            raise NoSuchTie(merge, choice)
        a, b = pairs[choice]
        tie = Tie.of(choice, limit, contenders) if len(pairs) > 1 else None

        # Work out the new row from the two old ones.
        d_ka, d_kb, n_k = matrix.row(a), matrix.row(b), matrix.sizes
        d_ab, n_a, n_b = d_ka.item(b), n_k.item(a), n_k.item(b)
        row = update({"d_ka": d_ka, "d_kb": d_kb, "d_ab": d_ab, "n_k": n_k, "n_a": n_a, "n_b": n_b})

        # Replace the two clusters by their union.
        first, second, columns = (
            matrix.clusters.item(a),
            matrix.clusters.item(b),
            matrix.first_items,
        )
        yield Merge(first, second, d_ab, tie, matrix.join(a, b, items + merge, row), columns)
