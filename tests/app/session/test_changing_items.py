"""Answers and choices stay with their items, whatever is done to the table."""

import random
from dataclasses import replace

import numpy as np
import pytest

from algorithm.dataset import Group
from app.draft import Draft
from app.lesson.lesson import Cut, Lesson
from app.session.opening import open_file
from tests.app.session.test_saving import User
from tests.making import dataset

MERGES = "C E", "14.1", "29.4 65.8 57.2"


def homework(*texts):
    user = User()
    user.session.set_mode("homework")
    user.type(*texts)
    return user


def edit(user, *edits):
    user.editing.open()
    for each in edits:
        user.editing.change(each)
    user.editing.close()


def remove(name):
    return lambda draft: draft.without_items([draft.table.labels.index(name)])


def append(name, row):
    def appended(draft):
        item = len(draft.table)
        cells = [(item, column, value) for column, value in enumerate(row)]
        return draft.with_values(cells).with_label(item, name)

    return appended


def by_name(user):
    exercise = user.answering.exercise
    members = [frozenset([name]) for name in exercise.question.lesson.data.labels]
    rows = []
    for entry in exercise.entries:
        pair = members[entry.first], members[entry.second]
        named = set().union(*(members[item] for item in entry.members)) if entry.cut else pair
        rows.append((entry.action, named, entry.value))
        members += [pair[0] | pair[1]] * (entry.action == "merge")
    return rows


def finished():
    user = homework()
    while not (exercise := user.answering.exercise).finished:
        exact = exercise.report.exact
        if exercise.task == "pick":
            user.answering.do(lambda old, exact=exact: old.chosen(*exact.closest()))
        else:
            user.type(f"{exact.value(tuple(sorted(exercise.target, reverse=True))):.2f}")
    user.type("ACE BD")
    assert user.answering.exercise.report.status == "right"
    return user


@pytest.mark.parametrize("seed", range(12))
def test_items_that_are_removed_and_typed_again_get_their_own_answers_back(seed):
    user, draw = finished(), random.Random(seed)
    before, data = by_name(user), user.session.lesson.data
    names = draw.sample(data.labels, draw.randint(1, 3))
    edits = [*map(remove, names)]
    edits += [append(name, data.values[data.labels.index(name)]) for name in names[::-1]]
    for some in [edits] if seed % 2 else [[each] for each in edits]:
        edit(user, *some)
        user.answering.exercise.marked()
    assert by_name(user) == before
    assert user.answering.exercise.checked().report.status == "right"
    assert len(user.session.document.unsaved_answers) == 1


def test_an_item_that_comes_and_goes_costs_no_answer_and_no_file(tmp_path):
    user = finished()
    before = by_name(user)
    user.save_answers(path := tmp_path / "a.csv")
    edit(user, append("F", [0, 0]))
    assert by_name(user) == [row for row in before if row[0] != "cut"]
    assert (user.answering.answers.path, user.session.document.unsaved_answers) == (None, [])
    edit(user, remove("F"))
    assert (by_name(user), user.answering.answers.path) == (before, path)
    assert len(open_file(path).found.lesson.data) == 5


def test_without_an_item_the_work_holds_until_it_would_merge():
    user = homework(*MERGES, "B D", "28.3")
    before = by_name(user)
    edit(user, remove("B"))
    assert by_name(user) == [before[0], before[1], before[3]]
    assert user.answering.exercise.checked().report.wrong == []
    [kept] = user.session.document.unsaved_answers
    assert len(kept.exercise.entries) == len(before)


def test_practice_stays_with_its_numbers_and_homework_with_its_names_when_those_are_exchanged():
    user = homework(*MERGES)
    before = by_name(user)
    user.session.set_mode("practise")
    user.type("C E", "29.4")
    edit(user, lambda d: d.with_label(0, "C").with_label(2, "A").with_values([(3, 0, 80.01)]))
    assert user.answering.exercise.report.wrong == []
    user.session.set_mode("homework")
    assert by_name(user) == before


def test_renaming_to_close_a_gap_brings_back_no_answer_of_the_removed_item():
    user = homework("B D", "28.3", "1 2 3", "A E", "20")
    edit(user, remove("C"))
    before = [row[2] for row in by_name(user)]
    edit(user, lambda draft: draft.with_label(2, "C").with_label(3, "D"))
    assert [row[2] for row in by_name(user)] == before
    assert [value.text for value in before] == ["28.3", "1", "3", "20"]


@pytest.mark.parametrize(
    "change", [lambda draft: draft.with_label(1, "Carol"), append("Zed", [1, 2])]
)
def test_no_other_item_inherits_the_answers_of_one_that_is_removed(change):
    user = homework("B D", "28.3")
    edit(user, remove("B"), change)
    assert by_name(user) == []
    assert len(user.session.document.unsaved_answers) == 1


@pytest.mark.parametrize("crashes", [False, True])
def test_answers_on_the_first_of_many_items_move_up_with_them(tmp_path, crashes):
    user = User(Lesson(dataset(np.arange(60) ** 2, map("p{}".format, range(60)))))
    user.session.set_mode("homework")
    user.type("p2 p3", "5")
    before = by_name(user)
    user.editing.open()
    user.editing.change(remove("p1"))
    user = user.recovered(tmp_path) if crashes else user
    user.editing.close()
    user.session.set_mode("homework")
    user.runs.finish_all()
    assert by_name(user) == before


