"""Simulated data of every kind that the benchmark uses."""

import numpy as np

from algorithm.dataset import Dataset


def points(kind, items, dimensions=2, seed=0):
    draw = np.random.default_rng(seed)
    random = draw.random((items, dimensions))
    if kind == "clustered":
        return draw.normal(0, 4, (12, dimensions))[draw.integers(12, size=items)] + random
    if kind == "sorted":
        return random[random[:, 0].argsort()]
    if kind == "chain":
        return np.arange(items)[:, None] ** 1.5 * np.ones(dimensions)
    if kind == "survey":
        return np.ceil(5 * random)
    return np.ones_like(random) if kind == "identical" else random


def dataset(values, kind="points"):
    columns = tuple(f"v{c}" for c in range(values.shape[1])) if kind == "points" else ()
    return Dataset(tuple(f"p{item}" for item in range(len(values))), values, kind, columns)


def write_csv(path, values):
    header = ",".join(f"v{c}" for c in range(values.shape[1]))
    np.savetxt(path, values, fmt="%.6f", delimiter=",", header=header, comments="")
    return str(path)
