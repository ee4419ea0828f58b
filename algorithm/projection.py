"""Coordinates for drawing data that has no natural place in a plane."""

import numpy as np

from algorithm.arrays import Floats
from algorithm.distances import Tick


def _upright(coordinates: Floats) -> Floats:
    """An axis has no sign of its own; fix one, so that every machine draws the same picture."""
    magnitude = np.abs(coordinates)
    leading = (magnitude >= 0.5 * magnitude.max(axis=0)).argmax(axis=0)
    return np.where(coordinates[leading, [0, 1]] < 0, -coordinates, coordinates)


def _leading(gram: Floats) -> tuple[Floats, Floats]:
    """The two largest eigenvalues of a Gram matrix, and their vectors."""
    if len(gram) <= 500:
        values, vectors = np.linalg.eigh(gram)
    elif unit := gram.trace():
        from scipy.sparse.linalg import eigsh

        start = np.random.default_rng(0).standard_normal(len(gram))
        values, vectors = eigsh(gram / unit, 2, which="LA", v0=start, ncv=40, tol=1e-10)
        values = values * unit
    else:
        values, vectors = np.zeros(2), np.eye(len(gram), 2)
    # An axis with nothing but rounding noise on it is drawn flat.
    return np.where(values > 1e-12 * values[-1], values, 0)[:-3:-1], vectors[:, :-3:-1]


def principal_components(points: Floats) -> tuple[Floats, Floats]:
    """The first two components, and the share of the variance that each holds."""
    centred = points - points.mean(axis=0)
    # The items' and the measurements' Gram matrices give the same components; take the smaller.
    wide = len(points) < points.shape[1]
    # Unlike @, dot lets other threads run meanwhile.
    gram = np.dot(centred, centred.T) if wide else np.dot(centred.T, centred)
    variances, vectors = _leading(gram)
    coordinates = vectors * np.sqrt(variances) if wide else centred @ vectors
    return _upright(coordinates), variances / (gram.trace() or 1)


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
    values, vectors = _leading(basis.T @ gram_times(basis))
    return _upright(basis @ vectors * np.sqrt(values) * unit)
