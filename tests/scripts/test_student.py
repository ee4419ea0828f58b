"""The simulated students are held to SciPy and to sums done by hand, never to the marker."""

import random

import pytest
from scipy.cluster.hierarchy import linkage

from scripts.student import Student
from scripts.student_data import Homework
from scripts.student_habits import Habits, Mistake, Precision
from scripts.student_routes import METHODS, routes_of, scales_of
from scripts.student_scripts import Script


@pytest.mark.parametrize("method", METHODS)
def test_without_rounding_every_route_and_scale_gives_scipys_heights(method):
    rng = random.Random(method)
    for _ in range(10):
        points = [[rng.uniform(0, 100) for _ in "xyz"] for _ in range(rng.randint(4, 8))]
        d = linkage(points, method)[:, 2]
        expected = {"distance": d, "half": d / 2, "squared": d**2, "sse": d**2 / 2}
        expected["cumulative"] = expected["sse"].cumsum()
        for scale in scales_of(method):
            for route in routes_of(method, True):
                habits = Habits(scale, route, Precision(9), Precision(9))
                rows = Student(Homework("", method, scale, points, True), habits).rows()
                heights = [float(row.number) for row in rows if row.action == "merge"]
                assert heights == pytest.approx(expected[scale], rel=1e-8)


@pytest.mark.parametrize(
    ("route", "scratch", "mistake", "expected"),
    [
        ("formula", (), "", "433.3"),  # (2 × 500 + 2 × 200 − 100) / 3
        ("formula", (("coefficients", 2),), "", "436.0"),  # 0.67 × 700 − 0.33 × 100
        ("formula", (), "wrong-sign", "500.0"),
        ("centroids", (), "no-size-factor", "650.0"),  # 25² + 5²
        ("sums", (), "not-subtracted", "533.3"),
    ],
)
def test_wards_first_update(route, scratch, mistake, expected):
    homework = Homework("", "ward", "sse", [(0, 0), (30, 10), (20, 0)], True)
    habits = Habits("sse", route, Precision(1), Precision(1), scratch=scratch)
    assert list(Student(homework, habits, Mistake(mistake)).rows())[1].typed == expected


def test_a_mean_of_rounded_first_distances_can_be_typed_as_a_sum():
    homework = Homework("", "average", "distance", [(8, 7), (8, 8), (3, 2)], True)
    habits = Habits(
        "distance", "formula", Precision(1), Precision(2), "everything", types_sums=True
    )
    row = list(Student(homework, habits).rows())[1]
    assert (row.number, row.typed) == ("7.45", "(7.1+7.8)/2")


def test_a_maximum_that_could_be_a_mean_rounded_to_a_whole_number_is_not_excused():
    matrix = [[0, 1, 4], [1, 0, 5], [4, 5, 0]]
    homework = Homework("whole-number matrix", "average", "distance", matrix, False)
    habits = Habits("distance", "formula", Precision(1), Precision(1), drops_zeros=True)
    mistake = Mistake("other-method", "complete")
    wrong = Script(homework, habits, list(Student(homework, habits, mistake).rows()), True, mistake)
    assert wrong.rows[1].typed == "5"
    assert not wrong.looks_honest()
    assert not wrong.explained_by("unweighted")
    assert Script(homework, habits, list(Student(homework, habits).rows())).looks_honest()
