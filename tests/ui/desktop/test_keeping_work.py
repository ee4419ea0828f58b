"""No work is lost, and what is exported is what is shown."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from app.files.lesson_file import encoded, read_lesson
from app.practice.problems import Recipe
from app.session.answering import Habits
from tests.making import students
from ui.common.worker import Worker
from ui.desktop.preferences import Preferences, settings_folder

ROOT = Path(__file__).parents[3]


def copies():
    return list((settings_folder() / "recovery").glob("*.zip"))


def restored(start, qtbot, user):
    """A new window with what this one would leave if it crashed."""
    recovery = user.window.recovery
    qtbot.waitUntil(lambda: not (recovery.timer.isActive() or recovery.worker.busy))
    recovery._lock.unlock()
    again = start()
    again.click("Restore")
    return again


def test_an_edit_survives_cancelling_its_computation(start, tmp_path):
    (path := tmp_path / "many.csv").write_text("".join(f"{n * n}\n" for n in range(2500)))
    user = start(path)
    user.press("Ctrl+E")
    user.press("7 Return", wait=False)
    user.window.editor.finish()
    user.press("Esc", wait=False)
    assert (user.lesson.data.values[0, 0], user.replay.points.isVisible()) == (7, False)
    assert "•" in user.window.windowTitle()
    user.click("Compute again")
    assert user.replay.points.isVisible()
    assert user.session.replay.data.values[0, 0] == 7


def test_a_student_saves_quits_carries_on_and_hands_in_one_file(start, tmp_path):
    user = start("--method", "single")
    user.press("H Ctrl+M")
    user.type("2", "6", "5")
    user.click("Done")
    user.type("A B", "2")
    user.press("Ctrl+S")
    user.name_file(path := tmp_path / "mine.csv")
    user.press("Ctrl+Q")
    assert not user.window.isVisible()
    again = start()
    again.press("Ctrl+O")
    again.name_file(path)
    assert again.said == "What did you get between C and AB?"
    again.type("5", "5")
    again.press("Ctrl+S")
    assert again.dialog is None
    last = start(path)
    assert (last.lesson.method, len(last.window.answering.exercise.entries)) == ("single", 3)


def test_two_windows_on_one_lesson_do_not_overwrite_each_other(start, tmp_path):
    (path := tmp_path / "a.dendrostep").write_bytes(encoded(students()))
    first, second = start(path), start(path)
    second.press("1 Ctrl+S")
    first.settle()
    first.press("2 Ctrl+S")
    assert "changed elsewhere" in first.dialog.text()
    assert read_lesson(path.read_bytes()).method == "single"
    first.click("Replace it")
    assert read_lesson(path.read_bytes()).method == "complete"


def test_a_failed_save_keeps_the_window_open(start, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    (path := folder / "a.dendrostep").write_bytes(encoded(students()))
    user = start(path)
    path.unlink()
    folder.rmdir()
    user.press("Ctrl+E")
    user.type("75")
    user.press("Ctrl+Q")
    user.click("Save to")
    assert (user.window.isVisible(), "not saved" in user.dialog.text()) == (True, True)


KILLED = """
import os, time
from tests.ui.driver import Driver
from ui.desktop.preferences import QSettings
folder = os.environ["XDG_CONFIG_HOME"]
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
user = Driver("--problem", "A5P-12")
user.press("H")
user.type("A B", "12.5", "30")
while not user.window.recovery.path.exists():
    user.settle()
