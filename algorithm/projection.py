"""Coordinates for drawing data that has no natural place in a plane."""

import numpy as np

from algorithm.arrays import Floats
from algorithm.distances import Tick


def _upright(coordinates: Floats) -> Floats:
    """An axis has no sign of its own; fix one, so that every machine draws the same picture."""
    magnitude = np.abs(coordinates)
    leading = (magnitude >= 0.5 * magnitude.max(axis=0)).argmax(axis=0)
    return np.where(coordinates[leading, [0, 1]] < 0, -coordinates, coordinates)


def principal_components(points: Floats) -> tuple[Floats, Floats]:
    """The first two components, and the share of the variance that each holds."""
    centred = points - points.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    shares = variances[:-3:-1].clip(0) / (variances.sum() or 1)
    return _upright(centred @ axes[:, :-3:-1]), shares


def classical_mds(distances: Floats, tick: Tick = lambda: None) -> Floats:
    """Points in a plane whose distances come closest to the given ones (Torgerson's method)."""
    items, unit = len(distances), distances.max() or 1.0

    def gram_times(vectors: Floats) -> Floats:
        tick()
        centred = vectors - vectors.mean(axis=0)
        bands = np.array_split(distances, items // 32 + 1)
        product = np.concatenate([np.square(band / unit) @ centred for band in bands])
        return np.asarray((product.mean(axis=0) - product) / 2)

    basis = np.eye(items) if items <= 100 else np.empty((items, 0))
    if items > 100:
        # A block Krylov basis finds the leading axes in a few passes, with no second matrix.
        block = np.random.default_rng(0).standard_normal((items, 10))
        for _ in range(6):
            basis = np.linalg.qr(np.hstack([basis, gram_times(block)]))[0]
            block = basis[:, -10:]
    values, vectors = np.linalg.eigh(basis.T @ gram_times(basis))
    values = np.where(values > 1e-12 * values[-1], values, 0)
    return _upright(basis @ vectors[:, :-3:-1] * np.sqrt(values[:-3:-1]) * unit)
