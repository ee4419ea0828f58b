"""Squared Euclidean distances in many dimensions, as ‖u‖² + ‖v‖² − 2 u·v.

A product of matrices is many times quicker than taking every difference. But the subtraction loses
digits where a distance is small beside the two norms, so such cells are measured directly.
"""

import numpy as np

from algorithm.arrays import Floats

# A cell that is at least this share of the two squared norms keeps about 14 digits.
_SAFE = 0.01


class Gram:
    def __init__(self, points: Floats) -> None:
        # The centre is made of values from the data, so whole numbers stay whole and exact.
        sample = np.sort(points[:: len(points) // 16 + 1], axis=0)
        self._points, self._centred = points, points - sample[len(sample) // 2]
        self._norms = np.einsum("ij,ij->i", self._centred, self._centred)

    def band(self, start: int, stop: int) -> Floats:
        """These rows, from column `start` on."""
        cells: Floats = (-2 * self._centred[start:stop]) @ self._centred[start:].T
        norms = self._norms[start:stop, None] + self._norms[start:]
        cells += norms
        norms *= _SAFE
        rows, columns = np.divmod(np.flatnonzero(cells < norms), cells.shape[1])
        points = self._points[start:]
        if len(rows) > max(cells.size // 4, len(cells)):
            from scipy.spatial.distance import cdist

            return cdist(points[: len(cells)], points, "sqeuclidean")
        step = 30_000 // points.shape[1] + 1
        for at in range(0, len(rows), step):
            i, j = rows[at : at + step], columns[at : at + step]
            gaps = points[i]
            gaps -= points[j]
            cells[i, j] = np.einsum("ij,ij->i", gaps, gaps)
        return cells
