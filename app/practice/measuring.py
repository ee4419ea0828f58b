"""The first matrix as a student has it, who rounds while measuring or measures something else."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithm.arrays import Floats
from algorithm.dataset import Dataset
from algorithm.distances import initial_distances
from algorithm.measurements import Metric, Unmeasurable, mean_and_deviation
from app.practice.ranges import UNROUNDED, Rounding

UNSTANDARDIZED, BY_N, SIMILARITY = "unstandardized", "by-n", "similarity"
"""Wrong ways to measure that are not another metric's name."""

_USUAL_METRICS = ("euclidean", "sqeuclidean", "cityblock", "chebyshev")
_CONFUSED = ({"cosine", "correlation"}, {"hamming", "jaccard"})


class Measuring(NamedTuple):
    """What is rounded on the way from the data to a first distance."""

    means: Rounding = UNROUNDED
    divisors: Rounding = UNROUNDED
    """Standard deviations, and the lengths of rows under a cosine."""
    scores: Rounding = UNROUNDED


EXACTLY = Measuring()


def full_similarity(data: Dataset, metric: Metric) -> float | None:
    """The number from which a similarity is taken to give the distance, if there is one."""
    if data.kind == "distances":
        return data.preparation.similarity
    return 1.0 if any(metric.name in pair for pair in _CONFUSED) else None


def wrong_ways(data: Dataset, metric: Metric) -> list[str]:
    ways = [SIMILARITY] * (full_similarity(data, metric) is not None)
    if data.kind == "points":
        ways += _USUAL_METRICS
        ways += [name for pair in _CONFUSED if metric.name in pair for name in sorted(pair)]
        ways += [UNSTANDARDIZED, BY_N] * metric.standardize
    return [way for way in ways if way != metric.name]


def divisor_magnitude(data: Dataset, metric: Metric) -> int | None:
    """The power of ten of the smallest number that measuring divides by. None if it has none."""
    if data.kind == "distances" or not (metric.standardize or metric.kind.angular):
        return None
    rows = data.values
    if metric.standardize:
        divisors = mean_and_deviation(rows)[1]
    else:
        centres = rows.mean(axis=1, keepdims=True) * metric.kind.centres_rows
        divisors = np.linalg.norm(rows - centres, axis=1)
    return math.floor(math.log10(min(divisors[divisors > 0], default=1)))


def _rounded(values: Floats, rounding: Rounding) -> Floats:
    if rounding == UNROUNDED:
        return values
    half_up = rounding._replace(rule="half up")
    return np.reshape([half_up((each, each))[0] for each in values.ravel().tolist()], values.shape)


def _z_scores(points: Floats, measuring: Measuring, by_n: bool) -> Floats:
    mean, deviation = mean_and_deviation(points)
    deviation = _rounded(deviation * math.sqrt(1 - by_n / len(points)), measuring.divisors)
    scores = (points - _rounded(mean, measuring.means)) / np.where(deviation > 0, deviation, np.inf)
    return _rounded(scores, measuring.scores)


def _one_less_cosines(points: Floats, metric: Metric, measuring: Measuring) -> Floats:
    if metric.kind.centres_rows:
        points = points - _rounded(points.mean(axis=1, keepdims=True), measuring.means)
    lengths = _rounded(np.linalg.norm(points, axis=1), measuring.divisors)
    with np.errstate(all="ignore"):
        return np.asarray(np.maximum(1 - points @ points.T / np.outer(lengths, lengths), 0))


def measured(
    data: Dataset, metric: Metric, way: str, measuring: Measuring = EXACTLY
) -> tuple[Floats, Floats] | None:
    """The distances, and the points that they are between. `way` is a wrong one, or empty."""
    top, points, items = full_similarity(data, metric), data.values, np.arange(len(data))
    if data.kind == "points" and metric.standardize and way != UNSTANDARDIZED:
        points = _z_scores(points, measuring, way == BY_N)
    metric = Metric(metric.name if way in ("", UNSTANDARDIZED, BY_N, SIMILARITY) else way, metric.p)
    try:
        distances = initial_distances(replace(data, values=points), metric).block(items, items)
    except Unmeasurable:
        return None
    if metric.kind.angular and measuring.divisors != UNROUNDED:
        distances = _one_less_cosines(points, metric, measuring)
    return top - distances if top is not None and way == SIMILARITY else distances, points
