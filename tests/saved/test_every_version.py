"""A sample of each released format, as that version wrote it. The samples never change."""

from pathlib import Path

import pytest

from app.lesson.beats import Beat
from app.lesson.lesson import Cut
from app.session.answering import Answering
from app.session.opening import open_file
from app.session.session import Session
from tests.making import students


def opened(name):
    return open_file(Path(__file__).parent / name).found


def test_lesson_version_1():
    session = Session(lesson := opened("version-1.dendrostep").lesson)
    assert (lesson.beat, lesson.cut, lesson.scale) == (Beat("join", 2), Cut(2), "half")
    assert list(map(session.replay.names, session.beat_state().pair)) == ["A", "CE"]


def test_lesson_version_2():
    lesson = opened("version-2.dendrostep").lesson
    assert lesson.data.values[-1].tolist() == [81 - item**2 for item in range(10)]
    assert (lesson.topic, lesson.rival) == ("branches", "complete")
    assert (lesson.data.preparation.similarity, lesson.data.preparation.incomplete) == (100, ("K",))


def test_answers_that_name_no_problem():
    answering = Answering(Session(students()))
    answering.take(opened("answers-1.csv"), pytest.fail)
    verdicts = [mark.verdict for mark in answering.exercise.report.marks]
    assert verdicts == ["right", "wrong", "right", "right"]


def test_answers_that_hold_their_data():
    [answers] = opened("answers-2.csv").answers.values()
    assert (answers.lesson.method, answers.lesson.data.values[2].tolist()) == ("single", [6, 5, 0])
    assert (answers.exercise.report.status, answers.exercise.task) == ("incomplete", "update")
