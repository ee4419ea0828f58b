from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from algorithm.measurements import Metric
from app.files.lesson_file import read_lesson
from app.lesson.lesson import Cut, Lesson
from app.practice.exercise import Exercise
from app.practice.problems import Recipe, problem
from app.session.answering import Answering, Habits
from app.session.document import Document
from app.session.editing import Editing
from app.session.opening import open_file
from app.session.recovery import Recovered, encoded_recovery, read_recovery
from app.session.saving import FileChanged, Saving
from app.session.session import Session
from tests.jobs import Later
from tests.making import AWKWARD_LABELS, dataset, students


class User:
    def __init__(self, lesson=None):
        self.runs, self.disk, self.failures = Later(), Later(), []
        self.session = Session(lesson or students(), self.runs)
        self.editing, self.answering = Editing(self.session), Answering(self.session)
        self.saving = Saving(self.session, self.disk)

    def edit(self, value, item=0):
        if not self.session.document.draft:
            self.editing.open()
        self.editing.change(lambda draft: draft.with_values([(item, 0, value)]))

    def type(self, *texts):
        for text in texts:
            assert self.answering.do(lambda exercise, text=text: exercise.answered(text))

    def save(self, path):
        self.saving.save_lesson(path, lambda: None, self.failures.append)

    def save_answers(self, path):
        self.saving.save_answers(self.answering.answers, path, lambda: None, self.failures.append)
        self.disk.finish_all()

    def recovered(self, folder):
        answers = list(map(self.answering.updated, self.session.document.answers_to_recover))
        (path := folder / "copy.zip").write_bytes(
            encoded_recovery(Recovered(self.session.state, self.saving.stamps), answers)
        )
        other = User()
        other.session.start_afresh(read_recovery(path).state)
        other.runs.finish_all()
        return other


def test_an_edit_made_during_a_save_is_still_unsaved(tmp_path):
    user = User()
    user.edit(1)
    user.save(path := tmp_path / "a.dendrostep")
    user.edit(2)
    user.disk.finish_all()
    assert read_lesson(path.read_bytes()).data.values[0, 0] == 1
    assert user.session.document.has_unsaved_data
    user.save(path)
    user.disk.finish_all()
    assert not user.session.document.has_unsaved_data


def test_an_answer_typed_during_a_save_is_still_unsaved(tmp_path):
    user = User()
    user.session.set_mode("homework")
    user.type("C E", "14.1")
    user.saving.save_answers(user.answering.answers, tmp_path / "a.csv", lambda: None, print)
    user.type("29.4")
    user.disk.finish_all()
    assert user.session.document.has_unsaved_work


def test_a_failed_save_is_reported_whatever_starts_meanwhile(tmp_path):
    user, went_on = User(), []
    user.edit(1)
    user.save(tmp_path / "no such folder" / "a.dendrostep")
    user.saving.when_idle(lambda: went_on.append(True))
    user.save(tmp_path / "b.dendrostep")
    user.session.set_method("single")
    user.session.cancel()
    user.disk.finish_all()
    assert ["Cannot write" in str(error) for error in user.failures] == [True]
    assert ((tmp_path / "b.dendrostep").exists(), went_on) == (True, [])


def test_a_save_that_ends_after_other_data_was_loaded_is_not_that_datas_file(tmp_path):
    user = User()
    user.save(tmp_path / "a.dendrostep")
    user.session.load(Document(Lesson(dataset(range(4))), revision=1))
    user.disk.finish_all()
    assert (user.session.document.path, user.session.document.has_unsaved_data) == (None, True)


def test_a_file_that_changed_elsewhere_is_not_overwritten(tmp_path):
    first, second, path = User(), User(), tmp_path / "a.dendrostep"
    for _twice in range(2):
        first.save(path)
    first.disk.finish_all()
    second.edit(5)
    second.save(path)
    second.disk.finish_all()
    first.save(path)
    first.disk.finish_all()
    assert list(map(type, first.failures)) == [FileChanged]
    assert read_lesson(path.read_bytes()).data.values[0, 0] == 5


