from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from algorithm.expression import Number, evaluator
from algorithm.measurements import METRICS, Metric
from algorithm.methods import METHODS
from algorithm.scales import SCALES
from app.explain.arithmetic import distance_working
from app.explain.definition import derive
from app.explain.explanation import working
from app.explain.notation import as_text
from app.explain.working import update_of
from app.lesson.numbers import Numbers
from tests.making import dataset, moment, replay, students

POINTS = np.random.default_rng(4).integers(-9, 30, (9, 3))
PAIRINGS = [(m, s) for m in METHODS for s in SCALES if SCALES[s].suits(METHODS[m])]


def texts(shown):
    return [as_text(line) for line in shown.lines]


def assert_honest(line, expected, close):
    """The numbers shown give the result shown, and = is written only where that is exact."""
    *_, operands, relation, result = line.parts
    assert isinstance(result, Number)
    assert result.value == pytest.approx(expected, abs=close)
    value = evaluator(operands)({})
    assert value == pytest.approx(expected, rel=2e-3, abs=2e-3)
    assert (relation == "=") == (value == pytest.approx(result.value, rel=1e-12))


def test_a_distance_opens_to_its_arithmetic():
    assert texts(distance_working(replay(students().data), 0, 2)) == [
        "d(A, C) = √((Maths_A − Maths_C)² + (Japanese_A − Japanese_C)²)",
        "= √((70 − 50)² + (90 − 90)²) = 20.0",
    ]


@pytest.mark.parametrize(
    ("settings", "numbers"),
    [
        ({"method": "single"}, "≈ min(20.0, 31.6) = 20.0"),
        ({"method": "average"}, "≈ (1 × 20.0 + 1 × 31.6) / (1 + 1) = 25.8"),
        ({}, "≈ √(((1 + 1) × 20.0² + (1 + 1) × 31.6² − 1 × 14.1²) / (1 + 1 + 1)) ≈ 29.4"),
        (
            {"scale": "sse"},
            "= ((1 + 1) × 200.0 + (1 + 1) × 500.0 − 1 × 100.0) / (1 + 1 + 1) ≈ 433.3",
        ),
    ],
)
def test_the_flagship_update(settings, numbers):
    assert texts(working(moment(students(**settings), "update")))[-1] == numbers


def test_one_glance_relates_wards_scales():
    assert texts(working(moment(students(), "update"), "scales")) == [
        "d(A, CE) ≈ 29.4",
        "d² ≈ 866.7",
        "Δ = d² / 2 ≈ 866.7 / 2 ≈ 433.3",
    ]


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("metric", METRICS)
def test_each_metrics_arithmetic_gives_the_cell(metric, standardize):
    result = replay(POINTS, "single", metric=Metric(metric, 3, standardize), decimals=5)
    for pair in combinations(range(5), 2):
        assert_honest(distance_working(result, *pair).lines[-1], result.cell(*pair), 1e-5)


@pytest.mark.parametrize(("method", "scale"), PAIRINGS)
def test_each_update_gives_the_cell(method, scale):
    result = replay(POINTS, method, scale=scale, decimals=4)
    for merge in range(7):
        for k in result.others(merge).tolist():
            line = update_of(result, k, 9 + merge).working("").lines[-1]
            assert_honest(line, result.cell(k, 9 + merge), 1e-4)


@pytest.mark.parametrize("given", [False, True])
@pytest.mark.parametrize(("method", "scale"), PAIRINGS)
def test_the_definition_gives_the_same_number_from_the_members(method, scale, given):
    data = dataset(squareform(pdist(POINTS)), kind="distances") if given else dataset(POINTS)
    result = replay(data, method, scale=scale, decimals=6)
    for merge in range(7):
        for k in result.others(merge).tolist():
            lines = derive(result, k, 9 + merge).working.lines
            assert lines[-1].parts[-1].value == pytest.approx(result.cell(k, 9 + merge), abs=2e-6)
            if method == "ward":
                assert lines[0].parts[-1].value == pytest.approx(lines[1].parts[-1].value, abs=2e-6)


def test_long_sums_and_long_names_are_shortened():
    labels = [f"A rather long name {n}" for n in range(3)]
    result = replay(dataset(np.arange(90).reshape(3, 30) ** 2, labels))
    assert texts(distance_working(result, 0, 1))[-1].count("²") == 3
    shown = update_of(result, 2, 3).working("")
    assert texts(shown)[0].startswith("d(k, ab) =")
    assert labels[2] in [span.text for span in shown.caption]


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (2.675, 2, "2.68"),
        (0.5, 0, "1"),
        (0.25, 1, "0.3"),
        (-0.01, 1, "0.0"),
        (-3, 1, "−3.0"),
        (3e40, 1, "3.000e40"),
    ],
)
def test_rounding_is_half_up(value, decimals, text):
    assert Numbers(decimals).text(value) == text


def test_decimals_tell_distances_apart():
    assert {replay(students().data, method).numbers.decimals for method in METHODS} == {1}
    close = replay([0, 10.01, 20.04], "single")
    assert [close.numbers.text(height) for height in close.heights] == ["10.01", "10.03"]
    assert replay([0, 1e-30, 3e-30], "single").number(0, 1).text == "1.000e−30"
