import json
import os
import random
from dataclasses import fields, replace

import numpy as np
import pytest
from scipy.spatial.distance import squareform

from algorithm.measurements import Metric
from app.errors import InputError
from app.examples import example
from app.files.disk import write_atomically, write_together
from app.files.lesson_file import encoded, read_lesson
from app.files.spreadsheet import as_csv, csv_file
from app.lesson.beats import Beat
from app.lesson.lesson import Cut, Lesson, TieChoice
from app.session.session import Session
from tests.making import AWKWARD_LABELS, dataset, students

EVERYTHING = replace(
    example("geese"),
    title="雁",
    example="",
    method="complete",
    metric=Metric("minkowski", 3.0, True),
    scale="half",
    decimals=3,
    ties=(TieChoice("single", 2, 1),),
    beat=Beat("update", 7),
    cut=Cut(height=1.5),
    order="optimal",
    sideways=True,
    compared=("weighted", "single", "average", "complete"),
    axes=(0, 2),
    group=0,
    turn=(30.0, 10.5),
)


@pytest.mark.parametrize(
    "lesson",
    [
        EVERYTHING,
        example("cities"),
        Lesson(dataset([0.1, 1 / 3, 1e-9, 7, 8], AWKWARD_LABELS)),
        # Names that look like packed rows.
        Lesson(dataset([1, 2, 4, 8], ["x, ", "eA" * 200, "eA" * 200 + '"x', ', "' + "eA" * 200])),
        students(title="Week 5", data=replace(students().data, columns=("Art", "Japanese"))),
        Lesson(dataset(np.random.default_rng(0).random((20, 900)).repeat(6, axis=0))),
        Lesson(dataset(squareform(np.random.default_rng(0).random(79_800)), kind="distances")),
    ],
)
def test_a_lesson_comes_back_whole(lesson):
    back = read_lesson(encoded(lesson))
    assert replace(back, data=lesson.data) == lesson
    for field in fields(lesson.data):
        first, second = (getattr(each.data, field.name) for each in (lesson, back))
        assert (first == second).all() if field.name == "values" else first == second


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (encoded(students()).replace(b'"version": 2', b'"version": 3'), "newer Dendrostep"),
        (encoded(students())[:-40], "damaged"),
        (encoded(students()).replace(b"70.0", b"NaN"), "damaged"),
        (encoded(students()).replace(b'"p": 2.0', b'"p": 1' + b"0" * 400), "damaged"),
        (b'{"a": 1}', "not a Dendrostep lesson"),
    ],
)
def test_a_file_that_cannot_be_opened_says_why(content, words):
    with pytest.raises(InputError, match=words):
        read_lesson(content)


def test_any_damage_gives_a_working_lesson_or_a_message():
    draw, refused = random.Random(0), 0
    junk = [None, True, -1, 0, 1.5, 10**30, 10**400, "", "x", [], [1], [[]], {}, {"a": 1}]
    for _trial in range(600):
        holder = document = json.loads(
            encoded(students(ties=(TieChoice("complete", 2, 1),), cut=Cut(2)))
        )
        while True:
            key = draw.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list) and draw.random() < 0.8):
                break
            holder = holder[key]
        holder[key] = draw.choice(junk)
        try:
            session = Session(read_lesson(json.dumps(document).encode()))
            assert session.stop or session.beat_state().assignment.size == 5
        except InputError:
            refused += 1
    assert 400 < refused < 600


def test_a_failed_write_leaves_what_was_there(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "a.dendrostep").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    for write in (
        lambda: write_atomically(path, b"new"),
        lambda: write_together({tmp_path / "b": b"", path: b""}, (), {}),
    ):
        with pytest.raises(InputError, match="No space left"):
            write()
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {path.name: "old"}


def test_labels_never_become_spreadsheet_formulas():
    row = ["=1+1", "+a", "-b", "@c", "-3", "+1.5e3", "a=b"]
    assert as_csv([row]) == "'=1+1,'+a,'-b,'@c,-3,+1.5e3,a=b\n"
    assert csv_file([["髙橋"]]) == b"\xef\xbb\xbf" + "髙橋\n".encode()
