"""A cluster's sum of squares, written out as a student would."""

from itertools import combinations, islice

import numpy as np

from algorithm.arrays import Ints
from algorithm.expression import Expression, Number, Omitted, total
from algorithm.metrics import summed, u
from app.explain.columns import Row, with_rows, written_columns
from app.explain.working import MOST_TERMS, Parts, equals, unrounded
from app.lesson.replay import Replay

_MOST_SQUARES = 10


def from_deviations(replay: Replay, members: Ints, value: float, result: Number) -> Parts:
    """Each member's squared deviations from the centroid; of many members, only the first."""
    points = replay.space.points[members]
    columns = len(written_columns(points.shape[1]))
    whole = len(members) <= MOST_TERMS and len(members) * columns <= _MOST_SQUARES
    deviations = points[: len(members) if whole else max(1, 4 // columns)] - points.mean(axis=0)
    # A member at the centroid is off by exactly nothing, whatever the floats say.
    deviations[np.abs(deviations) <= 1e-13 * np.abs(points).max(axis=0)] = 0
    rows = [Row(member) for member in deviations]
    terms = [with_rows(summed(u**2), u=row) for row in rows]
    if len(rows) < len(members):
        terms.append(Omitted(value - float((deviations**2).sum())))
    return equals(total(terms), all(row.exact for row in rows), result)


def from_distances(replay: Replay, members: Ints, value: float, result: Number) -> Parts:
    """Without coordinates: the squared distances within the cluster, over its size."""
    whole = len(members) <= 3
    pairs = islice(combinations(members.tolist(), 2), 3 if whole else 2)
    distances = [replay.history.distance(*pair) for pair in pairs]
    terms: list[Expression] = [replay.numbers.number(d) ** 2 for d in distances]
    if not whole:
        terms.append(Omitted(value * len(members) - sum(d * d for d in distances)))
    return equals(total(terms) / len(members), unrounded(replay.numbers, distances), result)
