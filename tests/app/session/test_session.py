from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from algorithm.measurements import Metric
from algorithm.methods import METHODS
from app.draft import Draft, Edits
from app.errors import InputError
from app.lesson import results
from app.lesson.beats import Beat, Beats
from app.lesson.lesson import Cut, Lesson
from app.session.answering import Answering
from app.session.document import Document
from app.session.editing import Editing
from app.session.screen import screen
from app.session.session import Session
from tests.jobs import Later
from tests.making import dataset, students

LARGE = Lesson(dataset(np.random.default_rng(0).random((400, 2))))


def test_switching_method_keeps_the_place_and_each_methods_tie_choices():
    session = Session(students(method="complete", beat=Beat("find", 2)))
    session.follow_tie(1)
    session.set_method("ward")
    session.set_method("complete")
    assert session.lesson.beat == Beat("find", 2)
    assert list(map(session.replay.names, session.beat_state().pair)) == ["A", "CE"]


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
    session.load(Document(Lesson(dataset(range(8)))))
    state = session.state
    assert (state.lesson.beat, state.lesson.cut, state.lesson.ties, state.view.pointed) == (
        Beat(),
        None,
        (),
        None,
    )


def test_cancelling_keeps_an_edit_and_offers_to_compute_again():
    session = Session(LARGE, later := Later())
    later.finish()
    (editing := Editing(session)).open()
    editing.change(lambda draft: draft.with_values([(0, 0, 99)]))
    editing.close()
    assert screen(session, Answering(session)).remedy == "wait"
    session.cancel()
    session.step(1)
    assert (later.busy, session.lesson.data.values[0, 0]) == (False, 99)
    assert screen(session, Answering(session)).remedy == "compute again"
    session.compute_again()
    later.finish()
    assert session.replay.heights.max() > 99


def test_a_metric_that_cannot_measure_the_data_says_why_in_place_of_the_panels():
    session = Session(Lesson(dataset([(0, 0), (1, 2), (3, 1)]), method="average"))
    session.set_metric(Metric("cosine"))
    shown = screen(session, Answering(session))
    assert ("all zeros" in shown.reason, shown.remedy) == (True, "default settings")


def test_a_method_that_the_metric_rules_out_is_refused():
    session, refusals = Session(students(cut=Cut(height=30))), []
    before, session.refused = session.state, refusals.append
    session.set_metric(Metric("cosine"))
    assert (session.state, "needs Euclidean" in str(refusals[0])) == (before, True)


def test_an_edit_drops_the_tie_choices_but_a_new_name_keeps_them():
    session = Session(students(method="complete", beat=Beat("find", 2)))
    session.follow_tie()
    (editing := Editing(session)).open()
    editing.change(lambda draft: draft.with_label(0, "Ann"))
    assert session.lesson.choices("complete") == {2: 1}
    editing.change(lambda draft: draft.with_values([(1, 0, 101)]))
    assert session.lesson.ties == ()


@pytest.mark.parametrize(
    "change",
    [lambda s: s.set_scale("cumulative"), lambda s: s.set_metric(Metric(standardize=True))],
)
def test_a_cut_keeps_its_clusters_when_heights_come_to_mean_something_else(change):
    change(session := Session(students(cut=Cut(height=40))))
    assert session.lesson.cut == Cut(2)


def test_a_comparison_keeps_to_methods_that_suit_the_metric():
    session = Session(students(method="average", metric=Metric("cityblock")))
    session.set_mode("compare")
    session.compare(0, "weighted")
    assert list(session.replays) == ["weighted", "complete", "average", "single"]


def test_compared_trees_share_their_height_axis():
    (session := Session(students())).set_mode("compare")
    tops = [each.dendrogram.scene.top for each in screen(session, Answering(session)).columns]
    assert tops == pytest.approx([67.33] * 4, abs=0.01)


def test_runs_that_are_not_shown_are_kept_within_a_budget(monkeypatch):
    monkeypatch.setattr(results, "_SPARE", 10**6)
    session = Session(LARGE)
    for method in METHODS:
        session.set_method(method)
        assert len(session.runs.results.runs) <= 2


def test_too_little_memory_is_refused_before_allocating(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**7))
    monkeypatch.setattr("app.limits._unused_memory", lambda: 0)
    monkeypatch.setattr(results, "initial_distances", None)
    session = Session(replace(LARGE, data=dataset(range(10_000))))
    assert "only 10 MB is free" in str(session.stop.error)


def test_a_draft_mirrors_its_triangle_and_clusters_what_is_complete():
    edits = Edits(Draft.blank("distances"))
    for cell in [(1, 0, 17), (2, 0, 21)]:
        edits.push(edits.draft.with_values([cell]))
    assert edits.draft.data.values.tolist() == [[0, 17], [17, 0]]
    assert edits.draft.gap == "The distance from “B” to “C” is missing."
    edits.move(-1)
    assert (edits.draft.table.labels, edits.draft.gap) == (("A", "B"), "")
    with pytest.raises(InputError, match="negative"):
        edits.draft.with_values([(1, 0, -1)])


def test_choices_are_fitted_to_the_data():
    session = Session(LARGE)
    session.set_group(0)
    session.set_axes((1, 3))
    session.set_order("optimal")
    session.go_to(Beat("update", 2000, 2))
    assert session.lesson == replace(LARGE, beat=Beat("join", 398))


@pytest.mark.parametrize("items", range(2, 12))
def test_every_beat_is_fitted_to_one_that_exists_and_its_own_are_kept(items):
    own = list(Beats(items))
    assert [beat.fitted(items) for beat in own] == own
    assert {beat.fitted(items) for other in (3, 8, 20) for beat in Beats(other)} <= set(own)


def test_emptying_a_block_of_a_matrix_empties_its_mirror_image_but_not_the_diagonal():
    draft = Draft(dataset(1 - np.eye(4), kind="distances")).emptied([(slice(2, 3), slice(1, 3))])
    assert np.argwhere(np.isnan(draft.table.values)).tolist() == [[1, 2], [2, 1]]
    assert draft.complete == [0, 1, 3]


def test_an_unfinished_item_keeps_the_results_through_undo_and_redo():
    session = Session(students())
    history = session.replay.history
    (editing := Editing(session)).open()
    editing.change(lambda draft: draft.with_values([(5, 0, 1)]))
    for by in (-1, 1):
        editing.move_in_history(by)
        assert session.replay.history is history
