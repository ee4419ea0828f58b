"""The lines among the points, held against the coordinates alone."""

import re
from dataclasses import replace
from itertools import product
from math import dist, sqrt

import numpy as np
import pytest

from algorithm.measurements import Metric
from algorithm.methods import METHODS
from algorithm.scales import SCALES
from app.explain.definition import derive
from app.lesson.beat_state import BeatState
from app.lesson.beats import Beat
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.scenes.points import formula_cells, scatter
from tests.making import dataset, moment, students

# Whole numbers, so that there are ties.
POINTS = np.random.default_rng(3).integers(0, 12, (8, 2))
PAIRINGS = [(m, s) for m in METHODS for s in SCALES if SCALES[s].suits(METHODS[m])]


def states(points, **settings):
    lesson = Lesson(dataset(points), decimals=5, **settings)
    replay = Replay.of(lesson)
    return [BeatState(replay, replace(lesson, beat=beat)) for beat in replay.beats]


def length(link):
    return dist(link.start, link.end)


def worked_out(text):
    text = re.sub(r"√\(?([\d/]+)\)?", r"sqrt(\1)", text).replace("²", "**2").replace("×", "*")
    return eval(text, {"sqrt": sqrt})


@pytest.mark.parametrize(("method", "scale"), PAIRINGS)
def test_a_line_carries_its_length_and_the_cell_follows_from_the_lines(method, scale):
    for state in states(POINTS, method=method, scale=scale):
        scene = scatter(state)
        for role, cell in formula_cells(state).items():
            links, value = [x for x in scene.links if x.role == role], state.replay.cell(*cell)
            for link in links:
                assert float(link.text or length(link)) == pytest.approx(length(link), rel=1e-3)
            if role not in dict(scene.key):
                assert [length(link) for link in links] == [pytest.approx(value)]
                continue
            how, result = re.split(" [=≈] ", dict(scene.key)[role])
            assert float(result) == pytest.approx(value, abs=1e-5)
            if method == "average":
                assert how == f"mean of {len(links)} pairs"
                assert np.mean([length(link) for link in links]) == pytest.approx(value)
            elif method != "weighted":
                assert how.startswith(links[0].text)
                assert worked_out(how) == pytest.approx(value, rel=2e-3)


def test_wards_last_merge_shows_its_factor():
    scene = scatter(moment(students(), "find", 3))
    assert [link.text for link in scene.links] == ["43.5"]
    assert scene.key == [("d_ab", "43.5 × √(12/5) ≈ 67.3")]


@pytest.mark.parametrize(("method", "choose"), [("single", min), ("complete", max)])
def test_the_line_joins_the_closest_or_the_farthest_members(method, choose):
    for state in states(POINTS, method=method)[1:-1]:
        if state.cell:
            sides = (POINTS[state.replay.tree.members(cluster)] for cluster in state.subject)
            decisive = scatter(state, derive(state.replay, *state.subject)).links[-1]
            assert length(decisive) == choose(dist(p, q) for p, q in product(*sides))
        for link, cell in zip(scatter(state).links, formula_cells(state).values(), strict=True):
            sides = (POINTS[state.replay.tree.members(cluster)] for cluster in cell)
            assert length(link) == choose(dist(p, q) for p, q in product(*sides))


@pytest.mark.parametrize("method", ["single", "complete"])
def test_so_it_does_between_large_clusters(method):
    points = np.random.default_rng(1).normal(size=(800, 2)) + np.repeat([[0], [30]], 400, axis=0)
    state = moment(Lesson(dataset(points), method=method), "find", 798)
    (link,) = scatter(state).links
    assert length(link) == pytest.approx(state.replay.heights[-1])


def test_a_distance_that_is_no_length_stays_off_the_line():
    lesson = students(method="single", metric=Metric("cityblock"))
    scene = scatter(BeatState(Replay.of(lesson), replace(lesson, beat=Beat("find"))))
    assert ([link.text for link in scene.links], scene.key) == (
        [""],
        [("d_ab", "Manhattan = 20.0")],
    )
