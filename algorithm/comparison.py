"""How runs on the same data differ, and how faithful each tree is."""

from collections.abc import Sequence

import numpy as np

from algorithm.definitions import blocks
from algorithm.history import History, Progress, unwatched


def parting_merge(histories: Sequence[History]) -> int | None:
    """The first merge at which the runs do not all join the same pair."""
    pairs = np.array([history.tree.pairs for history in histories])
    differ = (pairs != pairs[0]).any(axis=(0, 2))
    return int(differ.argmax()) if differ.any() else None


def cophenetic_correlation(history: History, progress: Progress = unwatched) -> float | None:
    """Pearson's r between the items' distances and the heights at which they join.

    None if either is the same for every pair.
    """
    tree, unit = history.tree, history.heights.max() or 1.0
    counts = tree.sizes[tree.pairs].prod(axis=1)
    heights = history.heights / unit
    centre = np.average(heights, weights=counts)
    heights = heights - centre
    sums, squares = np.zeros(len(counts)), 0.0
    done = counts.cumsum() / counts.sum()
    for merge, (a, b) in enumerate(tree.pairs.tolist()):
        for _, block in blocks(history.initial, tree.members(a), tree.members(b)):
            progress(done[merge])
            block /= unit
            block -= centre
            sums[merge] += block.sum()
            squares += float(np.einsum("ij,ij", block, block))
    spreads = squares - sums.sum() ** 2 / counts.sum(), counts @ heights**2
    if min(spreads) <= 1e-18 * counts.sum():
        return None
    return float(heights @ sums / np.sqrt(spreads[0] * spreads[1]))
