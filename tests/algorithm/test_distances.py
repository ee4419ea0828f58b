import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist, squareform

from algorithm.distances import initial_distances
from algorithm.measurements import Metric
from algorithm.metrics import METRICS
from algorithm.projection import classical_mds, principal_components
from app.errors import InputError
from app.explain.narration import caveats
from tests.making import dataset, replay


def square(points, metric):
    items = np.arange(len(points))
    return initial_distances(dataset(points), metric).block(items, items)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("name", METRICS)
@pytest.mark.parametrize("by_scipy", [False, True])
def test_every_metric_agrees_with_scipy(name, standardize, by_scipy, monkeypatch):
    if by_scipy:
        monkeypatch.setattr("algorithm.distances._WORTH_SCIPY", 0)
    points = np.random.default_rng(5).integers(-2, 4, (150, 7)).astype(float)
    if not METRICS[name].angular:
        points[:2] = 0
    seen = (points - points.mean(axis=0)) / points.std(axis=0, ddof=1) if standardize else points
    expected = squareform(pdist(seen, name, **({"p": 3} if name == "minkowski" else {})))
    result = square(points, Metric(name, 3, standardize))
    np.testing.assert_allclose(result, expected, atol=1e-12)
    assert (result == result.T).all()


@pytest.mark.parametrize("name", [name for name, kind in METRICS.items() if kind.cheap])
@pytest.mark.parametrize("columns", [1, 3])
def test_distances_that_are_not_stored(name, columns):
    points = np.random.default_rng(5).normal(size=(1600, columns))
    distances = initial_distances(dataset(points), Metric(name))
    rows, others, expected = (
        np.arange(5, 9),
        np.arange(0, 1600, 7),
        cdist(points[5:9], points, name),
    )
    np.testing.assert_allclose(distances.block(rows, others), expected[:, others], rtol=1e-14)
    np.testing.assert_allclose(distances.reader(others)(6), expected[1, others], rtol=1e-14)
    np.testing.assert_allclose(distances.band(5, 9), expected[:, 5:], rtol=1e-14)


@pytest.mark.parametrize(("cell", "words"), [(1e141, "too large"), (1e-141, "too small")])
def test_given_distances_out_of_range_are_refused(cell, words):
    given = 1 - np.eye(40)
    given[37, 39] = given[39, 37] = cell
    with pytest.raises(InputError, match=words):
        replay(dataset(given, kind="distances"))


def wide(kind):
    """Enough to be measured by a product of matrices, on several threads."""
    draw, shape = np.random.default_rng(7), (600, 60)
    noise = draw.normal(size=shape)
    return {
        "random": noise,
        "far from zero": noise + 1e9,
        "two tight groups": noise * 1e-7 + draw.normal(size=(2, 60))[draw.integers(2, size=600)],
        "many tight groups": noise * 1e-7 + noise[draw.integers(40, size=600)],
        "one outlier": np.vstack([noise[1:], 1e12 * noise[0]]),
        "repeated": np.round(noise, 1)[draw.integers(200, size=600)],
        "huge": noise * 1e130,
    }[kind]


@pytest.mark.parametrize(
    "kind",
    [
        "random",
        "far from zero",
        "two tight groups",
        "many tight groups",
        "one outlier",
        "repeated",
        "huge",
    ],
)
def test_wide_distances_keep_their_digits(kind):
    result = square(wide(kind), Metric())
    np.testing.assert_allclose(result, squareform(pdist(wide(kind))), rtol=1e-13)
    assert (result == result.T).all()


@pytest.mark.parametrize("name", ["euclidean", "sqeuclidean"])
def test_wide_whole_numbers_are_measured_exactly(name):
    points = np.random.default_rng(7).integers(1001, 1006, (600, 60))
    assert (square(points, Metric(name)) == squareform(pdist(points, name))).all()


@pytest.mark.parametrize("name", ["cosine", "correlation"])
def test_wide_angles(name):
    points = wide("random")
    points[1], points[599] = 3 * points[0], 0.7 * points[0]
    result = square(points, Metric(name))
    np.testing.assert_allclose(result, squareform(pdist(points, name)), atol=1e-14)
    assert result[0, 1] == result[1, 599] == 0


