from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from algorithm.measurements import Metric
from algorithm.methods import METHODS
from app.draft import Draft, Edits
from app.errors import InputError
from app.jobs import unwatched
from app.lesson import results
from app.lesson.beats import Beat, Beats
from app.lesson.lesson import Cut, Lesson
from app.session import Session
from tests.making import dataset, students

LARGE = Lesson(dataset(np.random.default_rng(0).random((400, 2))))


class Later:
    """Runs its job only when told to."""

    job = None

    def start(self, job, done, failed):
        self.job = lambda: done(job(unwatched))

    def cancel(self):
        self.job = None


def test_switching_method_keeps_the_place_and_each_methods_tie_choices():
    session = Session(students(method="complete", beat=Beat("find", 2)))
    session.follow_tie(1)
    session.set_method("ward")
    session.set_method("complete")
    assert session.state.lesson.beat == Beat("find", 2)
    assert list(map(session.replay.names, session.moment().pair)) == ["A", "CE"]


def test_a_scale_waits_for_a_method_that_has_it():
    session = Session(students(scale="sse"))
    session.set_method("single")
    assert session.replay.scale.name == "distance"
    session.set_method("ward")
    assert session.replay.heights[0] == pytest.approx(100)


def test_new_data_starts_afresh():
    session = Session(students(method="complete", beat=Beat("find", 2)))
    session.follow_tie(1)
    session.cut(Cut(3))
    session.point_at(6)
    session.load(Lesson(dataset(range(8))))
    state = session.state
    assert (state.lesson.beat, state.lesson.cut, state.lesson.ties, state.pointed) == (
        Beat(),
        None,
        (),
        None,
    )


def test_a_change_shows_only_once_it_is_computed_and_can_be_cancelled():
    session = Session(students(), later := Later())
    session.load(LARGE)
    assert (session.busy, session.replay.items) == (True, 5)
    session.cancel()
    assert (session.busy, later.job, session.state.lesson.example) == (False, None, "students")
    session.load(LARGE)
    session.set_method("single")
    session.adjust(decimals=4)
    later.job()
    assert (session.replay.items, session.replay.method.name, session.replay.numbers.decimals) == (
        400,
        "single",
        4,
    )


def test_a_refused_change_loses_nothing():
    session = Session(Lesson(dataset([(0, 0), (1, 2), (3, 1)]), method="average"))
    before, refusals = session.state, []
    session.refused = refusals.append
    session.set_metric(name="cosine")
    assert session.state == before
    assert "all zeros" in str(refusals[0])


def test_a_comparison_keeps_to_methods_that_suit_the_metric():
    session = Session(students(method="average", metric=Metric("cityblock")))
    session.set_mode("compare")
    session.compare(0, "weighted")
    assert list(session.replays) == ["weighted", "complete", "average", "single"]


def test_runs_that_are_not_shown_are_kept_within_a_budget(monkeypatch):
    monkeypatch.setattr(results, "_SPARE", 10**6)
    session = Session(LARGE)
    for method in METHODS:
        session.set_method(method)
        assert len(session.results.runs) <= 2


def test_too_little_memory_is_refused_before_allocating(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**7))
    monkeypatch.setattr(results, "initial_distances", None)
    with pytest.raises(InputError, match="only 10 MB is free"):
        Session(replace(LARGE, data=dataset(range(10_000))))


def test_a_draft_mirrors_its_triangle_and_clusters_what_is_complete():
    edits = Edits(Draft.blank("distances"))
    for cell in [(1, 0, 17), (2, 0, 21)]:
        edits.push(edits.draft.with_values([cell]))
    assert edits.draft.data.values.tolist() == [[0, 17], [17, 0]]
    assert edits.draft.gap() == "The distance from “B” to “C” is missing."
    edits.move(-1)
    assert (edits.draft.table.labels, edits.draft.gap()) == (("A", "B"), "")
    with pytest.raises(InputError, match="negative"):
        edits.draft.with_values([(1, 0, -1)])


def test_choices_made_on_the_shown_data_are_fitted_to_the_data_that_is_loading():
    session = Session(students(), later := Later())
    session.load(LARGE)
    session.adjust(group=0, axes=(1, 3), order="optimal")
    session.go_to(Beat("update", 2000, 2))
    later.job()
    assert session.state.lesson == replace(LARGE, beat=Beat("join", 398))


@pytest.mark.parametrize("items", range(2, 12))
def test_every_beat_is_fitted_to_one_that_exists_and_its_own_are_kept(items):
    own = list(Beats(items))
    assert [beat.fitted(items) for beat in own] == own
    assert {beat.fitted(items) for other in (3, 8, 20) for beat in Beats(other)} <= set(own)
