"""Simulated data. NumPy's legacy generator gives the same numbers in every version."""

import numpy as np

from algorithm.arrays import Floats, Ints


def gaussian_groups(groups: int, size: int, variance: float, seed: int) -> tuple[Floats, Ints]:
    """Points in the plane, and the group that each was drawn from."""
    random = np.random.RandomState(seed)
    points = [
        random.multivariate_normal(random.uniform(-20, 20, 2), variance * np.eye(2), size)
        for _ in range(groups)
    ]
    return np.concatenate(points), np.arange(groups).repeat(size)


def geese() -> tuple[Floats, Ints]:
    """x, depth and height in metres, and each bird's skein, in no telling order."""
    random = np.random.RandomState(4)
    birds, skeins = [], []
    # Each leader's place, the heading in degrees, and the birds in the left and right arms.
    flights = [((30, 8, 43), 8, 9, 6), ((17, 9, 48), -4, 4, 5), ((34, 30, 46), 14, 5, 8)]
    flights.append(((6, 33, 42), 0, 4, 3))
    for skein, (leader, heading, left, right) in enumerate(flights):
        for rank in range(-left, right + 1):
            angle = np.radians(heading + np.sign(rank) * 32)
            behind = 2.4 * abs(rank) * np.array([np.cos(angle), np.sin(angle), 0])
            birds.append(leader - behind + random.normal(0, 0.15, 3))
            skeins.append(skein)
    order = random.permutation(len(birds))
    return np.array(birds).round(1)[order], np.array(skeins)[order]
