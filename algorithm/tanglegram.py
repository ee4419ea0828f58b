"""Two trees over the same items, hung so that few of the lines between their leaves cross."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithm.distances import Tick
from algorithm.history import Progress, unwatched
from algorithm.tree import Layout, Tree

# Small trees are cheap, so they are tried from more starts.
_ITEMS_IN_ALL_TRIES, _RANDOM_TRIES, _MOST_ROUNDS = 3000, 20, 6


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


def _settled(left: Tree, right: Tree, layout: Layout, tick: Tick) -> Untangled:
    """From one layout of the left tree, each is turned to face the other until neither gains."""
    best = Untangled(layout, *_facing(right, layout))
    for _round in range(_MOST_ROUNDS):
        tick()
        layout, crossings = _facing(left, best.right)
        if crossings == best.crossings:
            break
        best = Untangled(layout, *_facing(right, layout))
    return best


def _mirrored(tree: Tree, layout: Layout, cluster: int) -> Layout:
    merged = np.arange(tree.items, len(tree.sizes))
    offsets = layout.start[merged] - layout.start[cluster]
    inside = (offsets >= 0) & (offsets < tree.sizes[cluster]) & (merged <= cluster)
    return Layout(tree, (layout.children[:, 0] != tree.pairs[:, 0]) ^ inside)


def untangled(left: Tree, right: Tree, progress: Progress = unwatched) -> Untangled:
    """Finding the very fewest crossings is NP-hard, so this is a local search.

    Some crossings go only if both trees turn at once, so it starts again with each large subtree
    mirrored, and then at random.
    """
    best = _settled(left, right, left.layout, lambda: progress(0))
    largest = np.tile((-left.sizes).argsort(kind="stable")[1 : left.items - 1], 2).tolist()
    tries = min(_ITEMS_IN_ALL_TRIES // left.items, len(largest) + _RANDOM_TRIES)
    random = np.random.default_rng(0)
    for done in range(tries):
        if not best.crossings:
            break
        if done < len(largest):
            start = _mirrored(left, best.left, largest[done])
        else:
            start = Layout(left, random.random(left.items - 1) < 0.5)
        found = _settled(left, right, start, partial(progress, done / tries))
        best = found if found.crossings < best.crossings else best
    return best


def shared_subtrees(tree: Tree, other: Tree) -> NDArray[np.bool_]:
    """For each cluster, whether the other tree builds it by the same merges. Items count as so."""
    twins, parents = list(range(tree.items)), other.parent.tolist()
    for a, b in tree.pairs.tolist():
        siblings = min(twins[a], twins[b]) >= 0 and parents[twins[a]] == parents[twins[b]]
        twins.append(parents[twins[a]] if siblings else -1)
    return np.array(twins) >= 0
