"""Which way round each branch hangs. No order changes the clusters."""

import numpy as np

from algorithm.history import History
from algorithm.tree import Layout

ORDERS = ("default", "ascending", "descending", "optimal")

# SciPy holds the interpreter lock while it searches, for seconds at 1,000 items.
MOST_FOR_OPTIMAL = 300


def ordered(history: History, order: str) -> Layout:
    tree = history.tree
    a, b = tree.pairs.T
    if order == "default" or tree.items == 2:
        return tree.layout
    if order == "optimal":
        from scipy.cluster.hierarchy import leaves_list, optimal_leaf_ordering

        items = np.arange(tree.items)
        condensed = history.initial.block(items, items)[np.triu_indices(tree.items, 1)]
        position = leaves_list(optimal_leaf_ordering(history.linkage(), condensed)).argsort()
        return Layout(tree, position[tree.first[a]] > position[tree.first[b]])
    height = np.concatenate([np.zeros(tree.items), history.heights])
    return Layout(tree, height[a] > height[b] if order == "ascending" else height[a] < height[b])
