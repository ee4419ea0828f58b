import random

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform

from algorithm.distances import Stored, initial_distances, squares
from algorithm.engine import agglomerate
from algorithm.fast_matrix import FastMatrix
from algorithm.history import History
from algorithm.measurements import Metric
from algorithm.methods import METHODS
from algorithm.plain_matrix import PlainMatrix
from algorithm.ties import NoSuchTie
from algorithm.younger_rows import YoungerRows
from tests import oracle
from tests.making import dataset, replay, students
from tests.published import EXAMPLES

STUDENTS = {
    "single": (["C E", "A CE", "B D", "ACE BD"], [14.142, 20.0, 28.284, 31.623], 20.0),
    "complete": (["C E", "B D", "A BD", "ABD CE"], [14.142, 28.284, 31.623, 63.246], 31.6),
    "average": (["C E", "A CE", "B D", "ACE BD"], [14.142, 25.811, 28.284, 46.079], 25.8),
    "ward": (["C E", "B D", "A CE", "ACE BD"], [14.142, 28.284, 29.439, 67.330], 29.4),
}


@pytest.fixture(params=[999, 0, 20], ids=["square", "younger", "one then the other"])
def either_rows(request, monkeypatch):
    """Each way of storing the rows, with layouts so short that small data has several."""
    monkeypatch.setattr("algorithm.layouts._SHORTEST", 7)
    monkeypatch.setattr("algorithm.fast_matrix._MOST_IN_SQUARE", request.param)


def run(points, method, choices=None):
    return History(initial_distances(dataset(points), Metric()), METHODS[method], choices)


@pytest.mark.parametrize("method", STUDENTS)
def test_five_students(method):
    pairs, heights, a_to_ce = STUDENTS[method]
    result = replay(students().data, method)
    assert [" ".join(map(result.names, pair)) for pair in result.tree.pairs] == pairs
    assert result.heights == pytest.approx(heights, abs=5e-4)
    assert result.cell(0, 5) == pytest.approx(a_to_ce, abs=0.05)
    assert list(result.history.ties) == ([2] if method == "complete" else [])


@pytest.mark.parametrize(
    ("scale", "heights", "first_cell"),
    [
        ("squared", [200, 800, 866.67, 4533.33], 200),
        ("sse", [100, 400, 433.33, 2266.67], 100),
        ("cumulative", [100, 500, 933.33, 3200], 100),
        ("half", [7.071, 14.142, 14.720, 33.665], 14.142),
    ],
)
def test_wards_scales(scale, heights, first_cell):
    result = replay(students().data, scale=scale)
    assert result.heights == pytest.approx(heights, abs=5e-3)
    assert result.cell(2, 4) == pytest.approx(first_cell, abs=5e-4)


@pytest.mark.parametrize("name", EXAMPLES)
def test_published_examples(name):
    data, cases = EXAMPLES[name]
    for method, scale, decimals, heights, updates in cases:
        result, close = replay(data, method, scale=scale), 0.5 * 10**-decimals
        assert result.heights == pytest.approx(heights, abs=close)
        clusters = {
            frozenset(data.labels[item] for item in result.tree.members(cluster)): cluster
            for cluster in range(2 * len(data) - 1)
        }
        for first, second, value in updates:
            pair = (clusters[frozenset(members.split())] for members in (first, second))
            assert result.cell(*pair) == pytest.approx(value, abs=close)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shape", [(2, 1), (3, 2), (40, 3), (300, 12), (900, 3), (2100, 2)])
def test_agrees_with_scipy_without_ties(method, shape):
    points = np.random.default_rng(shape[0]).normal(size=shape)
    np.testing.assert_allclose(run(points, method).linkage(), linkage(points, method), rtol=1e-9)


@pytest.mark.parametrize("method", METHODS)
def test_agrees_with_the_oracle_on_every_cell_and_any_tied_choice(method, either_rows):
    for seed in range(40):
        draw = random.Random(seed)
        items, side = (70, 7) if seed == 0 else (draw.randint(2, 14), draw.choice([2, 4, 10]))
        points = [[draw.randrange(side) / 10 for _axis in "xy"] for _item in range(items)]
        choose = (
            (lambda _merge, count, draw=draw: draw.randrange(count))
            if seed % 2 == 0
            else (lambda *_: 0)
        )
        expected = oracle.cluster(squareform(pdist(points)), method, choose)
        history = run(points, method, {merge: each[4] for merge, each in enumerate(expected)})
        for merge, (pair, height, tied, row, _choice) in enumerate(expected):
            assert history.tree.pair(merge) == pair
            assert history.heights[merge] == pytest.approx(height)
            assert history.tied_pairs(merge, 21) == tied[:21]
            assert (merge in history.ties) == (len(tied) > 1)
            cells = history.row(items + merge, np.array(list(row), np.intp))
            np.testing.assert_allclose(cells, list(row.values()), atol=1e-12)


def test_the_generator_yields_each_merge_with_its_row_when_asked():
    matrix = FastMatrix(squares(initial_distances(students().data, Metric())), squared=True)
    first = next(agglomerate(matrix, METHODS["ward"].rule, {}))
    assert (first.a, first.b, first.tie, matrix.sizes.max()) == (2, 4, None, 2)
    row = dict(zip(first.columns.tolist(), first.row.tolist(), strict=True))
    assert row[0] == pytest.approx(2600 / 3)
    assert [item for item, value in row.items() if np.isfinite(value)] == [0, 1, 3]


