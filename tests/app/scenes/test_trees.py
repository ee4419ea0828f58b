from dataclasses import replace
from itertools import combinations

import numpy as np

from algorithm.methods import HEADLINE
from app.examples import example
from app.lesson.lesson import Cut, Lesson
from app.lesson.matching import matched
from app.scenes.points import scatter
from app.scenes.trees import dendrogram
from tests.making import dataset, moment, students


def test_while_the_class_is_asked_the_leaves_follow_only_the_merges_so_far():
    def leaves(method, *beat):
        scene = dendrogram(replace(moment(students(method=method), *beat), asking=True))
        return "".join(scene.labels[item] for item in scene.layout.order)

    for method in HEADLINE:
        assert [leaves(method, stage) for stage in ("data", "find", "join")] == [
            "ABCDE",
            "ABCDE",
            "ABCED",
        ]
        assert leaves(method, "find", 1) == "ABCED"
    assert (leaves("ward", "join", 1), leaves("single", "join", 1)) == ("ABDCE", "ACEBD")


def test_the_hidden_order_keeps_every_cluster_together():
    lesson = Lesson(dataset(np.random.default_rng(0).normal(size=(20, 2))), order="descending")
    for merge in range(19):
        scene = dendrogram(replace(moment(lesson, "join", merge), asking=True))
        places = scene.layout.x[:20]
        assert sorted(places) == list(range(20))
        for cluster in range(20, 21 + merge):
            assert np.ptp(places[scene.tree.members(cluster)]) == scene.tree.sizes[cluster] - 1
            assert scene.layout.x[cluster] == scene.layout.x[scene.tree.pairs[cluster - 20]].mean()


def test_known_groups_leave_clusters_their_numbers_but_no_colour():
    state = moment(replace(example("blobs"), cut=Cut(3), group=0), "tree", 118)
    tree, points = dendrogram(state), scatter(state)
    assert tree.colours is None
    assert (tree.groups == points.colours).all()
    assert points.by_group
    assert sorted(tree.numbers.values()) == [1, 2, 3]
    assert tree.numbers == points.numbers


def test_compared_methods_give_the_same_clusters_the_same_colours():
    identical = 0
    for seed in range(12):
        rng = np.random.default_rng(seed)
        points = rng.integers(0, 9, (16, 2)) + rng.integers(0, 3, (16, 2)) * 9
        lesson = Lesson(dataset(points), cut=Cut(2 + seed % 4))
        states = matched([moment(replace(lesson, method=m), "tree", 14) for m in HEADLINE])
        colourings = [scatter(state).colours for state in states]
        for state, colours in zip(states, colourings, strict=True):
            assert len(set(colours)) == len(set(state.assignment))
            assert (dendrogram(state).colours[:16] == colours).all()
        for first, second in combinations(colourings, 2):
            if ((first[:, None] == first) == (second[:, None] == second)).all():
                identical += 1
                assert (first == second).all()
    assert identical > 20


def test_among_many_items_the_early_merges_do_not_lie_flat():
    lesson = example("blobs")
    for merge in (90, 110, 117, 118):
        scene = dendrogram(moment(lesson, "join", merge))
        assert scene.top / 4 < scene.heights[merge] <= scene.top
