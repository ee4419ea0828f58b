"""Two trees over the same items, hung so that few of the lines between their leaves cross."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithm.history import Progress, unwatched
from algorithm.tree import Layout, Tree

# Small trees are cheap, so they are tried from more starts.
_MOST_STARTS, _ITEMS_IN_ALL_STARTS, _MOST_ROUNDS = 24, 600, 6


class Untangled(NamedTuple):
    left: Layout
    right: Layout
    crossings: int


def _facing(tree: Tree, other: Layout) -> tuple[Layout, int]:
    """The layout with the fewest crossings against a fixed one, and their number.

    Two lines cross or not by the way round of the merge that joins their items, so each merge is
    settled on its own.
    """
    places = dict(enumerate(other.start[: tree.items, None]))
    swapped, crossings = [], 0
    for cluster, (a, b) in enumerate(tree.pairs.tolist(), tree.items):
        first, second = places.pop(a), places.pop(b)
        pairs = len(first) * len(second)
        if len(first) <= len(second):
            crossed = int(second.searchsorted(first).sum())
        else:
            crossed = pairs - int(first.searchsorted(second).sum())
        swapped.append(2 * crossed > pairs)
        crossings += min(crossed, pairs - crossed)
        places[cluster] = np.concatenate((first, second))
        places[cluster].sort(kind="stable")
    return Layout(tree, np.array(swapped)), crossings


def untangled(left: Tree, right: Tree, progress: Progress = unwatched) -> Untangled:
    """Each tree is turned to face the other until neither gains.

    Finding the very fewest crossings is NP-hard, so this is the best of several starts.
    """
    random, found = np.random.default_rng(0), []
    starts = min(max(_ITEMS_IN_ALL_STARTS // left.items, 1), _MOST_STARTS)
    for start in range(starts):
        layout = Layout(left, random.random(left.items - 1) < 0.5) if start else left.layout
        best = Untangled(layout, *_facing(right, layout))
        for done in range(_MOST_ROUNDS):
            progress((start + done / _MOST_ROUNDS) / starts)
            layout = _facing(left, best.right)[0]
            turned = Untangled(layout, *_facing(right, layout))
            if turned.crossings >= best.crossings:
                break
            best = turned
        if not best.crossings:
            return best
        found.append(best)
    return min(found, key=lambda each: each.crossings)


def shared_subtrees(tree: Tree, other: Tree) -> NDArray[np.bool_]:
    """For each cluster, whether the other tree builds it by the same merges. Items count as so."""
    twins, parents = list(range(tree.items)), other.parent.tolist()
    for a, b in tree.pairs.tolist():
        siblings = min(twins[a], twins[b]) >= 0 and parents[twins[a]] == parents[twins[b]]
        twins.append(parents[twins[a]] if siblings else -1)
    return np.array(twins) >= 0