print(flush=True)
time.sleep(60)
"""


def test_homework_comes_back_after_the_program_is_killed(start):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", KILLED]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        # While its window lives, a copy is not on offer.
        assert (start().dialog, len(copies())) == (None, 1)
        other.kill()
    start().click("Later")
    user = start()
    user.click("Restore")
    answers = user.window.answering.answers
    assert [entry.value.text for entry in answers.exercise.entries] == ["12.5", "30"]
    assert (answers.code, copies()) == ("A5P-12", [user.window.recovery.path])
    user.press("Ctrl+Q")
    user.click("Discard answers")
    assert copies() == []


def test_saving_removes_the_recovery_copy(start, qtbot, tmp_path):
    user = start()
    user.press("Ctrl+E")
    user.type("75")
    qtbot.waitUntil(lambda: len(copies()) == 1)
    user.press("Ctrl+S")
    user.name_file(tmp_path / "a.dendrostep")
    qtbot.waitUntil(lambda: not copies())


def test_quitting_during_an_export_asks(start, tmp_path):
    user, go = start(), threading.Event()
    user.window.exports.start(path := tmp_path / "a", lambda _progress: go.wait() and path.touch())
    user.press("Ctrl+Q", wait=False)
    asked = user.dialog.text()
    user.dialog.defaultButton().click()
    still_open = user.window.isVisible()
    go.set()
    user.settle()
    assert ("export" in asked, still_open) == (True, True)
    assert (path.exists(), user.window.isVisible()) == (True, False)


def test_the_result_of_a_replaced_job_is_never_used(qtbot):
    worker, results = Worker(owner := QObject()), []
    worker.start(lambda _progress: "old", results.append, results.append)
    # It has ended, and its result is on its way to this thread.
    worker._launch()
    worker._threads[-1].join()
    worker.start(lambda _progress: "new", results.append, results.append)
    qtbot.waitUntil(lambda: not worker.busy)
    worker.stop()
    assert (results, owner.children()) == (["new"], [worker])


def test_the_table_that_is_copied_is_the_one_on_show(start):
    user = start()
    user.press("End")
    user.click("As in SciPy")
    user.choose("Edit", "Copy the matrix")
    copied = [row.split("\t") for row in QApplication.clipboard().text().splitlines()]
    assert (copied, copied[1]) == (user.matrix, ["Z[0]", "2", "4", "14.1", "2"])


def test_a_figure_saved_in_practice_is_the_students_own(start, tmp_path):
    user = start()
    user.press("P")
    user.type("C E")
    user.choose("File", "Save figure", "Dendrogram")
    user.name_file(path := tmp_path / "tree.svg")
    text = path.read_text(encoding="utf-8")
    assert (">14.1<" in text, "67.3" in text) == (True, False)


@pytest.mark.parametrize(
    "recent",
    ["@Invalid()", "@Variant(\\0\\0\\0\\x7fjunk)", "@Rect(1 2 3 4), x", "@ByteArray(a)", "5"],
)
def test_a_damaged_list_of_recent_files_is_passed_over(start, recent):
    settings_folder().mkdir(parents=True, exist_ok=True)
    (settings_folder() / "Dendrostep.ini").write_text(f"[General]\nrecent={recent}\ntheme=dark\n")
    user = start()
    user.choose("File", "Open recent")
    user.window.preferences.remember(Path("a.csv"))
    user.press("Ctrl+Q")
    assert (Path(Preferences.load().recent[0]).name, Preferences.load().theme) == ("a.csv", "dark")


def test_quitting_asks_about_each_piece_of_work_by_name_and_first_that_on_show(start, tmp_path):
    user = start()
    user.press("P")
    user.type("C E", "29.4")
    user.click("Check homework")
    user.type("C E", "14.1", "29.7")
    user.press("Ctrl+Q")
    assert "homework" in user.dialog.text()
    user.click("Discard answers")
    assert "practice of Ward" in user.dialog.text()
    user.click("Save answers")
    user.name_file(tmp_path / "practice.csv")
    assert "29.4" in (tmp_path / "practice.csv").read_text("utf-8")
    assert not user.window.isVisible()


def test_practice_that_has_a_file_is_unsaved_even_when_finished(start, qtbot, tmp_path):
    user = start()
    user.press("P")
    user.type("C E", "29.4")
    user.press("Ctrl+S")
    user.name_file(tmp_path / "practice.csv")
    user.type("65.8", "57.2", "B D", "32.7", "72.8", "A CE", "67.3", "ACE BD")
    assert user.window.answering.exercise.finished
    assert "•" in user.window.windowTitle()
    assert "•" in restored(start, qtbot, user).window.windowTitle()


def test_a_step_stays_one_to_redo_through_another_method_and_a_file(start, tmp_path):
    user = start()
    user.press("H")
    user.type("C E", "14.1", "29.4", "61.0", "57.2", "B D", "28.3", "32.7", "69.6")
    user.press("F9")
    user.type("65.8")
    user.click("Average")
    user.click("Ward")
    assert user.said == "Right: 6. To redo after your correction: 1."
    user.press("Ctrl+S")
    user.name_file(tmp_path / "work.csv")
    again = start(tmp_path / "work.csv")
    assert again.said == "Right: 6. To redo after your correction: 1."
    assert again.window.answering.answers.path == tmp_path / "work.csv"


def test_a_new_problem_is_worked_as_the_opened_file_was(start, tmp_path):
    user = start()
    user.press("P")
    user.window.answering.restart(Habits("at the end", first_distances=True))
    user.type("31.6")
    user.press("Ctrl+S")
    user.name_file(tmp_path / "work.csv")
    again = start(tmp_path / "work.csv")
    again.window.exercise_actions.set_problem(Recipe.of("W5P-1325"))
    again.settle()
    exercise = again.window.answering.exercise
    assert (exercise.style, exercise.first_distances, exercise.entries) == ("at the end", True, ())


def test_homework_outlasts_adding_an_item_and_is_named_when_set_aside(start):
    user = start()
    user.press("H")
    user.type("C E", "14.1", "29.4 65.8, 57.2")
    user.press("2 Ctrl+E Down Down Down Down Down")
    user.type("0", "0")
    user.click("Done")
    exercise = user.window.answering.exercise
    assert [(e.first, e.second) for e in exercise.entries] == [(2, 4), (6, 0), (6, 1), (6, 3)]
    assert (exercise.target, exercise.checked().report.wrong) == ((6, 5), [])
    assert len(user.session.document.unsaved_answers) == 1
    user.press("Ctrl+E Left Delete")
    user.click("Done")
    assert "earlier homework is kept" in user.window.notice.text.text()
    user.press("Ctrl+Q")
    assert "from before items were added or removed" in user.dialog.text()


def test_an_edited_problem_does_not_go_by_its_code_alone(start):
    user = start("--problem", "W5P-1325")
    user.press("Ctrl+E")
    user.type("1", "2")
    assert user.lesson.title == "Problem W5P-1325 (edited)"


@pytest.mark.parametrize(
    ("keys", "typed", "cell"),
    [
        ("Ctrl+N", "1 2 3 4 5", (2, 1)),
        ("Ctrl+N", "1 2", (1, 0)),
        ("Ctrl+M", "5 6 7 8", (3, 1)),
        ("Ctrl+M Up Right", "5 6 7 8 Return 9", (1, 3)),
    ],
)
def test_typing_goes_on_where_a_restored_table_stopped(start, qtbot, keys, typed, cell):
    user = start()
    user.press(keys)
    user.type(*(each.replace("Return", "") for each in typed.split()))
    again = restored(start, qtbot, user)
    assert again.window.editor.table.current_cell() == cell
    again.type("77")
    assert again.window.editor.draft.table.values[cell] == 77


def test_the_title_and_the_question_name_the_file_that_a_save_writes_over(start):
    user = start()
    user.press("Ctrl+S")
    user.name_file("week 2.dendrostep")
    assert user.window.windowTitle() == "Five students (week 2.dendrostep) – Dendrostep"
    user.press("Ctrl+E")
    user.type("1")
    user.press("Ctrl+Q")
    assert user.dialog.defaultButton().text() == "Save to “week 2.dendrostep”"
