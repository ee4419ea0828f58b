"""Which clusters merged, and where each one stands in a dendrogram."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from algorithm.arrays import Floats, Ints


class Tree:
    """Merges in order. With fewer than n − 1 of them it is a forest, such as unfinished work."""

    def __init__(self, items: int, pairs: Ints) -> None:
        self.items = items
        self.pairs = pairs = pairs.reshape(-1, 2)
        sizes, first = [1] * items, list(range(items))
        for a, b in pairs.tolist():
            sizes.append(sizes[a] + sizes[b])
            first.append(min(first[a], first[b]))
        self.sizes: Ints = np.array(sizes)
        self.first: Ints = np.array(first)
        """Each cluster's first item, which fixes its place in the matrix."""
        self.parent = np.full(len(sizes), 2 * items, np.intp)
        self.parent[pairs] = items + np.arange(len(pairs))[:, None]
        self._by_first = self.first.argsort(kind="stable")
        self._parents_by_first = self.parent[self._by_first]

    def pair(self, merge: int) -> tuple[int, int]:
        return int(self.pairs[merge, 0]), int(self.pairs[merge, 1])

    def clusters(self, merged: int) -> Ints:
        """The clusters that exist after so many merges, in the matrix's order."""
        made = self.items + merged
        return self._by_first.compress((self._by_first < made) & (self._parents_by_first >= made))

    @cached_property
    def layout(self) -> "Layout":
        return Layout(self, self.first[self.pairs[:, 0]] > self.first[self.pairs[:, 1]])

    def members(self, cluster: int) -> Ints:
        start = self.layout.start[cluster]
        return np.sort(self.layout.order[start : start + self.sizes[cluster]])

    def assignment(self, merged: int) -> Ints:
        """The cluster that each item is in after so many merges."""
        clusters = self.clusters(merged)
        clusters = clusters[self.layout.start[clusters].argsort()]
        by_place: Ints = np.repeat(clusters, self.sizes[clusters])
        return by_place.take(self.layout.start[: self.items])


class Layout:
    """Leaves at 0, 1, 2, …, with every cluster's members side by side, so no branches cross."""

    def __init__(self, tree: Tree, swapped: NDArray[np.bool_]) -> None:
        self.children: Ints = np.where(swapped[:, None], tree.pairs[:, ::-1], tree.pairs)
        """Each merge's left and right cluster."""
        children, sizes = self.children.tolist(), tree.sizes.tolist()
        start, taken = [0] * len(sizes), 0
        for root in tree.clusters(len(children)).tolist():
            start[root], taken = taken, taken + sizes[root]
        for cluster in reversed(range(tree.items, len(sizes))):
            left, right = children[cluster - tree.items]
            start[left], start[right] = start[cluster], start[cluster] + sizes[left]
        x: list[float] = list(start[: tree.items])
        for left, right in children:
            x.append((x[left] + x[right]) / 2)
        self.start: Ints = np.array(start)
        """The position of each cluster's leftmost leaf."""
        self.x: Floats = np.array(x, dtype=float)
        self.order: Ints = self.start[: tree.items].argsort()
