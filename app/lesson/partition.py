"""The clusters that one cut leaves."""

from functools import cached_property

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.cut import membership
from algorithm.profiles import Spread, means, spread
from algorithm.tree import Tree
from app.lesson.results import Space


class Partition:
    """Clusters are counted from 0 here, in the order in which `cut` numbers them from 1."""

    def __init__(self, space: Space, tree: Tree, count: int) -> None:
        self._space, self.count, self.kept = space, count, tree.items - count
        self.nodes = tree.clusters(self.kept)
        """Each cluster's number in the tree."""
        self.sizes = tree.sizes[self.nodes]
        self.labels = membership(tree, self.kept) - 1
        """Each item's cluster."""

    def members(self, cluster: int) -> Ints:
        return np.flatnonzero(self.labels == cluster)

    @cached_property
    def spread(self) -> Spread:
        """Of the measurements as they were clustered."""
        return spread(self._space.points, self.labels)

    @cached_property
    def means(self) -> Floats:
        """In the data's own units."""
        if self._space.metric.standardize:
            return means(self._space.data.values, self.labels)
        return self.spread.centroids
