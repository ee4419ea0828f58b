"""Preparing measurements for a metric, and finding those that it cannot measure."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from algorithm.arrays import Floats
from algorithm.metrics import METRICS as METRICS
from algorithm.metrics import MetricKind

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
    # A power of two scales exactly, and keeps the squares of extreme values in range.
    unit = np.ldexp(1.0, np.frexp(np.abs(points).max(axis=0))[1] - 1)
    scaled = points / unit
    deviation = scaled.std(axis=0, ddof=1) * unit
    deviation[constant_columns(points)] = 0
    return scaled.mean(axis=0) * unit, deviation


def standardized(points: Floats) -> Floats:
    """z-scores. A constant column becomes zeros, so it counts for nothing."""
    mean, deviation = mean_and_deviation(points)
    return np.divide(points - mean, deviation, out=np.zeros_like(points), where=deviation > 0)


def whitening(points: Floats) -> Floats:
    """W with W Wᵀ = S⁻¹, so that Mahalanobis distances are Euclidean ones of points @ W."""
    deviation = mean_and_deviation(points)[1]
    _, spread, axes = np.linalg.svd(standardized(points), full_matrices=False)
    if len(points) <= points.shape[1] or spread[-1] <= spread[0] * 1e-7:
        raise Unmeasurable("singular")
    return np.asarray(axes.T / spread * np.sqrt(len(points) - 1) / deviation[:, None])


def check_range(largest: float, smallest_step: float, power: float = 2) -> None:
    """Refuse values whose powers would overflow, or underflow to false zeros."""
    limit = 10.0 ** (_DECADES / max(power, 2))
    if largest > limit:
        raise Unmeasurable("too large")
    if smallest_step < 1 / limit:
        raise Unmeasurable("too small")


def prepared(points: Floats, metric: Metric) -> Floats:
    """The coordinates that the metric is applied to."""
    if metric.standardize:
        points = standardized(points)
    power = metric.p if metric.kind.takes_p else 2
    check_range(2 * float(np.abs(points).max()), np.inf, power)
    steps = np.diff(np.sort(points, axis=0), axis=0)
    check_range(0, steps.min(where=steps > 0, initial=np.inf), power)
    if metric.kind.angular:
        cosine = not metric.kind.centres_rows
        flat = (points == (0 if cosine else points[:, :1])).all(axis=1)
        if flat.any():
            raise Unmeasurable("zero row" if cosine else "constant row", int(flat.argmax()))
        check_range(0, np.abs(points).max(axis=1).min())
    return np.ascontiguousarray(points, dtype=np.float64)
