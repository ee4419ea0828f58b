"""The distances that a tree stands for: between items, and along its branches."""

from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.definitions import blocks
from algorithm.history import History, Progress, unwatched
from algorithm.tree import Tree


def joining_merges(tree: Tree, rows: Ints, columns: Ints) -> Ints:
    """The merge that first puts each two items in one cluster; −1 for an item with itself."""
    layout = tree.layout
    # Each merge closes one gap between leaves, and two items meet when the last between them has.
    closing = np.empty(tree.items - 1, np.intp)
    closing[layout.start[layout.children[:, 1]] - 1] = np.arange(tree.items - 1)
    latest, merges = np.maximum.accumulate, []
    for place in layout.start[rows].tolist():
        row = np.concatenate([latest(closing[:place][::-1])[::-1], [-1], latest(closing[place:])])
        merges.append(row[layout.start[columns]])
    return np.array(merges)


def cophenetic_distances(tree: Tree, heights: Floats, rows: Ints, columns: Ints) -> Floats:
    """The heights at which these items join."""
    return np.asarray(np.append(heights, 0)[joining_merges(tree, rows, columns)])


def branch_ends(tree: Tree, heights: Floats) -> tuple[Floats, Floats]:
    """For each cluster but the root, the heights of the top and the foot of the branch above it."""
    levels = np.append(np.zeros(tree.items), heights)
    return levels[tree.parent[:-1]], levels[:-1]


class CopheneticSums(NamedTuple):
    """Pearson's r between the items' distances and the heights at which they join, with its parts.

    Squares and products are of deviations from the two means, over all pairs of items.
    """

    mean_distance: float
    mean_height: float
    distance_squares: float
    height_squares: float
    products: float
    correlation: float | None
    """None if the distance or the height is the same for every pair."""


def cophenetic_sums(history: History, progress: Progress = unwatched) -> CopheneticSums:
    tree, unit = history.tree, float(history.heights.max()) or 1.0
    counts = tree.sizes[tree.pairs].prod(axis=1)
    heights, pairs = history.heights / unit, int(counts.sum())
    centre = float(np.average(heights, weights=counts))
    heights = heights - centre
    sums, squares = np.zeros(len(counts)), 0.0
    done = counts.cumsum() / pairs
    for merge, (a, b) in enumerate(tree.pairs.tolist()):
        for _, block in blocks(history.initial, tree.members(a), tree.members(b)):
            progress(done[merge])
            block /= unit
            block -= centre
            sums[merge] += block.sum()
            squares += float(np.einsum("ij,ij", block, block))
    offset, products = float(sums.sum()) / pairs, float(heights @ sums)
    spreads = squares - offset**2 * pairs, float(counts @ heights**2)
    varies = min(spreads) > 1e-18 * pairs
    return CopheneticSums(
        (centre + offset) * unit,
        centre * unit,
        spreads[0] * unit * unit,
        spreads[1] * unit * unit,
        products * unit * unit,
        products / float(np.sqrt(spreads[0] * spreads[1])) if varies else None,
    )
