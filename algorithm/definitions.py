"""The distance between two clusters, derived from their members rather than by updating."""

from collections.abc import Iterator

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.distances import Distances, Tick
from algorithm.tree import Tree


def blocks(distances: Distances, rows: Ints, columns: Ints) -> Iterator[tuple[slice, Floats]]:
    """All distances between two sets of items, a cache-sized part at a time."""
    step = max(1, 100_000 // len(columns))
    for start in range(0, len(rows), step):
        part = slice(start, start + step)
        yield part, distances.block(rows[part], columns)


def extreme_pair(
    distances: Distances, rows: Ints, columns: Ints, farthest: bool, tick: Tick = lambda: None
) -> tuple[int, int, float]:
    """The closest or farthest pair of items, one from each set, and its distance."""
    found = []
    for part, block in blocks(distances, rows, columns):
        tick()
        i, j = np.unravel_index(block.argmax() if farthest else block.argmin(), block.shape)
        found.append((int(rows[part][i]), int(columns[j]), float(block[i, j])))
    return (max if farthest else min)(found, key=lambda pair: pair[2])


def member_weights(tree: Tree, cluster: int, halving: bool) -> Floats:
    """Each member's share: equal, or halved at every merge that it has been through."""
    if not halving:
        return np.full(tree.sizes[cluster], 1 / tree.sizes[cluster])
    share, waiting, pairs = {}, [(cluster, 1.0)], tree.pairs
    while waiting:
        node, weight = waiting.pop()
        if node < tree.items:
            share[node] = weight
        else:
            waiting += [(child, weight / 2) for child in pairs[node - tree.items].tolist()]
    return np.array([share[item] for item in sorted(share)])


def mean_distance(
    distances: Distances,
    first: tuple[Ints, Floats],
    second: tuple[Ints, Floats],
    power: int = 1,
    tick: Tick = lambda: None,
) -> float:
    """The weighted mean of a power of the distances between two sets of (items, weights)."""
    mean = 0.0
    for part, block in blocks(distances, first[0], second[0]):
        tick()
        mean += float(first[1][part] @ block**power @ second[1])
    return mean


def sum_of_squares(points: Floats) -> float:
    """The sum of squared distances from the points to their centroid."""
    return float(((points - points.mean(axis=0)) ** 2).sum())
