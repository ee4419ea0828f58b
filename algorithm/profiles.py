"""What the clusters' measurements are like: their means, their spread, and each one's weight."""

from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats, Ints


class Spread(NamedTuple):
    """For each cluster: its size, its centroid, and its sum of squares about that centroid."""

    sizes: Ints
    centroids: Floats
    squares: Floats

    @property
    def within(self) -> float:
        return float(self.squares.sum())

    @property
    def between(self) -> float:
        """The centroids' squared distances from the mean of all items, each times its size."""
        whole = pooled(self, np.zeros(len(self.sizes), np.intp)).centroids
        return float(self.sizes @ np.square(self.centroids - whole).sum(axis=1))


def means(points: Floats, labels: Ints, weights: Ints | None = None) -> Floats:
    """The mean row for each label. Labels run from 0, with none left out."""
    order, counts = labels.argsort(kind="stable"), np.bincount(labels)
    starts = counts.cumsum() - counts
    shares = ((1 if weights is None else weights) / np.bincount(labels, weights)[labels])[order]
    result = np.empty((len(counts), points.shape[1]))
    # A band of columns at a time stays in the cache, and lets other threads have their turn.
    step = 100_000 // len(points) + 1
    for band in (slice(left, left + step) for left in range(0, points.shape[1], step)):
        # Measured from a member, equal values have exactly their own mean, and so no spread.
        origins, rows = points[order[starts], band], points[order, band]
        rows -= origins.repeat(counts, axis=0)
        rows *= shares[:, None]
        result[:, band] = origins + np.add.reduceat(rows, starts)
    return result


def spread(points: Floats, labels: Ints) -> Spread:
    count = len(points)
    return pooled(Spread(np.ones(count, np.intp), points, np.zeros(count)), labels)


def pooled(parts: Spread, labels: Ints) -> Spread:
    """The spread after joining the parts that share a label, without going back to the items."""
    centroids = means(parts.centroids, labels, parts.sizes)
    moves = parts.centroids - centroids[labels]
    squares = parts.squares + parts.sizes * np.einsum("ij,ij->i", moves, moves)
    sizes = np.bincount(labels, parts.sizes).astype(np.intp)
    return Spread(sizes, centroids, np.bincount(labels, squares).astype(float))


def distance_shares(deviations: Floats) -> Floats | None:
    """Each measurement's share of all squared Euclidean distances; None if those are all 0.

    Over all pairs, its squared differences add up to n(n − 1) times its variance.
    """
    if not deviations.any():
        return None
    variances = np.square(deviations / deviations.max())
    return np.asarray(variances / variances.sum())


def dominant(shares: Floats) -> int | None:
    """The measurement with over two thirds of the whole, and nine times the others' mean share."""
    largest, others = shares.max(), len(shares) - 1
    decides = (
        np.count_nonzero(shares) > 1 and largest > 2 / 3 and largest * others >= 9 * (1 - largest)
    )
    return int(shares.argmax()) if decides else None
