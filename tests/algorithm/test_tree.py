import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from algorithm.comparison import parting_merge
from algorithm.cophenetic import cophenetic_sums
from algorithm.cut import largest_gap, membership, merges_below, splits_tie, stable_colours
from algorithm.leaf_order import ORDERS, ordered
from algorithm.methods import HEADLINE, METHODS
from app.examples import example
from tests.making import replay, students

POINTS = np.random.default_rng(8).normal(size=(60, 3))


def partition(numbers):
    return {frozenset(np.flatnonzero(numbers == number)) for number in set(numbers)}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("method", ["single", "ward", "centroid"])
def test_every_cluster_has_its_leaves_side_by_side(method, order):
    history = replay(POINTS, method).history
    layout = ordered(history, order)
    for cluster in range(119):
        places = np.sort(layout.start[history.tree.members(cluster)])
        assert places.tolist() == list(range(places[0], places[0] + len(places)))
        assert places[0] <= layout.x[cluster] <= places[-1]


def every_order(tree, cluster):
    if cluster < tree.items:
        return [[cluster]]
    first, second = (every_order(tree, half) for half in tree.pair(cluster - tree.items))
    return [order for a in first for b in second for order in (a + b, b + a)]


@pytest.mark.parametrize("method", ["single", "average", "centroid"])
def test_the_optimal_order_is_the_best_of_all(method):
    draw = np.random.default_rng(3)
    for trial in range(60):
        shape = draw.integers(2, 11), 3
        points = draw.integers(3, size=shape) if trial % 2 else draw.random(shape)
        history, square = replay(points, method).history, squareform(pdist(points))
        orders = np.array(every_order(history.tree, 2 * len(points) - 2))
        best = ordered(history, "optimal").order
        assert best.tolist() in orders.tolist()
        least = square[orders[:, :-1], orders[:, 1:]].sum(axis=1).min()
        assert square[best[:-1], best[1:]].sum() == pytest.approx(least)


def test_leaf_orders():
    history = replay(POINTS, "average").history
    height = np.append(np.zeros(60), history.heights)
    assert (np.diff(height[ordered(history, "ascending").children]) >= 0).all()
    assert (np.diff(height[ordered(history, "descending").children]) <= 0).all()


def test_cuts_agree_with_scipy_and_number_by_first_appearance():
    result, z = replay(POINTS), hierarchy.linkage(POINTS, "ward")
    for height in (0, 0.7, 2, 5, 99):
        numbers = membership(result.tree, merges_below(result.heights, height))
        assert partition(numbers) == partition(hierarchy.fcluster(z, height, "distance"))
        assert list(dict.fromkeys(numbers)) == list(range(1, numbers.max() + 1))


def test_a_cut_is_exact_despite_ties_and_inversions():
    tied = replay([0, 1, 2, 3], "single")
    assert membership(tied.tree, 2).tolist() == [1, 1, 1, 2]
    assert splits_tie(tied.heights, 2)
    inverted = replay([(0, 0), (10, 0), (5, 9)], "centroid")
    assert membership(inverted.tree, 1).tolist() == [1, 1, 2]
    assert [merges_below(inverted.heights, height) for height in (9.5, 10)] == [0, 2]


def test_undoing_a_merge_recolours_only_its_smaller_half():
    tree = replay(POINTS).tree
    colours = stable_colours(tree)
    for merged in range(1, 60):
        before, after = (colours[tree.assignment(count)] for count in (merged, merged - 1))
        assert (before != after).sum() == tree.sizes[tree.pairs[merged - 1]].min()
        assert len(set(after)) == 61 - merged


def test_gaussian_groups():
    data = example("blobs").data
    result = replay(data)
    assert data.values[0] == pytest.approx([9.124286, -15.290781], abs=5e-7)
    assert result.heights[-3:] == pytest.approx([51.232, 115.776, 129.216], abs=5e-4)
    sizes = np.bincount(membership(result.tree, merges_below(result.heights, 40)))[1:]
    assert sorted(sizes) == [21, 30, 33, 36]
    assert largest_gap(result.heights) == 117


def test_examples_do_what_their_lines_say():
    def clusters(name, method, count):
        tree = replay(example(name).data, method).tree
        return membership(tree, tree.items - count)

    skeins = partition(np.array(example("geese").data.groups[0].values))
    assert (
        partition(clusters("geese", "single", 4))
        == skeins
        != partition(clusters("geese", "ward", 4))
    )
    assert clusters("chain", "single", 2)[0] == clusters("chain", "single", 2)[10]
    assert clusters("chain", "ward", 2)[0] != clusters("chain", "ward", 2)[10]
    assert replay(example("inversion").data, "centroid").is_inversion(1)
    assert [clusters("cities", method, 2)[1] for method in ("single", "complete")] == [1, 2]


@pytest.mark.parametrize("method", METHODS)
def test_cophenetic_correlation_agrees_with_scipy(method):
    expected = hierarchy.cophenet(hierarchy.linkage(POINTS, method), pdist(POINTS))[0]
    assert cophenetic_sums(replay(POINTS, method).history).correlation == pytest.approx(expected)


@pytest.mark.parametrize("points", [[0, 1], [3, 3, 3], [0, 1, 2, 3]])
def test_cophenetic_correlation_can_be_undefined(points):
    assert cophenetic_sums(replay(points, "single").history).correlation is None


def test_the_headline_methods_part_at_the_second_merge():
    histories = [replay(students().data, method).history for method in HEADLINE]
    assert parting_merge(histories) == 1
    assert parting_merge(histories[::2]) is None