@pytest.mark.parametrize("method", ["single", "average", "ward"])
def test_wide_ties_are_those_of_direct_measurement(method):
    draw = np.random.default_rng(1)
    points = (draw.integers(3, size=(60, 1100)) / 10 + 0.7)[draw.integers(60, size=90)]
    direct = replay(dataset(squareform(pdist(points)), kind="distances"), method).history
    history = replay(points, method).history
    assert history.tree.pairs.tolist() == direct.tree.pairs.tolist()
    assert all(history.tied_pairs(m, 21) == direct.tied_pairs(m, 21) for m in range(89))


def test_a_right_angle_is_exactly_one():
    assert square([(1, 1, 0, 0, 0), (0, 0, 1, 1, 1)], Metric("cosine"))[0, 1] == 1


def test_a_constant_column_is_named_and_counts_for_nothing():
    result = replay([(1, 7), (2, 7), (4, 7)], "single", metric=Metric(standardize=True))
    assert result.heights == pytest.approx(np.array([1, 2]) / np.std([1, 2, 4], ddof=1))
    assert "“v2”" in caveats(result)[0]


@pytest.mark.parametrize("name", ["cosine", "correlation"])
def test_small_angles_that_are_equal_stay_tied(name):
    # Each row is the same but for a step in another one of the first twelve columns.
    points = np.hstack([1000.1 + np.eye(12), np.zeros((12, 5))])
    history = replay(points, "single", metric=Metric(name)).history
    assert len(history.tied_pairs(0, 99)) == 66


def test_parallel_rows_are_exactly_zero_apart():
    assert square([(1, 1, 1), (2, 2, 2), (3, 3, 3), (1, 2, 3)], Metric("cosine"))[:3, :3].max() == 0


@pytest.mark.parametrize(
    ("points", "metric", "words"),
    [
        ([(1, 2), (0, 0), (3, 1)], "cosine", "Row “2” is all zeros"),
        ([(1, 2), (3, 1), (5, 5)], "correlation", "Row “3” has the same value"),
        ([(1, 2), (2, 4), (3, 6), (4, 8)], "mahalanobis", "Mahalanobis"),
        ([1e200, 2e200, 5e200], "euclidean", "too large"),
        ([0, 1, 1e-130, 1e-130 + 1e-145], "euclidean", "too small"),
        ([1e-200, 2e-200, 5e-200], "euclidean", "too small"),
    ],
)
def test_what_cannot_be_measured_is_refused(points, metric, words):
    with pytest.raises(InputError, match=words):
        replay(points, "single", metric=Metric(metric))


@pytest.mark.parametrize("unit", [1e200, 1e-200, 3e307])
def test_extreme_values_can_be_standardized(unit):
    metric = Metric(standardize=True)
    extreme = replay(np.array([1, 2, 5]) * unit, metric=metric)
    assert extreme.heights == pytest.approx(replay([1, 2, 5], metric=metric).heights)


def test_centroid_methods_refuse_other_metrics_and_name_those_that_work():
    with pytest.raises(InputError, match=r"Euclidean.*Single, Complete, Average and Weighted"):
        replay([0, 1, 3], "ward", metric=Metric("cityblock"))


@pytest.mark.parametrize("items", [2, 3, 30, 400])
def test_mds_recovers_points_in_a_plane(items):
    given = pdist(np.random.default_rng(items).normal(size=(items, 2)) * (3, 1))
    np.testing.assert_allclose(pdist(classical_mds(squareform(given))), given, atol=1e-6)


@pytest.mark.parametrize("shape", [(2, 3), (6, 50_000), (600, 510)])
def test_identical_points_have_flat_components(shape):
    coordinates, shares = principal_components(np.ones(shape))
    assert coordinates.shape == (shape[0], 2)
    assert not coordinates.any()
    assert not shares.any()


@pytest.mark.parametrize("shape", [(50, 5), (6, 50_000), (600, 510), (510, 600)])
def test_principal_components_are_those_of_the_svd(shape):
    points = np.random.default_rng(2).normal(size=shape)
    u, s, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    coordinates, shares = principal_components(points)
    np.testing.assert_allclose(np.abs(coordinates), np.abs(u * s)[:, :2], atol=1e-7)
    np.testing.assert_allclose(shares, (s**2 / (s**2).sum())[:2])
