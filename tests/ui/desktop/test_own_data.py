import os

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from app.lesson.beats import Beat
from app.lesson.lesson import Lesson
from app.session.document import Document
from tests.making import AWKWARD_LABELS, dataset
from tests.ui.driver import LEFT

TABLE = "name,x,y\nKim,1,2\nLee,,3\nSato,4,6\nRoy,9,9\n"


@pytest.mark.parametrize(
    "keys",
    [
        ["17", "21", "30", "31", "34", "28", "23", "21", "39", "43"],
        ["Up", "Right", "17", "21", "31", "23", "", "30", "34", "21", "28", "39", "43"],
    ],
)
def test_typing_either_triangle_of_a_textbook_matrix(start, keys):
    user = start("--method", "average")
    user.press("Ctrl+M")
    for key in keys:
        user.press(key) if key.isalpha() else user.type(key)
    assert user.session.replay.heights.tolist() == [17, 22, 28, 33]
    user.click("Done")
    assert not user.window.editor.is_open


def test_typing_points_with_a_slip_and_undo(start):
    user = start("--method", "single")
    user.press("Ctrl+N")
    user.type("0", "0", "3", "4", "3", "x")
    assert "“x” is not a number" in user.window.editor.status.text()
    user.type("5")
    assert user.session.replay.heights.tolist() == [1, 5]
    user.press("Ctrl+Z")
    assert user.session.replay.heights.tolist() == [5]
    user.press("Ctrl+Y")
    assert user.lesson.data.labels == ("A", "B", "C")


def test_points_are_dragged_added_and_removed_on_the_plot(start):
    user = start()
    user.press("Ctrl+E")
    points = user.replay.points

    def place(x, y):
        return QPointF(points.picture.x.place(float(x)), points.picture.y.place(float(y)))

    user.drag(points, place(70, 90), place(55, 90))
    assert user.lesson.data.values[0] == pytest.approx([55, 90], abs=1)
    assert float(user.matrix[1][3]) == pytest.approx(5, abs=1)
    user.press("Ctrl+Z")
    assert user.lesson.data.values[0].tolist() == [70, 90]
    QTest.mouseDClick(points, LEFT, pos=user.at(points, place(60, 70)))
    user.click_at(points, place(100, 80), Qt.MouseButton.RightButton)
    assert user.lesson.data.labels == tuple("ACDEF")


@pytest.mark.parametrize("mend", ["fill", "leave out"])
def test_a_bad_cell_is_mended_in_the_preview(start, mend):
    user = start()
    QApplication.clipboard().setText(TABLE.replace(",", "\t"))
    user.press("Ctrl+V")
    assert "“Lee” has no value for “x”" in user.dialog.verdict.text()
    user.type("2") if mend == "fill" else user.click("Leave this row out")
    assert user.dialog.verdict.text().startswith(
        f"{4 if mend == 'fill' else 3} items × 2 measurements"
    )
    user.click("Open")
    assert ("Lee" in user.lesson.data.labels) == (mend == "fill")
    assert not user.window.notice.isVisible()


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_a_dropped_file_can_be_overruled_and_is_remembered(start, tmp_path):
    (path := tmp_path / "mine.csv").write_text(TABLE.replace(",,", ",2,"))
    user, offer = start(), QMimeData()
    offer.setUrls([QUrl.fromLocalFile(path)])
    details = Qt.DropAction.CopyAction, offer, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(9, 9).toPoint(), *details))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(9, 9), *details))
    user.settle()
    user.dialog.table.selectColumn(2)
    user.choose(user.dialog.columns.menu(), "Left out")
    user.click("Open")
    assert user.lesson.data.columns == ("x",)
    user.choose("File", "Open recent", "mine.csv")
    assert "2 measurements" in user.dialog.verdict.text()


def test_a_failed_open_leaves_the_work(start, tmp_path):
    (path := tmp_path / "bad.dendrostep").write_text("{")
    user = start()
    user.press("End Ctrl+O")
    user.name_file(path)
    assert "damaged" in user.dialog.text()
    assert (user.lesson.example, user.lesson.beat.stage) == ("students", "tree")


def test_edited_data_is_not_lost_without_a_question(start, tmp_path):
    user = start()
    user.press("Ctrl+E")
    user.type("75")
    user.click("Done")
    user.press("2 Right Ctrl+Q")
    user.click("Cancel")
    assert user.window.isVisible()
    user.press("Ctrl+Q")
    user.click("Save lesson")
    user.name_file(tmp_path / "mine")
    assert not user.window.isVisible()
    again = start(tmp_path / "mine.dendrostep")
    assert (again.lesson.data.values[0, 0], again.lesson.method, again.lesson.beat) == (
        75,
        "complete",
        Beat("find"),
    )
    again.press("1 End Ctrl+Q")
    assert not again.window.isVisible()


