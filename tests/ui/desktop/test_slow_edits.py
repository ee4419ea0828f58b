"""A large table is edited on a thread. Here every table counts as large, and edits are held up."""

import threading

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.files.lesson_file import read_lesson
from app.session import editing


@pytest.fixture
def go(monkeypatch):
    """Edits wait until this is set."""
    event, applied = threading.Event(), editing.Editing._applied
    monkeypatch.setattr(editing, "_MOST_AT_ONCE", 0)
    monkeypatch.setattr(
        editing.Editing, "_applied", lambda *edit: event.wait(20) and applied(*edit)
    )
    yield event
    event.set()


@pytest.fixture
def user(start, go):
    user = start()
    user.press("Ctrl+E")
    return user


def test_edits_and_undo_keep_their_order_and_are_shown_meanwhile(user, go):
    before, table = user.lesson.data.values.tolist(), user.window.editor.table
    user.press("1 Return 2 Return 3 Return Ctrl+Z Up 4 Return 5 6", wait=False)
    shown = [table.model().index(1, column).data() for column in (1, 2)]
    assert (shown, user.lesson.data.values.tolist()) == (["1", "4"], before)
    go.set()
    user.settle()
    assert user.lesson.data.values.tolist() == [[1, 4], *before[1:]]
    # What was half typed as they arrived is still there.
    QTest.keyClicks(QApplication.focusWidget(), "7")
    user.press("Return")
    assert user.lesson.data.values[1, 0] == 567


@pytest.mark.parametrize(("slip", "words"), [("x", "is not a number"), ("- 1", "negative")])
def test_a_slip_is_refused_at_once_and_keeps_the_cursor(start, go, slip, words):
    user = start("--example", "cities")
    user.press(f"Ctrl+E 1 Return {slip} Return", wait=False)
    assert words in user.window.editor.status.text()
    user.press("2 Return", wait=False)
    go.set()
    user.settle()
    assert user.lesson.data.values[0, :3].tolist() == [0, 1, 2]


def test_a_bad_paste_is_refused_and_the_next_edit_is_kept(user, go):
    before = user.lesson.data.values[0].tolist()
    QApplication.clipboard().setText("7\tx")
    user.press("Ctrl+V Right 2 Return", wait=False)
    go.set()
    user.settle()
    assert "“x” is not a number" in user.window.notice.text.text()
    assert user.lesson.data.values[0].tolist() == [before[0], 2]


def test_saving_and_done_wait_for_the_edits(user, go, tmp_path):
    user.press("Ctrl+S")
    user.name_file(path := tmp_path / "a.dendrostep")
    user.press("1 Return 2 Ctrl+S Ctrl+E", wait=False)
    go.set()
    user.settle()
    assert read_lesson(path.read_bytes()).data.values[0].tolist() == [1, 2]
    assert (user.window.editor.is_open, user.session.document.has_unsaved_work) == (False, False)


@pytest.mark.parametrize("keys", ["Ctrl+Q", "Ctrl+N"])
def test_an_edit_under_way_counts_as_unsaved_work(user, go, keys):
    user.press(f"1 Return {keys}", wait=False)
    go.set()
    user.settle()
    assert "not saved" in user.dialog.text()
    assert (user.window.isVisible(), user.lesson.data.values[0, 0]) == (True, 1)


def test_points_that_are_added_and_dragged_meanwhile_all_arrive(user, go):
    editor, before = user.window.editor, user.lesson.data.values.tolist()
    for x in range(4):
        editor.move_point(0, [x, 9], begins=not x)
    editor.add_point([1, 2])
    editor.add_point([3, 4])
    go.set()
    user.settle()
    assert user.lesson.data.values.tolist() == [[3, 9], *before[1:], [1, 2], [3, 4]]
    user.press("Ctrl+Z Ctrl+Z Ctrl+Z")
    assert user.lesson.data.values.tolist() == before
