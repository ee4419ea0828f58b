"""The distances between the items, before any merge."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.dataset import Dataset
from algorithm.measurements import (
    Metric,
    check_range,
    mean_and_deviation,
    prepared,
    standardized,
    whitening,
)

Measure = Callable[[Floats, Floats], Floats]
Tick = Callable[[], None]
"""Called now and then during long work. It may raise to stop the work."""

_BAND = 64


class Distances(Protocol):
    whitening: Floats | None = None
    """Under Mahalanobis, W with W Wᵀ = S⁻¹. It is kept for the working, being slow to find."""

    def __len__(self) -> int: ...

    def block(self, rows: Ints, columns: Ints) -> Floats:
        """A fresh copy of these cells."""

    def reader(self, columns: Ints) -> Callable[[int], Floats]:
        """A function from an item to a fresh row of its distances to `columns`."""

    def band(self, start: int, stop: int) -> Floats:
        """A fresh copy of these rows, from column `start` on."""


class Stored(Distances):
    """A square matrix in memory."""

    def __init__(self, square: Floats) -> None:
        self._square = square

    def __len__(self) -> int:
        return len(self._square)

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return np.asarray(self._square[np.ix_(rows, columns)])

    def reader(self, columns: Ints) -> Callable[[int], Floats]:
        return lambda item: self._square[item].take(columns, mode="clip")

    def band(self, start: int, stop: int) -> Floats:
        return self._square[start:stop, start:].copy()


class Measured(Distances):
    """Distances measured when asked for. In few dimensions that is quicker than memory."""

    def __init__(self, points: Floats, measure: Measure) -> None:
        self._points, self._measure = points, measure

    def __len__(self) -> int:
        return len(self._points)

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return self._measure(self._points[rows], self._points[columns])

    def reader(self, columns: Ints) -> Callable[[int], Floats]:
        points, others, measure = self._points, self._points[columns], self._measure
        return lambda item: measure(points[item : item + 1], others)[0]

    def band(self, start: int, stop: int) -> Floats:
        return self._measure(self._points[start:stop], self._points[start:])


class Mapped(Distances):
    """Other distances, with a function applied to every cell."""

    def __init__(self, source: Distances, function: np.ufunc) -> None:
        self.source, self.function = source, function

    def __len__(self) -> int:
        return len(self.source)

    def _mapped(self, cells: Floats) -> Floats:
        self.function(cells, out=cells)
        return cells

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return self._mapped(self.source.block(rows, columns))

    def reader(self, columns: Ints) -> Callable[[int], Floats]:
        read = self.source.reader(columns)
        return lambda item: self._mapped(read(item))

    def band(self, start: int, stop: int) -> Floats:
        return self._mapped(self.source.band(start, stop))


def squares(distances: Distances) -> Distances:
    if isinstance(distances, Mapped) and distances.function is np.sqrt:
        return distances.source
    return Mapped(distances, np.square)


def each_band(distances: Distances, use: Callable[[int, Floats], None], tick: Tick) -> None:
    """Give `use` the upper triangle in bands of rows, on several cores."""

    def visit(start: int) -> None:
        tick()
        use(start, distances.band(start, start + _BAND))

    starts = range(0, len(distances), _BAND)
    if len(starts) <= 8:
        for start in starts:
            visit(start)
        return
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        list(pool.map(visit, starts))


def _by_formula(first: Floats, second: Floats) -> Floats:
    return np.asarray(
        np.sqrt(sum((x[:, None] - y) ** 2 for x, y in zip(first.T, second.T, strict=True)))
    )


def _by_scipy(metric: Metric) -> Measure:
    from scipy.spatial.distance import cdist

    options: dict[str, Any] = {"p": metric.p} if metric.kind.takes_p else {}
    measure: Measure = partial(cdist, metric=metric.name, **options)
    if not metric.kind.angular:
        return measure

    def without_noise(first: Floats, second: Floats) -> Floats:
        # 1 − cos θ leaves parallel rows a rounding error away from zero.
        result = measure(first, second)
        result[result < 1e-15] = 0
        return result

    return without_noise


def _measured(points: Floats, metric: Metric) -> Distances:
    if metric.name != "euclidean":
        return Measured(points, _by_scipy(metric))
    # Importing SciPy takes far longer than measuring a classroom's worth of points.
    if len(points) <= 1500 and points.shape[1] <= 8:
        return Measured(points, _by_formula)
    # NumPy takes roots several at a time, SciPy one by one, and Ward's rule needs none.
    return Mapped(Measured(points, _by_scipy(Metric("sqeuclidean"))), np.sqrt)


def is_stored(data: Dataset, metric: Metric) -> bool:
    """Whether `initial_distances` allocates a square matrix."""
    cheap = metric.kind.cheap and data.values.shape[1] <= 8
    return data.kind == "points" and (len(data) <= 1500 or not cheap)


def initial_distances(data: Dataset, metric: Metric, tick: Tick = lambda: None) -> Distances:
    if data.kind == "distances":
        given = data.values
        check_range(given.max(), given.min(where=given > 0, initial=np.inf))
        return Stored(given)
    points = prepared(data.values, metric)
    if metric.kind.whitens:
        scores = standardized(points)
        weights = whitening(scores)
        distances = initial_distances(replace(data, values=scores @ weights), Metric(), tick)
        distances.whitening = weights / mean_and_deviation(points)[1][:, None]
        return distances
    measured = _measured(points, metric)
    if not is_stored(data, metric):
        return measured
    square = np.empty((len(points), len(points)))

    def keep(start: int, band: Floats) -> None:
        square[start : start + len(band), start:] = band
        square[start:, start : start + len(band)] = band.T

    each_band(measured, keep, tick)
    np.fill_diagonal(square, 0)
    return Stored(square)
