"""Indices of how good a cut is. Each is None where its formula has no value."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.distances import Distances
from algorithm.history import Progress, unwatched
from algorithm.profiles import Spread

# So few rows of distances stay in the processor's cache.
_BAND = 16
# Up to this many clusters, a matrix product over half the distances beats adding whole rows.
_FEW = 40


class Silhouettes(NamedTuple):
    """Rousseeuw's a and b for each item, and the cluster that b is measured to."""

    a: Floats
    b: Floats
    neighbours: Ints
    values: Floats
    """(b − a) / max(a, b), and 0 for an item that is alone or whose a and b are both 0."""

    @property
    def mean(self) -> float | None:
        """None if no item has both a fellow member and a distance to compare."""
        return float(self.values.mean()) if self.values.any() or self.a.any() else None


def _silhouettes(sums: Floats, own: Ints, sizes: Ints) -> Silhouettes:
    """From some items' summed distances to each cluster, and the cluster that each is in."""
    rows, fellows = np.arange(len(own)), sizes[own] - 1
    a = sums[rows, own] / np.maximum(fellows, 1)
    averages = sums / sizes
    averages[rows, own] = np.inf
    neighbours = averages.argmin(axis=1)
    b = averages[rows, neighbours]
    larger = np.maximum(a, b)
    values = np.divide(b - a, larger, out=np.zeros(len(a)), where=(fellows > 0) & (larger > 0))
    return Silhouettes(a, b, neighbours, values)


def coarsening(fine: Ints, coarse: Ints) -> Ints:
    """For each cluster of a cut, the cluster of a higher cut that holds it."""
    holders = np.zeros(fine.max() + 1, np.intp)
    holders[fine] = coarse
    return holders


def nested_silhouettes(
    distances: Distances, cuts: Sequence[Ints], progress: Progress = unwatched
) -> list[Silhouettes]:
    """For cuts of one tree into a few clusters each, reading every distance once.

    A cut gives each item's cluster, from 0. Distances are summed to the finest cut's clusters, and
    the other cuts add up those sums.
    """
    finest, items = max(cuts, key=np.max), len(distances)
    inside = np.eye(finest.max() + 1)[finest]
    sums = np.zeros_like(inside)
    for start in range(0, items, _BAND):
        progress(1 - (1 - start / items) ** 2)
        band, stop = distances.band(start, start + _BAND), start + _BAND
        np.fill_diagonal(band, 0)
        sums[start:stop] += band @ inside[start:]
        sums[stop:] += band[:, _BAND:].T @ inside[start:stop]
    return [
        _silhouettes(sums @ np.eye(cut.max() + 1)[coarsening(finest, cut)], cut, np.bincount(cut))
        for cut in cuts
    ]


def silhouettes(distances: Distances, cut: Ints, progress: Progress = unwatched) -> Silhouettes:
    """For one cut into any number of clusters but 1."""
    sizes, order = np.bincount(cut), cut.argsort(kind="stable")
    if len(sizes) <= _FEW:
        return nested_silhouettes(distances, [cut], progress)[0]
    read, starts, places = distances.reader(order), sizes.cumsum() - sizes, order.argsort()
    parts = []
    for start in range(0, len(cut), _BAND):
        progress(start / len(cut))
        own = cut[start : start + _BAND]
        rows = np.array([read(start + row) for row in range(len(own))])
        rows[np.arange(len(own)), places[start : start + _BAND]] = 0
        parts.append(_silhouettes(np.add.reduceat(rows, starts, axis=1), own, sizes))
    return Silhouettes(*map(np.concatenate, zip(*parts, strict=True)))


def calinski_harabasz(spread: Spread) -> float | None:
    """The spread between clusters against that within them, each per degree of freedom."""
    clusters, items = len(spread.sizes), int(spread.sizes.sum())
    if clusters == 1 or not spread.within:
        return None
    index = spread.between / (clusters - 1) / (spread.within / (items - clusters))
    return index if np.isfinite(index) else None


class PairCounts(NamedTuple):
    """How many pairs of items are together in two groupings, in each, and how many there are."""

    both: int
    first: int
    second: int
    total: int

    @property
    def expected(self) -> float:
        """What `both` would be by chance."""
        return self.first * self.second / self.total

    @property
    def adjusted_rand(self) -> float | None:
        """Hubert and Arabie's index. None if both keep every pair together, or every pair apart."""
        both, first, second, total = self
        room = (first + second) * total - 2 * first * second
        return 2 * (both * total - first * second) / room if room else None


def pair_counts(first: Ints, second: Ints) -> PairCounts:
    def together(labels: Ints) -> int:
        counts = np.unique(labels, return_counts=True)[1]
        return int(counts @ (counts - 1)) // 2

    both, items = together(first * (second.max() + 1) + second), len(first)
    return PairCounts(both, together(first), together(second), items * (items - 1) // 2)


def cross_counts(first: Ints, second: Ints, rows: Ints, columns: Ints) -> Ints:
    """These rows and columns of the table of one grouping against another."""
    counts = [np.bincount(second[first == row], minlength=second.max() + 1) for row in rows]
    return np.array([row[columns] for row in counts])
