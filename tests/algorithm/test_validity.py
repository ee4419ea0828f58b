from itertools import product

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet
from scipy.spatial.distance import pdist, squareform
from sklearn import datasets, metrics

from algorithm.cophenetic import cophenetic_distances, cophenetic_sums
from algorithm.measurements import Metric
from algorithm.profiles import distance_shares, dominant
from algorithm.tanglegram import shared_subtrees, untangled
from algorithm.tree import Layout
from algorithm.validity import cross_counts, pair_counts
from app.lesson.findings import Findings
from app.lesson.replay import Replay
from tests.making import dataset, replay, students


def findings(run):
    return Findings(run.space, run.history)


def test_the_five_students_have_the_published_values():
    found = findings(Replay.of(students()))
    expected = [0.1838, 0.4183, 0.6345, 0.3504, 0.6180]
    assert found.silhouettes(2).values == pytest.approx(expected, abs=5e-5)
    assert np.array(found.choices())[:, :3] == pytest.approx(
        np.array([[2, 0.4410, 7.2857], [3, 0.2114, 5.4], [4, 0.1691, 10.3333]]), abs=5e-5
    )


def test_iris_has_the_published_rand_index():
    iris = datasets.load_iris()
    labels = findings(replay(iris.data)).partition(3).labels
    assert pair_counts(labels, iris.target).adjusted_rand == pytest.approx(0.7312, abs=5e-5)


@pytest.mark.parametrize(
    ("method", "metric"),
    [
        ("ward", Metric(standardize=True)),
        ("single", Metric()),
        ("centroid", Metric()),
        ("average", Metric("cityblock")),
        ("complete", Metric("cosine")),
    ],
)
def test_every_index_agrees_with_scikit_learn(method, metric):
    random = np.random.default_rng(len(method))
    # Small whole numbers give ties and duplicates, and 150 items span several bands.
    values = random.integers(1, 7, (150, 3)) * [1.0, 2, 5]
    run = replay(values, method, metric=metric)
    found, points, groups = findings(run), run.space.points, random.integers(0, 4, 150)
    square = squareform(pdist(points, metric.name).clip(0))
    for count in (2, 3, 20, 21, 41, 70):
        partition, choice = found.partition(count), found.choice(count)
        labels = partition.labels
        expected = metrics.silhouette_samples(square, labels, metric="precomputed")
        assert found.silhouettes(count).values == pytest.approx(expected, abs=1e-9)
        assert choice.calinski_harabasz == pytest.approx(
            metrics.calinski_harabasz_score(points, labels)
        )
        parts = [points[labels == cluster] for cluster in range(count)]
        assert choice.within_ss == pytest.approx(sum(len(p) * p.var(axis=0).sum() for p in parts))
        assert partition.means[-1] == pytest.approx(values[labels == count - 1].mean(axis=0))
        assert pair_counts(labels, groups).adjusted_rand == pytest.approx(
            metrics.adjusted_rand_score(groups, labels)
        )
        table = cross_counts(labels, groups, np.arange(count), np.arange(4))
        assert (table == metrics.cluster.contingency_matrix(labels, groups)).all()
        if count <= 20:
            assert found.choices()[count - 2] == pytest.approx(choice)


def test_what_has_no_value_is_none():
    found = findings(Replay.of(students()))
    assert found.choice(1) == (1, None, None, 3200)
    assert found.choice(5) == (5, None, None, 0)
    # The mean of three 0.1s is not 0.1 in floating point.
    assert findings(replay([0.1] * 5)).choice(2) == (2, None, None, 0)
    assert findings(replay([0.1] * 3 + [0.7] * 3)).choice(2) == (2, 1, None, 0)
    matrix = dataset([[0, 1, 4], [1, 0, 4], [4, 4, 0]], kind="distances")
    assert findings(replay(matrix)).choices() == [(2, 0.5, None, None)]
    assert findings(replay([1, 2])).choices() == []
    assert pair_counts(np.zeros(4, int), np.zeros(4, int)).adjusted_rand is None
    assert pair_counts(np.arange(4), np.arange(4)).adjusted_rand is None


def test_a_share_is_that_of_the_squared_differences():
    points = np.random.default_rng(0).normal(size=(30, 3)) * [1, 9, 0]
    sums = np.array([pdist(column[:, None], "sqeuclidean").sum() for column in points.T])
    assert replay(points).space.shares == pytest.approx(sums / sums.sum())
    assert distance_shares(np.zeros(2)) is None


@pytest.mark.parametrize(
    ("shares", "expected"),
    [
        ([0.003, 0.956, 0.029, 0.012], 1),
        ([0.71, 0.29], None),
        ([1], None),
        ([0.3] + [0.01] * 70, None),
    ],
)
def test_which_measurement_dominates(shares, expected):
    assert dominant(np.array(shares)) == expected


@pytest.mark.parametrize("method", ["average", "ward", "centroid"])
def test_the_cophenetic_matrix_and_sums_agree_with_scipy(method):
    points = np.random.default_rng(1).normal(size=(25, 2)) * 7
    history, items = replay(points, method).history, np.arange(25)
    d, c = pdist(points), cophenet(history.linkage())
    assert cophenetic_distances(history.tree, history.heights, items, items) == pytest.approx(
        squareform(c)
    )
    (dd, dc), (_, cc) = np.cov(d, c, bias=True) * len(d)
    expected = d.mean(), c.mean(), dd, cc, dc, np.corrcoef(d, c)[0, 1]
    assert cophenetic_sums(history) == pytest.approx(expected)


def crossings(left, right):
    places = right.start[left.order]
    return int(np.triu(places[:, None] > places).sum())


def shapes(tree):
    found = list(range(tree.items))
    for a, b in tree.pairs.tolist():
        found.append(frozenset((found[a], found[b])))
    return found


@pytest.mark.parametrize("seed", range(8))
def test_small_tanglegrams_are_untangled_as_well_as_by_brute_force(seed):
    random = np.random.default_rng(seed)
    left, right = (replay(random.normal(size=(6, 2))).tree for _tree in range(2))
    ways = [
        [Layout(t, np.array(s)) for s in product((False, True), repeat=5)] for t in (left, right)
    ]
    found = untangled(left, right)
    assert found.crossings == crossings(found.left, found.right)
    assert found.crossings == min(crossings(*pair) for pair in product(*ways))


def test_shared_subtrees_are_those_of_the_same_shape():
    points = np.random.default_rng(2).normal(size=(40, 2))
    left, right = replay(points, "ward").tree, replay(points, "single").tree
    shared = shared_subtrees(left, right).tolist()
    assert shared == [shape in shapes(right) for shape in shapes(left)]
    assert 40 < sum(shared) < 79
