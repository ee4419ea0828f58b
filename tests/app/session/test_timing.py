"""The same commands give the same work, whenever and however the jobs end."""

import random
from dataclasses import replace

import numpy as np
import pytest

from algorithm.measurements import Metric
from algorithm.methods import METHODS
from algorithm.scales import SCALES
from app.files.lesson_file import encoded
from app.lesson.beats import Beat
from app.lesson.lesson import Cut, Lesson
from app.practice.exercise import Exercise
from app.session import runs
from app.session.answering import Answering
from app.session.document import Document
from app.session.editing import Editing
from app.session.screen import EmptyScreen, screen
from app.session.session import Session
from tests.jobs import Later
from tests.making import dataset, students

# Full of ties, and with a row of zeros that the cosine refuses.
GRID = Lesson(dataset([(x, y) for x in range(3) for y in range(3)]))
LESSONS = [GRID, students(), Lesson(dataset(np.random.default_rng(1).random((12, 3)) * 50))]
METRICS = [Metric(), Metric(standardize=True), Metric("cityblock"), Metric("cosine")]


class User:
    def __init__(self, runner=None):
        self.session = Session(GRID, runner, marking=runner and Later())
        self.session.refused = lambda error: None
        self.editing, self.answering = Editing(self.session), Answering(self.session)

    def answer(self, text):
        # The cosine may leave nothing to mark against.
        if self.session.view.is_exercise and self.session.lesson.metric.name != "cosine":
            self.answering.do(lambda e: e.moved(0, 1).answered("" if e.task == "pick" else text))

    def undo(self):
        if self.session.view.is_exercise and self.session.lesson.metric.name != "cosine":
            self.answering.do(Exercise.undone)

    @property
    def work(self):
        document = self.session.document
        answers = {key: each.exercise.entries for key, each in document.answers.items()}
        draft = document.draft and repr(document.draft.table)
        return encoded(document.lesson), draft, answers, document.has_unsaved_work


def random_command(draw):
    pick, number = draw.choice, draw.randrange
    cell = number(9), number(2), number(4)
    name, *arguments = pick(
        [
            ("session.set_method", pick(list(METHODS))),
            ("session.set_method", pick(list(METHODS))),
            ("session.set_metric", pick(METRICS), pick([None, "average"])),
            ("session.set_scale", pick(list(SCALES))),
            ("session.set_mode", pick(["replay", "replay", "compare", "practise", "homework"])),
            ("session.set_mode", "interpret"),
            ("session.set_topic", pick(["tanglegram", "criteria"])),
            ("session.compare", number(4), pick(list(METHODS))),
            ("session.cut", pick([None, Cut(3), *[Cut(height=draw.uniform(0, 3) ** 3)] * 5])),
            ("session.cut_by", pick([-1, 1, 1])),
            ("session.step", pick([-1, 1]), *(pick([False, True]) for _option in range(3))),
            ("session.go_to", Beat("find", number(4))),
            ("session.follow_tie", pick([None, None, 1])),
            ("session.follow_tie",),
            ("editing.open", pick([None, None, None, "points"])),
            ("editing.change", lambda draft: draft.with_values([cell])),
            ("editing.move_in_history", pick([-1, 1])),
            ("editing.close",),
            ("answer", str(number(30))),
            ("undo",),
        ]
        + [("session.load", Document(pick(LESSONS)))] * (number(4) == 0)
    )

    def command(user):
        target = user
        for part in name.split("."):
            target = getattr(target, part)
        target(*arguments)

    return command


@pytest.mark.parametrize("seed", range(40))
def test_the_document_is_as_if_every_job_were_instant(seed, monkeypatch):
    monkeypatch.setattr(runs, "is_quick", lambda *_size: False)
    draw, later = random.Random(seed), Later()
    instant, delayed = User(), User(later)
    session = delayed.session
    for _command in range(120):
        command = random_command(draw)
        command(instant)
        command(delayed)
        # What a person typed never waits.
        assert delayed.work[1:] == instant.work[1:]
        assert np.array_equal(session.lesson.data.values, instant.session.lesson.data.values)
        if later.busy:
            draw.choice([later.finish, later.fail, session.cancel, *[lambda: None] * 4])()
        shown = screen(session, delayed.answering)
        assert session.replays or isinstance(shown, EmptyScreen)
        assert all(replay.data is session.lesson.data for replay in session.replays.values())
        if draw.random() < 0.15:
            session.compute_again()
            later.finish_all()
            assert (delayed.work, session.view) == (instant.work, instant.session.view)
            assert bool(session.replays) == bool(instant.session.replays)


@pytest.mark.parametrize("finished", [False, True])
def test_a_height_cut_is_counted_under_the_method_that_was_chosen_first(finished):
    lesson = Lesson(dataset(np.random.default_rng(0).random((400, 2)) * 100), cut=Cut(height=40))
    session = Session(lesson, later := Later())
    later.finish()
    session.set_method("centroid")
    if finished:
        later.finish()
    session.set_scale("cumulative")
    later.finish_all()
    centroid = Session(replace(lesson, method="centroid")).replay
    assert session.lesson.cut == Cut(400 - centroid.kept_merges(Cut(height=40)))
