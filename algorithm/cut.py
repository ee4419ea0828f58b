"""Cutting a finished tree into clusters."""

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.ties import TOLERANCE, tie_limit
from algorithm.tree import Tree


def merges_below(heights: Floats, height: float) -> int:
    """How many merges come before the first one that is higher than `height`."""
    return int(np.maximum.accumulate(heights).searchsorted(tie_limit(height), side="right"))


def membership(tree: Tree, merged: int) -> Ints:
    """Each item's cluster after so many merges, numbered from 1 by first appearance."""
    numbers: Ints = np.unique(tree.first[tree.assignment(merged)], return_inverse=True)[1]
    return numbers + 1


def splits_tie(distances: Floats, merged: int) -> bool:
    """Whether the last merge kept and the first one undone are equally high."""
    if not 0 < merged < len(distances):
        return False
    return bool(abs(distances[merged] - distances[merged - 1]) <= TOLERANCE * distances[merged])


def gap(heights: Floats, merged: int) -> tuple[float, float]:
    """The heights between which a cut keeps so many merges."""
    low = float(heights[:merged].max(initial=0))
    return low, max(low, float(heights[merged])) if merged < len(heights) else low * 1.06


def largest_gap(heights: Floats) -> int:
    """How many merges come before the largest rise in height."""
    rises = np.diff(np.maximum.accumulate(heights))
    return len(rises) - int(rises[::-1].argmax()) if len(rises) else 0


def stable_colours(tree: Tree) -> Ints:
    """A number for each cluster such that undoing a merge changes only its smaller half."""
    colours, sizes = [0] * len(tree.sizes), tree.sizes.tolist()
    for fresh, (a, b) in enumerate(reversed(tree.pairs.tolist()), 1):
        larger, smaller = (a, b) if sizes[a] >= sizes[b] else (b, a)
        colours[larger], colours[smaller] = colours[-fresh], fresh
    return np.array(colours)
