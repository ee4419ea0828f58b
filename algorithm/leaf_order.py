"""Which way round each branch hangs. No order changes the clusters."""

from itertools import product

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.history import History
from algorithm.tree import Layout, Tree

ORDERS = ("default", "ascending", "descending", "optimal")

# The search takes n³ steps, and must fit between two frames of the window.
MOST_FOR_OPTIMAL = 300


def ordered(history: History, order: str) -> Layout:
    tree = history.tree
    a, b = tree.pairs.T
    if order == "default":
        return tree.layout
    if order == "optimal":
        leaves = tree.layout.order
        position = _optimal_order(tree, history.initial.block(leaves, leaves)).argsort()
        return Layout(tree, position[tree.first[a]] > position[tree.first[b]])
    height = np.concatenate([np.zeros(tree.items), history.heights])
    return Layout(tree, height[a] > height[b] if order == "ascending" else height[a] < height[b])


def _optimal_order(tree: Tree, distances: Floats) -> Ints:
    """The items in the order with the least sum of distances between neighbours.

    This is the dynamic programme of Bar-Joseph, Gifford and Jaakkola (2001). Leaves are numbered
    by their place in the default layout, here and in `distances`, so each cluster is a slice.
    """
    layout = tree.layout
    start, stop = layout.start.tolist(), (layout.start + tree.sizes).tolist()
    halves = dict(enumerate(layout.children.tolist(), tree.items))

    def ends(cluster: int) -> list[tuple[slice, slice]]:
        """The ways to lie: the leaves that may be at one end, and those then at the other."""
        sides = [slice(start[half], stop[half]) for half in halves.get(cluster, [cluster])]
        return list(zip(sides, reversed(sides), strict=True))

    # cost[i, j] is the least sum for the smallest cluster with both leaves, when they are its ends.
    cost = np.zeros_like(distances)
    for left, right in halves.values():
        for (i, k), (m, j) in product(ends(left), ends(right)):
            cost[i, j] = _cheapest(_cheapest(cost[i, k], distances[k, m]), cost[m, j])
            cost[j, i] = cost[i, j].T

    def far_end(cluster: int, leaf: int) -> slice:
        return next(other for one, other in ends(cluster) if one.start <= leaf < one.stop)

    # From the root down, find the two leaves that meet where each cluster's halves touch.
    root = len(start) - 1
    i, j = ends(root)[0]
    order, waiting = [], [(root, *_lowest(cost[i, j], i, j))]
    while waiting:
        cluster, first, last = waiting.pop()
        if cluster not in halves:
            order.append(first)
            continue
        left, right = halves[cluster][:: 1 if first < last else -1]
        k, m = far_end(left, first), far_end(right, last)
        inner = _lowest(cost[first, k, None] + distances[k, m] + cost[m, last], k, m)
        waiting += [(right, inner[1], last), (left, first, inner[0])]
    return layout.order[order]


def _cheapest(first: Floats, second: Floats) -> Floats:
    """For each i and j, the least of first[i, k] + second[k, j]."""
    return np.asarray((first[:, :, None] + second).min(axis=1))


def _lowest(cells: Floats, rows: slice, columns: slice) -> tuple[int, int]:
    row, column = divmod(int(cells.argmin()), cells.shape[1])
    return rows.start + row, columns.start + column