def yielded(merge):
    """All that a merge says, whichever columns its row has."""
    live = np.isfinite(merge.row)
    tie = merge.tie and merge.tie[:2]
    return *merge[:3], tie, merge.columns[live].tolist(), merge.row[live].tolist()


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
@pytest.mark.parametrize("keep", ["all", "none"])
def test_the_plain_and_the_fast_matrix_yield_the_same(method, keep, either_rows):
    draw = np.random.default_rng(len(method.name))
    for items, side in [(170, 10), (2, 2), (9, 1), *draw.integers(3, (30, 6), (12, 2)).tolist()]:
        square = squareform(pdist(draw.integers(side, size=(items, 2)) / 10))
        cells = squares(Stored(square)) if method.on_squares else Stored(square)
        plain = PlainMatrix(square, method.on_squares)
        fast, choices = FastMatrix(cells, method.on_squares, keep=keep), {}
        runs = [agglomerate(matrix, method.rule, choices) for matrix in (plain, fast)]
        for merge in range(items - 1):
            pairs = plain.closest_pairs(5)[0]
            choices[merge] = int(draw.integers(len(pairs)))
            assert yielded(next(runs[0])) == yielded(next(runs[1]))


@pytest.mark.parametrize("method", ["single", "ward", "centroid"])
def test_a_history_needs_nothing_but_what_is_yielded(method, monkeypatch):
    points = np.random.default_rng(2).integers(5, size=(20, 2))
    fast, square = run(points, method), squareform(pdist(points))
    monkeypatch.setattr(
        "algorithm.history.FastMatrix", lambda _cells, squared, *_: PlainMatrix(square, squared)
    )
    plain = run(points, method)
    for merge in range(19):
        clusters = fast.tree.clusters(merge)
        assert (plain.block(clusters, clusters) == fast.block(clusters, clusters)).all()
        assert plain.tied_pairs(merge, 21) == fast.tied_pairs(merge, 21)


@pytest.mark.parametrize("method", METHODS)
def test_keeping_fewer_rows_changes_no_merge_and_no_tie(method, either_rows):
    # The crowd merges first, without ties, and then the points on a grid, with many.
    draw = np.random.default_rng(3)
    grid = np.unique(draw.integers(100, 120, size=(60, 2)), axis=0)
    points = draw.permutation(np.vstack([draw.random((240, 2)) / 20, grid]))
    distances = initial_distances(dataset(points), Metric())
    whole, ties, none = (
        History(distances, METHODS[method], keep=k) for k in ("all", "ties", "none")
    )
    assert whole.linkage().tolist() == ties.linkage().tolist() == none.linkage().tolist()
    assert list(whole.ties) == list(ties.ties) == list(none.ties)
    assert min(whole.ties) > 100
    assert all(whole.tied_pairs(merge, 21) == ties.tied_pairs(merge, 21) for merge in whole.ties)


def test_either_choice_of_a_tie():
    assert run([0, 3, 4, 2], "weighted").heights[-1] == 2.75
    assert run([0, 3, 4, 2], "weighted", {0: 1}).heights[-1] == 3.25
    with pytest.raises(NoSuchTie):
        run([0, 3, 4, 2], "weighted", {0: 2})


@pytest.mark.parametrize("method", ["average", "ward"])
@pytest.mark.parametrize(("gap", "tied"), [(0.9e-10, True), (1.1e-10, False)])
def test_the_tolerance_is_on_distances_even_where_the_rule_is_on_squares(method, gap, tied):
    history = run([-1 - gap, 0, 1], method)
    assert history.tied_pairs(0, 9) == ([(0, 1), (1, 2)] if tied else [(1, 2)])


def test_rounding_noise_does_not_break_a_tie():
    tenths, wholes = run([0.1, 0.2, 0.3], "single"), run([1, 2, 3], "single")
    assert tenths.tied_pairs(0, 9) == wholes.tied_pairs(0, 9) == [(0, 1), (1, 2)]
    assert tenths.tree.pairs.tolist() == wholes.tree.pairs.tolist()


@pytest.mark.parametrize(
    ("points", "method", "scale", "heights"),
    [
        ([(0, 0), (10, 0), (5, 9)], "centroid", "distance", [10, 9]),
        ([1, 1, 1, 5], "average", "distance", [0, 0, 4]),
        ([0, 2, 6], "ward", "distance", [2, 5.7735]),
        ([0, 2, 6], "ward", "squared", [4, 33.333]),
        ([0, 2, 6], "ward", "sse", [2, 16.667]),
    ],
)
def test_small_awkward_cases(points, method, scale, heights):
    assert replay(points, method, scale=scale).heights == pytest.approx(heights, abs=5e-4)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kind", ["identical", "survey", "chain"])
def test_ties_cost_a_few_row_reads_a_merge(method, kind, monkeypatch):
    items, reads, read = 600, [], YoungerRows.read
    points = {
        "identical": np.ones((items, 2)),
        "survey": np.random.default_rng(0).integers(1, 6, (items, 3)),
        "chain": np.arange(items),
    }[kind]
    monkeypatch.setattr("algorithm.fast_matrix._MOST_IN_SQUARE", 0)
    monkeypatch.setattr(YoungerRows, "read", lambda *arguments: reads.append(1) or read(*arguments))
    history = run(points, method)
    assert len(reads) < 7 * items
    assert len(history.tied_pairs(0, 21)) == 21


def test_a_given_matrix_is_left_as_it_was(either_rows):
    square = squareform(pdist(np.random.default_rng(1).random((90, 2))))
    square.flags.writeable = False
    assert History(Stored(square), METHODS["ward"]).tree.sizes[-1] == 90


def test_progress_can_stop_a_run():
    def stop(fraction):
        if fraction > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        History(initial_distances(dataset(range(400)), Metric()), METHODS["ward"], {}, stop)
