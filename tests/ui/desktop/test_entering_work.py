import threading
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.explain.sentence import plain
from app.practice.exercise import Exercise
from app.session import screen
from ui.common.window_style import style_of
from ui.drawing.fonts import LEGIBLE, Font
from ui.drawing.prose import Paragraph

WARD = ["C E", "29.4", "65.8", "57.2", "B D", "32.7", "72.8", "A CE", "67.3", ""]
MERGES = "C\tE\t14.1\nB\tD\t28.3\nA\tCE\t29.4\nACE\tBD\t67.3\n"


def advice(user):
    return plain(user.window.practise.feedback.sentence)


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")


def test_practice_ends_by_asking_for_two_cuts(start):
    user = start()
    user.press("P")
    user.type(*WARD)
    assert "Cut the tree into 2 clusters" in advice(user)
    user.type("AB")
    assert "Type every item once" in advice(user)
    user.type("AB, CDE")
    assert "is not one of the clusters" in advice(user)
    user.type("{A, C, E} {B, D}")
    assert "Cut the tree at height 20." in advice(user)
    user.type("A B CE D")
    assert user.window.answering.exercise.report.status == "right"
    assert len([entry for entry in user.window.answering.exercise.entries if entry.cut]) == 6
    assert "Cut the tree" not in advice(user)


def test_an_unclear_answer_is_asked_again_and_is_no_mistake(start):
    user = start()
    user.press("P")
    user.type("C E", "30")
    assert "Give another decimal" in advice(user)
    user.type("29.4")
    exercise = user.window.answering.exercise
    assert (len(exercise.entries), exercise.slips) == (2, ())


@pytest.mark.parametrize(
    "table",
    [MERGES, "Step\tFirst\tSecond\tHeight\n" + MERGES, MERGES.replace("\n", "\nmerge\t")[:-6]],
)
def test_a_pasted_table_is_marked_as_homework(start, table):
    user = start()
    user.press("H")
    paste(user, "merge\t" * ("merge" in table) + table)
    assert user.said == "Every step is right. Well done!"
    user.type("h=40: ACE, BD")
    assert [mark.verdict for mark in user.window.answering.exercise.report.marks] == ["right"] * 6


def test_pasting_fills_a_row_and_asks_before_it_replaces_work(start):
    user = start()
    user.press("H")
    user.type("C E", "14.1")
    paste(user, "29.4\t65.8\t57.2\n")
    assert len(user.window.answering.exercise.entries) == 4
    paste(user, MERGES)
    user.click("Cancel")
    assert user.window.answering.exercise.entries[1].action == "update"


def test_a_sum_is_shown_as_it_is_read(start):
    user = start()
    user.press("H")
    user.type("C E")
    user.window.answer_bar.field.insert("10・√2")
    assert user.window.answer_bar.reading.text() == "10 × √2 ≈ 14.14"


def test_a_button_switches_to_the_metric_that_was_used(start):
    user = start("--method", "single")
    user.press("H")
    user.type("C E", "20", "20", "60", "60")
    user.press("F9")
    user.click("Switch to Manhattan distance")
    assert (user.lesson.metric.name, user.said) == ("cityblock", "Everything so far is right.")


def test_long_advice_keeps_its_size(start):
    user = start(size=(800, 480))
    user.press("H")
    user.type("C E", "14.1", "31.6")
    user.press("F9")
    panel = user.window.practise.feedback
    style = style_of(panel)
    text = Paragraph(panel.sentence, Font(LEGIBLE), panel.width() / style.scale - 10, style.theme)
    assert panel.parentWidget().height() < text.height * style.scale <= panel.height()


def test_an_upper_triangle_typed_straight_through(start):
    user = start("--method", "average")
    user.press("Ctrl+M Up Right")
    user.type("17", "21", "31", "23", "30", "34", "21", "28", "39", "43")
    assert "upper triangle of 5 items" in user.window.editor.status.text()
    user.click("Done")
    assert user.lesson.data.labels == tuple("ABCDE")
    assert user.session.replay.heights.tolist() == [17, 22, 28, 33]


@pytest.fixture
def slow_marking(monkeypatch):
    marked = Exercise.marked
    monkeypatch.setattr(Exercise, "marked", lambda self: time.sleep(0.15) or marked(self))


def test_keys_keep_their_order_while_an_answer_is_marked(start, slow_marking, tmp_path):
    user = start()
    user.press("H")
    field = user.window.answer_bar.field
    for answer in ["C E", "14.1", "29.4"]:
        QTest.keyClicks(field, answer)
        QTest.keyClick(field, Qt.Key.Key_Return)
        assert user.session.marking.busy
    user.press("Ctrl+S", wait=False)
    user.name_file(tmp_path / "work.csv")
    assert "update,C+E,A,29.4" in (tmp_path / "work.csv").read_text("utf-8-sig")


def test_typing_a_homework_problem_stays_under_its_tab(start):
    user = start()
    user.press("H Ctrl+N")
    user.type("1", "2", "3", "4")
    assert user.window.toolbar.modes["homework"].isChecked()
    assert "plot" not in user.window.editor.status.text()


def test_homework_stays_for_a_blink_while_it_is_marked_anew(start, monkeypatch, qtbot):
    user, go, marked = start(), threading.Event(), Exercise.marked
    user.click("Check homework")
    paste(user, MERGES)
    window = user.window
    monkeypatch.setattr(screen, "_QUICK_ENTRIES", 0)
    monkeypatch.setattr(Exercise, "marked", lambda exercise: go.wait(20) and marked(exercise))
    user.session.set_method("single")
    stayed = window.practise.isVisible(), window.answer_bar.isVisible()
    qtbot.waitUntil(window.replay.waiting_card.isVisible)
    go.set()
    user.settle()
    assert (stayed, window.practise.isVisible()) == ((True, True), True)
