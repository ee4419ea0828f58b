"""A large table is edited on a thread. Here every table counts as large, and edits are held up."""

import threading

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.draft import Draft
from app.files.lesson_file import read_lesson
from app.session import editing


@pytest.fixture
def go(monkeypatch):
    """Edits of values wait until this is set."""
    event, with_values = threading.Event(), Draft.with_values
    monkeypatch.setattr(editing, "_MOST_AT_ONCE", 0)
    monkeypatch.setattr(Draft, "with_values", lambda *edit: event.wait(20) and with_values(*edit))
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


def test_a_bad_cell_is_refused_and_the_next_is_kept(user, go):
    first = user.lesson.data.values[0, 0]
    user.press("x Return 2 Return", wait=False)
    go.set()
    user.settle()
    assert "“x” is not a number" in user.window.notice.text.text()
    assert user.lesson.data.values[0].tolist() == [first, 2]
    assert user.window.editor.table.model().index(1, 1).data() == f"{first:g}"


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
