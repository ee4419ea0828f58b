"""Whatever a random session comes to, its recovery copy, and so its answers files, read back."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from algorithm.measurements import Metric
from algorithm.methods import METHODS
from algorithm.scales import SCALES
from app.errors import InputError
from app.examples import example
from app.practice.exercise import Exercise
from app.session.answering import Habits
from tests.app.session.test_saving import User

METRICS = Metric(), Metric("correlation"), Metric("mahalanobis"), Metric(standardize=True)
TEXTS = "0", "14.1", "-1+3", "=√2", "(1+2)/2", "1e200", "ACE BD", "h=3: A, B, C", ""


def answer(user, draw):
    exercise = user.answering.exercise
    if exercise.task == "pick":
        user.answering.do(lambda old: old.chosen(*draw.sample(old.report.work.live, 2)))
    else:
        user.answering.do(lambda old: old.answered(draw.choice(TEXTS)))


def edit(user, draw):
    user.editing.open()
    items, columns = user.editing.edits.draft.table.values.shape
    changes = [
        lambda draft: draft.without_items([draw.randrange(items)] * (items > 2)),
        lambda draft: draft.with_values([(items, c, draw.randint(0, 9)) for c in range(columns)]),
        lambda draft: draft.with_label(draw.randrange(items), draw.choice(["A", "B, C", "=1"])),
        lambda draft: draft.with_values([(1, 0, 1e200)]),
    ]
    user.editing.change(draw.choice(changes))
    user.editing.move_in_history(draw.choice([-1, 1, 1]))
    user.editing.close()


def act(user, draw, folder):
    session, answering = user.session, user.answering
    styles = ["homework", "homework merges"] if session.view.mode == "homework" else ["at the end"]
    steps = Exercise.checked, Exercise.resumed, Exercise.undone
    commands = [
        lambda: session.set_mode(draw.choice(["homework", "practise"])),
        lambda: session.set_method(draw.choice([*METHODS])),
        lambda: session.set_metric(draw.choice(METRICS), "average"),
        lambda: answering.switch_to(replace(session.lesson, scale=draw.choice([*SCALES]))),
        lambda: answering.exercise.entries and user.save_answers(folder / "a.csv"),
        lambda: edit(user, draw),
    ]
    if session.replays:
        commands += [lambda: answer(user, draw)] * 8
        commands += [
            lambda: answering.do(draw.choice(steps)),
            lambda: answering.restart(Habits(draw.choice(styles))),
        ]
    with suppress(InputError):
        draw.choice(commands)()
    user.runs.finish_all()


def work(user):
    document = user.session.document
    data = document.lesson.data
    entries = {each.exercise.entries for each in document.unsaved_answers}
    return data.labels, data.values.tolist(), document.has_unsaved_data, entries


@pytest.mark.parametrize("seed", range(16))
def test_every_state_comes_back(seed, tmp_path):
    draw, user = (
        random.Random(seed),
        User(example(["students", "rrna", "blobs", "blobs"][seed % 4])),
    )
    user.session.refused = lambda error: None
    user.session.set_mode("homework")
    user.runs.finish_all()
    for _action in range(30):
        act(user, draw, tmp_path)
        assert work(user.recovered(tmp_path)) == work(user)