def test_answers_follow_rows_that_are_pasted_in_another_order():
    user = finished()
    before, data = by_name(user), user.session.lesson.data
    rows = zip(data.labels, data.values.tolist(), strict=True)
    lines = [f"{name}\t{x}\t{y}" for name, (x, y) in rows][::-1]
    edit(user, lambda draft: draft.with_pasted(lines, 0, -1, "."))
    assert by_name(user) == before
    assert user.answering.exercise.checked().report.status == "right"


def test_the_latest_homework_is_the_one_that_goes_on():
    user = homework("C E", "14.1", "29.4 65.8 99")
    edit(user, remove("B"))
    user.answering.do(lambda exercise: exercise.checked().review(2).answered("57.2"))
    edit(user, remove("A"))
    assert by_name(user)[-1][2].text == "57.2"


def test_homework_that_came_along_and_was_saved_is_work_of_its_own(tmp_path):
    user = homework(*MERGES)
    edit(user, remove("B"))
    user.save_answers(path := tmp_path / "four.csv")
    user.session.set_method("single")
    assert (user.answering.answers.path, user.answering.answers.is_unsaved) == (path, True)


def test_a_renamed_measurement_is_in_the_answers_file_that_counts_as_saving_it(tmp_path):
    user = homework(*MERGES)
    edit(user, lambda draft: draft.with_header(0, "Algebra"))
    user.save_answers(path := tmp_path / "a.csv")
    assert not user.session.document.has_unsaved_work
    assert open_file(path).found.lesson.data.columns[0] == "Algebra"


def test_names_that_the_answers_have_not_seen_are_not_saved_with_them(tmp_path):
    user = homework(*MERGES)
    user.editing.open()
    user.editing.change(lambda draft: draft.with_label(0, "Ann"))
    [answers] = user.session.document.unsaved_answers
    user.saving.save_answers(answers, tmp_path / "a.csv", lambda: None, user.failures.append)
    user.disk.finish_all()
    assert user.session.document.has_unsaved_data


def test_homework_keeps_to_exchanged_names_while_an_item_is_added():
    user = homework(*MERGES)
    before = by_name(user)
    edit(user, lambda draft: draft.with_label(0, "C").with_label(2, "A"), append("F", [0, 0]))
    assert by_name(user) == before


def test_pasted_names_leave_practice_with_its_numbers():
    user = User()
    user.session.set_mode("practise")
    user.type("C E", "29.4")
    edit(user, lambda draft: draft.with_pasted(["C", "B", "A"], 0, -1, "."))
    assert (len(user.answering.exercise.entries), user.answering.exercise.report.wrong) == (2, [])


def test_an_empty_exercise_does_not_keep_work_from_coming_back():
    user = homework()
    user.answering.restart()
    edit(user, append("F", [0, 0]))
    user.type("C E", "14.1")
    edit(user, remove("F"))
    assert len(by_name(user)) == 1


def test_recovery_shows_the_saved_homework_and_not_the_older(tmp_path):
    user = homework(*MERGES)
    edit(user, remove("B"))
    user.type("A C+E", "29.4")
    user.save_answers(path := tmp_path / "four.csv")
    other = user.recovered(tmp_path)
    assert by_name(other) == by_name(user)
    assert (other.answering.answers.path, other.answering.answers.is_unsaved) == (path, False)


def tied():
    lesson = Lesson(dataset([0, 1, 2, 10, 11, 30]), method="complete", cut=Cut(4))
    user = User(lesson.with_tie(0, 1))
    user.editing.open()
    return user, user.session.lesson


@pytest.mark.parametrize(
    "change",
    [
        lambda draft: draft.with_values([(5, 0, 31)]),
        lambda draft: draft.with_values([(5, 0, np.nan)]),
        lambda draft: draft.without_items([5]),
    ],
)
@pytest.mark.parametrize("closed", [False, True])
def test_undo_brings_back_the_tie_choices_even_after_the_editor_was_closed(change, closed):
    user, before = tied()
    user.editing.change(change)
    assert (user.session.lesson.ties, user.session.lesson.cut) == ((), Cut(4))
    if closed:
        user.editing.close()
        user.editing.open()
    while user.editing.edits.can_move(-1):
        user.editing.move_in_history(-1)
    lesson = user.session.lesson
    assert (lesson.ties, lesson.cut, len(lesson.data)) == (before.ties, before.cut, 6)
    assert not user.session.document.has_unsaved_data


def test_a_cut_never_has_more_clusters_than_items():
    user, _before = tied()
    user.editing.change(lambda draft: draft.without_items([0, 1, 2]))
    assert user.session.lesson.cut == Cut(3)
    user.editing.move_in_history(-1)
    assert user.session.lesson.cut == Cut(4)


@pytest.mark.parametrize(
    ("pasted", "groups"),
    [
        ("Sato\t3\nKim\t1\nLee\t2", "zxy"),
        ("Kimura\t1\nLee\t7", "xyz"),
        ("Kimura\t1.5", "xyz"),
        ("Lee\nKim", "yxz"),
        ("Ito\t9\nKim\t1\nLee\t2\nSato\t3", " xyz"),
    ],
)
def test_groups_follow_pasted_names(pasted, groups):
    data = replace(
        dataset([1, 2, 3], ["Kim", "Lee", "Sato"]), groups=(Group("class", ("x", "y", "z")),)
    )
    [group] = Draft(data).with_pasted(pasted.split("\n"), 0, -1, ".").table.groups
    assert group.values == tuple(each.strip() for each in groups)
