"""Agglomerative clustering, one merge at a time."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.expression import Expression, evaluator
from algorithm.matrix import Matrix
from algorithm.ties import NoSuchTie, Tie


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
    update = evaluator(rule)
    for merge in range(matrix.items - 1):
        # Find the smallest cell.
        pairs, contenders = matrix.closest_pairs()
        choice = choices.get(merge, 0)
        pair = next(islice(pairs, choice, None), None)
        if pair is None:
            raise NoSuchTie(merge, choice)
        tied = choice > 0 or next(pairs, None) is not None

        # Work out the new row from the two old ones.
        a, b = pair
        d_ka, d_kb, n_k = matrix.row(a), matrix.row(b), matrix.sizes
        d_ab, n_a, n_b = d_ka.item(b), n_k.item(a), n_k.item(b)
        row = update({"d_ka": d_ka, "d_kb": d_kb, "d_ab": d_ab, "n_k": n_k, "n_a": n_a, "n_b": n_b})

        # Replace the two clusters by their union.
        tie = Tie(choice, matrix.limit, np.packbits(contenders)) if tied else None
        number = matrix.clusters.item
        result = Merge(number(a), number(b), d_ab, tie, row, matrix.first_items)
        matrix.join(a, b, row)
        yield result
