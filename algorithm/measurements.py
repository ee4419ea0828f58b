"""Preparing measurements for a metric, and finding those that it cannot measure."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from algorithm.arrays import Floats
from algorithm.metrics import METRICS, MetricKind

# Powers of the values must stay this many decades from 1, which leaves room to sum and weight them.
_DECADES = 280


@dataclass(frozen=True)
class Metric:
    """One of `METRICS`, with its settings."""

    name: str = "euclidean"
    p: float = 2.0
    """Minkowski's exponent."""
    standardize: bool = False

    @property
    def kind(self) -> MetricKind:
        return METRICS[self.name]


@dataclass
class Unmeasurable(Exception):
    reason: Literal["zero row", "constant row", "singular", "too large", "too small"]
    row: int = 0


def constant_columns(points: Floats) -> list[int]:
    return [int(column) for column in np.flatnonzero((points == points[0]).all(axis=0))]


def mean_and_deviation(points: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and sample standard deviation, which is 0 for a constant one."""
    low, high = points.min(axis=0), points.max(axis=0)
    # A power of two scales exactly, and keeps the squares of extreme values in range.
    unit = np.ldexp(1.0, np.frexp(np.maximum(high, -low))[1] - 1)
    scaled = points / unit
    mean = scaled.mean(axis=0)
    scaled -= mean
    scaled *= scaled
    deviation = np.sqrt(scaled.sum(axis=0) / (len(points) - 1))
    return mean * unit, np.where(low < high, deviation * unit, 0)


def standardized(points: Floats) -> Floats:
    """z-scores. A constant column becomes zeros, so it counts for nothing."""
    mean, deviation = mean_and_deviation(points)
    scores = points - mean
    scores /= np.where(deviation > 0, deviation, np.inf)
    return scores


def whitening(points: Floats) -> Floats:
    """W with W Wᵀ = S⁻¹, so that Mahalanobis distances are Euclidean ones of points @ W."""
    if len(points) <= points.shape[1]:
        raise Unmeasurable("singular")
    deviation = mean_and_deviation(points)[1]
    # The triangular factor has the same axes as the points, and is far smaller.
    _, spread, axes = np.linalg.svd(np.linalg.qr(standardized(points), "r"))
    if spread[-1] <= spread[0] * 1e-7:
        raise Unmeasurable("singular")
    return np.asarray(axes.T / spread * np.sqrt(len(points) - 1) / deviation[:, None])


def _limit(power: float) -> float:
    return float(10 ** (_DECADES / max(power, 2)))


def check_range(largest: float, smallest_step: float, power: float = 2) -> None:
    """Refuse values whose powers would overflow, or underflow to false zeros."""
    limit = _limit(power)
    if largest > limit:
        raise Unmeasurable("too large")
    if smallest_step < 1 / limit:
        raise Unmeasurable("too small")


def check_distances(square: Floats) -> None:
    """As `check_range`, for a given matrix. A band at a time stays in the cache."""
    for start in range(0, len(square), 16):
        band = square[start : start + 16, start:]
        check_range(band.max(), band[band < 1 / _limit(2)].max(initial=0) or np.inf)


def prepared(points: Floats, metric: Metric) -> Floats:
    """The coordinates that the metric is applied to."""
    if metric.standardize:
        points = standardized(points)
    power = metric.p if metric.kind.takes_p else 2
    check_range(2 * float(max(points.max(), -points.min())), np.inf, power)
    # Two floats are a tiny step apart only if they are small themselves, so few columns are sorted.
    small = 2**54 / _limit(power)
    suspect = ((points < small) & (points > -small) & (points != 0)).any(axis=0)
    steps = np.diff(np.sort(points[:, suspect], axis=0), axis=0)
    check_range(0, steps.min(where=steps > 0, initial=np.inf), power)
    if metric.kind.angular:
        cosine = not metric.kind.centres_rows
        flat = (points == (0 if cosine else points[:, :1])).all(axis=1)
        if flat.any():
            raise Unmeasurable("zero row" if cosine else "constant row", int(flat.argmax()))
        check_range(0, np.maximum(points.max(axis=1), -points.min(axis=1)).min())
    return np.ascontiguousarray(points, dtype=np.float64)
