from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist

from algorithm.dataset import Preparation
from algorithm.measurements import Metric
from app.practice import feedback
from tests.app.practice.scripts import marked, matrix, names, verdicts
from tests.making import dataset

BODIES = np.array([[172, 4], [158, 9], [181, 3], [166, 7], [160, 8.5]])
COUNTS = np.array([[1, 2, 0, 1], [3, 1, 1, 0], [0, 2, 3, 1], [1, 1, 1, 4], [2, 0, 1, 2.0]])
TRAITS = np.array([[1, 1, 0, 0, 0, 1], [1, 0, 0, 0, 0, 1], [0, 0, 1, 1, 0, 1], [0, 1, 1, 0, 0, 0]])


def first_matrix(values, distances, decimals=2, **metric):
    data = dataset(values, "ABCDE"[: len(values)])
    cells = zip(combinations(data.labels, 2), distances, strict=True)
    work = "; ".join(f"{a}:{b} {value:.{decimals}f}" for (a, b), value in cells)
    return marked("average", work, data=data, metric=Metric(**metric))


def z_scores(places, ddof=1):
    mean, deviation = BODIES.mean(axis=0), BODIES.std(axis=0, ddof=ddof)
    return ((BODIES - mean.round(places)) / deviation.round(places)).round(2)


@pytest.mark.parametrize("places", [1, 2])
@pytest.mark.parametrize("name", ["euclidean", "cityblock"])
def test_means_and_deviations_may_be_rounded(places, name):
    report = first_matrix(BODIES, pdist(z_scores(places), name), 3, name=name, standardize=True)
    assert set(verdicts(report).split()) == {"right"}


def test_lengths_may_be_rounded_to_three_digits_but_not_to_two():
    def report(places):
        units = COUNTS / np.linalg.norm(COUNTS, axis=1, keepdims=True).round(places)
        return first_matrix(COUNTS, pdist(units, lambda u, v: 1 - u @ v), 3, name="cosine")

    assert set(verdicts(report(2)).split()) == {"right"}
    assert report(1).wrong


@pytest.mark.parametrize(
    ("values", "distances", "metric", "way", "words"),
    [
        (BODIES, pdist(z_scores(2, ddof=0)), {"standardize": True}, "by-n", "divide by n − 1"),
        (COUNTS, pdist(COUNTS, "correlation"), {"name": "cosine"}, "correlation", "Correlation"),
        (COUNTS, 1 - pdist(COUNTS, "cosine"), {"name": "cosine"}, "similarity", "similarities"),
        (TRAITS, pdist(TRAITS, "hamming"), {"name": "jaccard"}, "hamming", "Hamming"),
    ],
)
def test_a_wrong_way_to_measure_is_named(values, distances, metric, way, words):
    report = first_matrix(values, distances, **metric)
    wrong = [report.marks[index] for index in report.wrong]
    assert len(wrong) > 3
    assert all(f"other-metric:{way}" in names(each) for each in wrong)
    assert words in feedback.explanation(wrong[0], report.replay)


def test_work_that_stays_in_similarities_is_told_so():
    distances = [20, 55, 90, 45, 70, 35]
    data = replace(matrix(*distances), preparation=Preparation(similarity=100))
    heights = 100 - linkage(distances, "average")[:, 2]
    report = marked("average", "A B {}; C D {}; AB CD {}".format(*heights), data=data)
    assert all("other-metric:similarity" in names(each) for each in report.marks)


def test_a_method_that_the_metric_rules_out_is_never_blamed():
    # A is 30 and 32 from C and E, which are 22 apart. The row is what the median rule gives.
    data = dataset([[0, 0], [500, 0], [30, 0], [0, 900], [20, 12]], "ABCDE")
    work = f"C E 22; CE:A {np.sqrt((30**2 + 32**2) / 2 - 22**2 / 4):.3f}"
    report = marked("single", work, data=data, metric=Metric("cityblock"))
    assert (report.wrong, names(report.marks[1])) == ([1], set())
