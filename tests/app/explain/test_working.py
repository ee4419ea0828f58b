from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from algorithm.dataset import Preparation
from algorithm.expression import Number, evaluator
from algorithm.measurements import Metric
from algorithm.methods import METHODS
from algorithm.metrics import METRICS, MetricKind, absolute, summed, u, v
from algorithm.scales import SCALES, Scale
from app.explain.arithmetic import distance_working
from app.explain.definition import derive
from app.explain.explanation import working
from app.explain.notation import as_text
from app.explain.working import height_working, update_of
from app.handouts.code_snippets import r_call
from app.lesson.numbers import Numbers
from app.lesson.terms import scale_name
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


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("metric", METRICS)
def test_the_working_of_many_measurements_is_short_and_adds_up(metric, standardize):
    shape = (40, 30) if METRICS[metric].whitens else (4, 50_000)
    points = np.random.default_rng(6).integers(-2, 4, shape)
    points[:2, 0] = points[:2, 5] = 0
    result = replay(points, "single", metric=Metric(metric, 3, standardize), decimals=5)
    shown = distance_working(result, 0, 1)
    assert_honest(shown.lines[-1], result.cell(0, 1), 1e-5)
    assert max(map(len, texts(shown))) < 220


def test_centroids_of_many_measurements():
    result = replay(np.random.default_rng(6).normal(size=(4, 50_000)), "centroid", decimals=4)
    k = int(result.others(0)[0])
    shown = derive(result, k, 4).working
    assert_honest(shown.lines[-1], result.cell(k, 4), 1e-4)
    assert [text.count("…") for text in texts(shown)] == [2, 0, 1]


@pytest.mark.parametrize(
    ("preparation", "distance", "scale", "text"),
    [
        (Preparation(), 31.6, "distance", "= 31.6"),
        (Preparation(), 3, "sse", "= 3² / 2 = 4.5"),
        (Preparation(similarity=100), 100 - 68.4, "distance", "= 100 − 68.4 = 31.6"),
        (Preparation(similarity=100), 100 - 0.001, "distance", "= 100 − 0.001 ≈ 100.0"),
        (Preparation(similarity=1), 1.5, "squared", "= (1 − (−0.5))² ≈ 2.3"),
        (Preparation(squared=True), 1000**0.5, "distance", "= √(1000) ≈ 31.6"),
        (Preparation(squared=True), 1000**0.5, "squared", "= 1000"),
        (Preparation(squared=True), 1000**0.5, "sse", "= 1000 / 2 = 500.0"),
    ],
)
def test_a_given_distance_says_what_was_done_to_it(preparation, distance, scale, text):
    data = replace(dataset(squareform([distance]), kind="distances"), preparation=preparation)
    result = replay(data, scale=scale, decimals=1)
    assert texts(distance_working(result, 0, 1)) == [f"{result.letter}(1, 2) {text}"]


def test_a_new_metric_and_a_new_scale_take_one_entry_each(monkeypatch):
    formula = summed(absolute(u - v)) / summed(absolute(u + v))
    kind = MetricKind("braycurtis", "Bray–Curtis", formula, "vegdist(x)")
    monkeypatch.setitem(METRICS, "braycurtis", kind)
    monkeypatch.setitem(SCALES, "quarter", Scale("quarter", "Quarter", "", "", height_factor=0.25))
    result = replay([(1, 3), (2, 4)], "single", metric=Metric("braycurtis"), scale="quarter")
    shown = distance_working(result, 0, 1)
    assert shown.title == "Bray–Curtis distance"
    assert texts(shown)[-1] == "= (|1 − 2| + |3 − 4|) / (|1 + 2| + |3 + 4|) = 0.200"
    assert texts(height_working(result, 0))[0].endswith("0.200 / 4 = 0.050")
    assert scale_name("quarter") == "Quarter"
    assert r_call(result).endswith('(vegdist(x), "single")\ntree$height <- tree$height / 4\n')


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
                deltas = [line.parts[-1].value for line in lines if as_text(line)[0] == "Δ"]
                assert deltas[0] == pytest.approx(deltas[1], abs=2e-6)
                sums = [line for line in lines if as_text(line).startswith("SS")]
                assert len(sums) == 2 + (k >= 9)
                members = POINTS[np.append(result.tree.members(k), result.tree.members(9 + merge))]
                assert_honest(sums[-1], len(members) * members.var(axis=0).sum(), 2e-6)


def test_wards_definition_shows_the_centroids_and_the_deviations():
    assert texts(derive(replay(students().data), 0, 5).working)[:3] == [
        "c_A = (70, 90), c_CE = (45, 95), c_A∪CE ≈ (53.33, 93.33)",
        "SS(CE) = (5² + (−5)²) + ((−5)² + 5²) = 100.0",
        "SS(A∪CE) ≈ (16.67² + (−3.333)²) + ((−3.333)² + (−3.333)²) + ((−13.33)² + 6.667²) ≈ 533.3",
    ]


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