def test_a_save_waits_for_a_cut_that_is_still_being_counted(tmp_path):
    user = User(Lesson(dataset(np.random.default_rng(0).random((400, 2))), cut=Cut(height=2)))
    user.session.set_scale("cumulative")
    user.save(path := tmp_path / "a.dendrostep")
    user.runs.finish_all()
    user.disk.finish_all()
    assert read_lesson(path.read_bytes()).cut == user.session.lesson.cut != Cut(height=2)


OWN = Lesson(dataset([(0, 0), (1, 0), (5, 0), (9, 2), (20, 1)], AWKWARD_LABELS), method="average")


@pytest.mark.parametrize(
    ("mode", "habits", "texts"),
    [
        ("homework", Habits("homework"), ["髙橋 ①班", "1", "4.5", "7"]),
        ("homework", Habits("homework merges"), ["髙橋 ①班", "1"]),
        ("practise", Habits("at once"), ["髙橋 ①班", "4.5"]),
        ("practise", Habits("at the end", True), ["1", "(2+8)/2"]),
    ],
)
def test_saved_answers_reopen_where_they_were_left(tmp_path, mode, habits, texts):
    user = User(OWN)
    user.session.set_mode(mode)
    user.answering.restart(habits)
    user.type(*texts)
    assert user.session.document.has_unsaved_work
    user.save_answers(path := tmp_path / "mine.csv")
    assert not user.session.document.has_unsaved_work
    other = User()
    other.session.load(open_file(path).found, mode)
    before, after = user.answering.exercise, other.answering.exercise
    assert (after.style, after.entries, after.task) == (before.style, before.entries, before.task)
    assert (other.session.lesson.method, other.answering.answers.path) == ("average", path)
    assert (other.session.lesson.data.values == OWN.data.values).all()
    assert not other.session.document.has_unsaved_work


def test_a_file_with_the_students_own_notes_is_not_saved_over(tmp_path):
    (path := tmp_path / "mine.csv").write_text(
        "action,first,second,value,note\nmerge,A,B,10.0,unsure\n# problem W5P-1,,,\n"
    )
    document = open_file(path).found
    assert ([each.path for each in document.answers.values()], document.source) == ([None], path)


def test_homework_is_saved_under_the_method_that_it_was_last_shown_with(tmp_path):
    user = User()
    user.session.set_mode("homework")
    user.type("C E", "14.1", "20")
    user.save_answers(tmp_path / "first.csv")
    user.session.set_method("single")
    user.session.set_mode("replay")
    user.session.set_method("complete")
    [answers] = user.session.document.unsaved_answers
    assert user.answering.updated(answers).exercise.question.lesson.method == "single"


def test_correcting_the_data_keeps_the_homework_and_marks_it_again():
    user = User()
    user.session.set_mode("homework")
    user.type("C E", "10")
    assert user.answering.exercise.checked().report.wrong == [0]
    user.edit(50, item=4)
    user.editing.close()
    assert user.answering.exercise.checked().report.wrong == []


def test_recovery_brings_back_edits_a_half_typed_row_and_all_answers(tmp_path):
    user = User()
    assert user.session.document.unsaved_work == ()
    user.session.set_mode("practise")
    user.type("C E", "29.4")
    user.session.set_mode("homework")
    user.type("B D", "3")
    user.edit(71)
    user.edit(33, item=5)
    other = user.recovered(tmp_path)
    document = other.session.document
    assert (document.lesson.data.values[0, 0], document.draft.table.values[5, 0]) == (71, 33)
    assert [each.exercise.entries for each in document.unsaved_answers] == [
        each.exercise.entries for each in user.session.document.unsaved_answers
    ]
    other.editing.close()
    assert other.answering.exercise.entries[0].value.text == "3"


@pytest.mark.parametrize("large", [False, True])
def test_recovery_keeps_a_problems_code_and_the_sample_of_large_data(tmp_path, large):
    user, recipe = (
        User(Lesson(dataset(np.arange(400) ** 2, map("i{}".format, range(400))))),
        Recipe(3),
    )
    user.runs.finish_all()
    if not large:
        user.answering.set_problem(recipe, problem(recipe))
    user.session.set_mode("homework")
    user.answering.do(lambda exercise: exercise.chosen(0, 1).answered("7"))
    user.answering.do(Exercise.checked)
    other = user.recovered(tmp_path)
    assert other.answering.exercise.entries == user.answering.exercise.entries
    assert other.answering.answers.code == ("" if large else recipe.code)


