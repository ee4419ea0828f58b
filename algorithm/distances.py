"""The distances between the items, before any merge."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from time import perf_counter
from typing import Any, Protocol

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.by_columns import Columns, by_formula, summed_squares
from algorithm.dataset import Dataset
from algorithm.gram import Gram
from algorithm.measurements import (
    Metric,
    check_distances,
    mean_and_deviation,
    prepared,
    standardized,
    whitening,
)

Measure = Callable[[Floats, Floats], Floats]
Bands = Callable[[int, int], Floats]
"""As `Distances.band`."""
Tick = Callable[[], None]
"""Called now and then during long work. It may raise to stop the work."""

# With few measurements a cheap metric is quicker to apply again than to store, unless the items
# are few too.
_FEW_COLUMNS = 8
_FEW_ITEMS = 200
# From so many items × items × measurements, the Gram matrix saves more than a few milliseconds,
_WORTH_GRAM = 20_000_000
# and from so many, SciPy saves about as much time as importing it takes.
_WORTH_SCIPY = 300_000_000
# Work that has taken this many seconds goes on with more threads.
_WORTH_THREADS = 0.004
# Below this, 1 − cos θ is rounding noise between parallel rows.
_PARALLEL = 1e-15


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
        return lambda item: self._square[item].take(columns, mode="wrap")

    def band(self, start: int, stop: int) -> Floats:
        return self._square[start:stop, start:].copy()


class ByRows(Distances):
    """Distances measured when asked for, from whole rows."""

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


class ByColumns(Distances):
    """Distances measured when asked for, a column at a time."""

    def __init__(self, points: Floats, measure: Callable[[Columns, Columns], Floats]) -> None:
        self._points, self._columns, self._measure = points, points.T.copy(), measure

    def __len__(self) -> int:
        return len(self._points)

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return self._measure(self._columns[:, rows, None], self._columns.take(columns, axis=1))

    def reader(self, columns: Ints) -> Callable[[int], Floats]:
        others = list(self._columns.take(columns, axis=1))
        return lambda item: self._measure(self._points[item].tolist(), others)

    def band(self, start: int, stop: int) -> Floats:
        return self._measure(self._columns[:, start:stop, None], self._columns[:, start:])


class Mapped(Distances):
    """Other distances, with a rising function applied to every cell."""

    function: np.ufunc

    def __init__(self, source: Distances) -> None:
        self.source = source

    def __len__(self) -> int:
        return len(self.source)

    def mapped(self, cells: Floats) -> Floats:
        self.function(cells, cells)
        return cells

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return self.mapped(self.source.block(rows, columns))

    def reader(self, columns: Ints) -> Callable[[int], Floats]:
        read = self.source.reader(columns)
        return lambda item: self.mapped(read(item))

    def band(self, start: int, stop: int) -> Floats:
        return self.mapped(self.source.band(start, stop))


class Roots(Mapped):
    function = np.sqrt


class Squares(Mapped):
    function = np.square


def squares(distances: Distances) -> Distances:
    return distances.source if isinstance(distances, Roots) else Squares(distances)


def _in_bands(items: int, height: int, visit: Callable[[int, int], None], tick: Tick) -> None:
    """Call `visit` with the start and the stop of each band of rows; if slow, on several cores."""
    if items > _FEW_ITEMS:
        # glibc would hand each band's memory back to the system and fault it in again, which
        # trebles the time. Once it has freed a block this large, it keeps smaller ones for reuse.
        np.empty(4_000_000)
    starts, begun = iter(range(0, items, height)), perf_counter()

    def work(patience: float = inf) -> bool:
        """Take bands until none is left, or patience runs out."""
        for start in starts:
            tick()
            visit(start, min(start + height, items))
            if perf_counter() - begun > patience and start + height < items:
                return False
        return True

    if not work(_WORTH_THREADS):
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor() as pool:
            for share in [pool.submit(work) for _core in range(min(4, os.cpu_count() or 1))]:
                share.result()


def nearest_later(distances: Distances, tick: Tick) -> Floats:
    """Each item's distance to the nearest of the items after it."""
    if isinstance(distances, Mapped):
        return distances.mapped(nearest_later(distances.source, tick))
    items, nearest = len(distances), np.empty(len(distances))
    # Bands this low stay in the cache.
    height = min(items, 120_000 // items + 1)
    earlier = np.where(np.tri(height), np.inf, 0)

    def visit(start: int, stop: int) -> None:
        band = distances.band(start, stop)
        band[:, : len(band)] += earlier[: len(band), : len(band)]
        band.min(axis=1, out=nearest[start:stop])

    _in_bands(items, height, visit, tick)
    return nearest


def square_of(bands: Bands, items: int, tick: Tick) -> Floats:
    square = np.empty((items, items))
    later = ~np.tri(64, dtype=bool)

    def keep(start: int, stop: int) -> None:
        band, size = bands(start, stop), stop - start
        # Rounding may differ between a cell and its mirror image, so only one of them is used.
        corner = np.where(later[:size, :size], band[:, :size], 0)
        np.add(corner, corner.T, out=band[:, :size])
        square[start:stop, start:] = band
        square[start:, start:stop] = band.T

    _in_bands(items, len(later), keep, tick)
    return square


def _by_scipy(points: Floats, metric: Metric) -> Distances:
    from scipy.spatial.distance import cdist

    options: dict[str, Any] = {"p": metric.p} if metric.kind.takes_p else {}
    return ByRows(points, partial(cdist, metric=metric.name, **options))


def _is_within(points: Floats, work: int) -> bool:
    """Whether going through the columns one by one takes at most this much work."""
    return len(points) * points.size <= work and points.shape[1] <= 1000


def _measured(points: Floats, metric: Metric) -> Distances:
    if metric.name == "euclidean":
        # NumPy takes roots several at a time, SciPy one by one, and most rules need none.
        return Roots(_measured(points, Metric("sqeuclidean")))
    if not (_is_within(points, _WORTH_SCIPY) or (metric.kind.cheap and points.shape[1] <= 4)):
        return _by_scipy(points, metric)
    return ByColumns(points, summed_squares if metric.name == "sqeuclidean" else by_formula(metric))


def _bands(points: Floats, metric: Metric) -> Bands:
    """The quickest way to measure whole bands of rows."""
    wide = points.shape[1] > _FEW_COLUMNS and not _is_within(points, _WORTH_GRAM)
    if metric.kind.angular:
        return _angles(points, metric, wide)
    if wide and metric.name == "sqeuclidean":
        return Gram(points).band
    if wide and metric.name == "euclidean":
        gram = Gram(points)
        return lambda start, stop: np.sqrt(gram.band(start, stop))
    return _measured(points, metric).band


def _angles(points: Floats, metric: Metric, wide: bool) -> Bands:
    """1 − cos θ, which is also half the squared distance between the rows at length 1."""
    if metric.kind.centres_rows:
        points = points - points.mean(axis=1, keepdims=True)
    lengths = np.sqrt(np.einsum("ij,ij->i", points, points))
    chords = _bands(points / lengths[:, None], Metric("sqeuclidean"))
    by_cosine = None if wide else _measured(points, metric)

    def band(start: int, stop: int) -> Floats:
        cells = chords(start, stop) / 2
        if by_cosine is not None:
            # The cosine gives a right angle exactly, but in a small one its noise would break ties.
            np.copyto(cells, by_cosine.band(start, stop), where=cells > 1e-4)
        cells[cells < _PARALLEL] = 0
        return cells

    return band


def is_stored(data: Dataset, metric: Metric) -> bool:
    """Whether `initial_distances` allocates a square matrix."""
    cheap = metric.kind.cheap and data.values.shape[1] <= _FEW_COLUMNS
    return data.kind == "points" and (len(data) <= _FEW_ITEMS or not cheap)


def initial_distances(
    data: Dataset, metric: Metric, tick: Tick = lambda: None, first: int | None = None
) -> Distances:
    """With `first`, only so many items need be measured, though all count in any scaling."""
    if data.kind == "distances":
        check_distances(data.values)
        return Stored(data.values)
    points = prepared(data.values, metric)
    if metric.kind.whitens:
        scores = standardized(points)
        weights = whitening(scores)
        distances = initial_distances(replace(data, values=scores @ weights), Metric(), tick, first)
        distances.whitening = weights / mean_and_deviation(points)[1][:, None]
        return distances
    points = points[:first]
    if not is_stored(data, metric):
        return _measured(points, metric)
    return Stored(square_of(_bands(points, metric), len(points), tick))
