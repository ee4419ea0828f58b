"""Clustering done slowly and obviously: a dictionary of cells, searched in full at every merge."""

from itertools import combinations
from math import sqrt


def updated(method, ka, kb, ab, k, a, b):
    if method == "single":
        return min(ka, kb)
    if method == "complete":
        return max(ka, kb)
    if method == "average":
        return (a * ka + b * kb) / (a + b)
    if method == "weighted":
        return (ka + kb) / 2
    if method == "ward":
        return sqrt(((k + a) * ka**2 + (k + b) * kb**2 - k * ab**2) / (k + a + b))
    if method == "centroid":
        return sqrt((a * ka**2 + b * kb**2) / (a + b) - a * b * ab**2 / (a + b) ** 2)
    return sqrt((ka**2 + kb**2) / 2 - ab**2 / 4)


def cluster(square, method, choose=lambda merge, count: 0):
    """Each merge as (pair, height, tied pairs, new row, choice)."""
    items = len(square)
    live, size = list(range(items)), dict.fromkeys(range(items), 1)
    d = {(i, j): float(square[i][j]) for i in live for j in live}
    merges = []
    for new in range(items, 2 * items - 1):
        pairs = list(combinations(live, 2))
        smallest = min(d[pair] for pair in pairs)
        tied = [pair for pair in pairs if d[pair] <= smallest * (1 + 1e-10)]
        choice = choose(new - items, len(tied))
        a, b = tied[choice]
        row = {
            k: updated(method, d[k, a], d[k, b], d[a, b], size[k], size[a], size[b])
            for k in live
            if k not in (a, b)
        }
        for k, value in row.items():
            d[k, new] = d[new, k] = value
        size[new] = size[a] + size[b]
        live = [new if k == a else k for k in live if k != b]
        merges.append(((a, b), d[a, b], tied, row, choice))
    return merges