def test_a_half_typed_table_is_not_lost_either(start):
    user = start()
    user.press("Ctrl+N")
    user.type("1", "2", "3")
    user.choose("File", "Examples", "A chain")
    assert "not saved" in user.dialog.text()


def test_labels_are_never_markup(start, tmp_path):
    rows = [f"{label},{n},{n * n}" for n, label in enumerate(AWKWARD_LABELS)]
    name = "&x" if os.name == "nt" else "<i>&x"  # Windows allows no < in a file's name.
    (path := tmp_path / f"{name}.csv").write_text(
        "\n".join(["name,<u>,y", *rows]), encoding="utf-8"
    )
    user = start(path)
    assert [row[0] for row in user.matrix[1:]] == list(AWKWARD_LABELS)
    assert user.window.toolbar.data.text() == name.replace("&", "&&") + " ▾"
    user.hover(user.replay.table, user.cell(2, 0))
    assert "&lt;b&gt;" in user.replay.table.viewport().toolTip()
    assert {label.textFormat() for label in user.window.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }


def test_gaussian_groups_can_be_adjusted(start):
    user = start()
    user.choose(user.window.toolbar.data.menu(), "Adjust")
    user.press("Ctrl+A")
    user.type("3")
    assert (len(user.lesson.data), user.lesson.example) == (90, "blobs")


def test_undo_returns_to_the_cell(start):
    user = start("--method", "single")
    user.press("Ctrl+M")
    user.type("2", "66")
    user.press("Ctrl+Z")
    user.type("6", "5")
    assert user.lesson.data.values.tolist() == [[0, 2, 6], [2, 0, 5], [6, 5, 0]]


def test_a_table_pasted_into_a_blank_editor_is_read_as_a_file_is(start):
    user = start()
    QApplication.clipboard().setText("0\t1\t4\n1\t0\t3\n4\t3\t0\n")
    user.press("Ctrl+M Ctrl+V")
    user.click("Open")
    assert user.lesson.data.values.tolist() == [[0, 1, 4], [1, 0, 3], [4, 3, 0]]
    user.press("Ctrl+E Ctrl+V")
    assert "do not fit" in user.window.editor.status.text()


def test_a_cell_still_being_typed_does_not_replace_data_that_has_just_loaded(start):
    user = start()
    user.press("Ctrl+E 4")
    user.session.load(Document(Lesson(dataset(range(2500)))))
    user.settle()
    assert (len(user.lesson.data), user.session.document.has_unsaved_data) == (2500, False)


def test_enter_moves_on_by_one_cell_though_an_item_went_while_it_was_typed(start, qtlog):
    user = start()
    user.press("Ctrl+E 7")
    user.window.editor.remove_point(4)
    user.press("Return")
    assert user.window.editor.table.current_cell() == (0, 1)
    assert not [each.message for each in qtlog.records if "commitData" in each.message]


@pytest.mark.parametrize("command", ["Add a measurement", "Undo"])
def test_a_cell_that_is_being_typed_outlasts_the_editors_commands(start, command):
    user = start()
    user.press("Ctrl+N")
    user.type("1", "2", "3", "4")
    user.press("7")
    if command == "Undo":
        user.click("Undo")
        assert user.window.editor.draft.table.values.tolist() == [[1, 2], [3, 4]]
        user.click("Redo")
    else:
        user.choose(user.window.editor._menu.menu(), command)
    assert user.window.editor.draft.table.values[2:, 0].tolist() == [7]


def test_the_editor_shows_the_part_of_a_name_that_differs(start, tmp_path):
    rows = [f"Patient sample {number} (control),{number},1" for number in (16, 17, 25)]
    (tmp_path / "t.csv").write_text("\n".join(["name,x,y", *rows]))
    user = start("t.csv")
    user.press("Ctrl+E")
    cell = user.window.editor.table.model().index(2, 0)
    assert "…17" in cell.data()
    assert cell.data(Qt.ItemDataRole.EditRole) == "Patient sample 17 (control)"


def test_a_change_of_focus_that_overtakes_enter_loses_no_cell(start):
    """Qt acts on Enter later. By then the cell has been taken in, and Qt only logs a warning."""
    user = start()
    user.press("Ctrl+N")
    user.type("1", "2", "3")
    user.press("4")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    user.window.narration.setFocus()
    user.settle()
    assert user.window.editor.draft.table.values.tolist() == [[1, 2], [3, 4]]