def _scores(items):
    """The first row is all zeros and the last column constant."""
    values = np.random.default_rng(items).integers(1, 99, (items, 3)) * [1, 1, 0]
    values[0] = 0
    return Lesson(dataset(values, map("i{}".format, range(items))), method="average")


@pytest.mark.parametrize("items", [3, 6, 80])
@pytest.mark.parametrize("metric", [Metric("cosine"), Metric("mahalanobis")])
@pytest.mark.parametrize("corrected", [False, True])
def test_homework_outlasts_a_metric_that_gives_no_tree(tmp_path, items, metric, corrected):
    user = User(_scores(items))
    user.session.set_mode("homework")
    user.type("i1 i2", "40")
    if corrected:
        user.answering.do(lambda exercise: exercise.checked().resumed().answered("3").checked())
        user.answering.do(lambda exercise: exercise.review(1).answered("4"))
    entries = user.answering.exercise.entries
    user.session.set_metric(metric)
    user.runs.finish_all()
    assert not user.session.replays
    restored, reopened = user.recovered(tmp_path), User()
    user.save_answers(path := tmp_path / "answers.csv")
    reopened.session.load(open_file(path).found, "homework")
    for other in (restored, reopened):
        other.session.set_metric(Metric())
        other.runs.finish_all()
        assert other.answering.exercise.marked().entries == entries


def test_recovery_keeps_the_practice_of_each_metric_on_large_data(tmp_path):
    user, metrics = User(_scores(80)), [Metric(), Metric("cityblock"), Metric(standardize=True)]
    for value, metric in enumerate(metrics):
        user.session.set_metric(metric)
        user.session.set_mode("practise")
        user.runs.finish_all()
        user.answering.restart(Habits("at the end"))
        user.type("i1 i2", str(value))
    other = user.recovered(tmp_path)
    for value, metric in enumerate(metrics):
        other.session.set_metric(metric)
        other.runs.finish_all()
        assert other.answering.exercise.entries[-1].value.value == value


@pytest.mark.parametrize("kept", [8, 79])
def test_homework_on_the_first_items_stays_when_later_ones_are_removed(kept):
    user = User(_scores(80))
    user.session.set_mode("homework")
    user.type("i1 i2", "40")
    user.editing.open()
    user.editing.change(lambda draft: draft.without_items(range(kept, 80)))
    user.editing.close()
    user.runs.finish_all()
    assert user.answering.exercise.entries[0].value.text == "40"


@pytest.mark.parametrize("metric", [Metric(standardize=True), Metric("mahalanobis")])
def test_a_sample_is_measured_on_the_scale_of_all_the_items(metric):
    values = np.random.default_rng(1).normal(size=(300, 12)) * np.arange(1, 13)
    user = User(Lesson(dataset(values), method="average", metric=metric))
    user.session.set_mode("homework")
    name = "seuclidean" if metric.standardize else "mahalanobis"
    expected = squareform(pdist(values, name))[:8, :8]
    assert user.answering.exercise.question.distances == pytest.approx(expected)


def test_answers_whose_file_is_written_over_count_as_unsaved(tmp_path):
    user, path = User(), tmp_path / "a.csv"
    for mode, texts in [("homework", ("C E", "14.1")), ("practise", ("C E", "29.4"))]:
        user.session.set_mode(mode)
        user.type(*texts)
        user.save_answers(path)
    [homework] = user.session.document.unsaved_answers
    assert (homework.exercise.is_homework, homework.path) == (True, None)


def test_practice_that_goes_on_under_another_scale_leaves_the_file_to_the_old(tmp_path):
    user = User()
    user.session.set_mode("practise")
    user.type("C E", "29.4")
    user.save_answers(tmp_path / "a.csv")
    user.answering.switch_to(replace(user.session.lesson, scale="squared"))
    assert (user.session.lesson.scale, user.answering.answers.path) == ("squared", None)
