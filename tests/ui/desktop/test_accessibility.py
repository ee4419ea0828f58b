"""The window as a screen reader meets it: through Qt's accessibility interfaces."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy.spatial.distance import pdist, squareform

from app.explain.sentence import plain
from tests.ui.driver import LEFT
from ui.common import speech

NAME, ROLE = QAccessible.Text.Name, QAccessible.Role
POINTS = np.array([[0, 0], [3, 4], [21, 20], [50, 9], [47, 35]])


@pytest.fixture
def heard(monkeypatch):
    """Every announcement that reaches Qt."""
    messages = []

    class Listening:
        @staticmethod
        def updateAccessibility(event):
            messages.append(event.message())
            QAccessible.updateAccessibility(event)

    monkeypatch.setattr(speech, "QAccessible", Listening)
    return messages


@pytest.fixture
def app(start, tmp_path, heard):
    rows = "".join(f"{name},{x},{y}\n" for name, (x, y) in zip("PQRST", POINTS, strict=True))
    (tmp_path / "t.csv").write_text("name,x,y\n" + rows)
    QAccessible.setActive(True)
    yield start("t.csv", "--method", "average")
    QAccessible.setActive(False)


def children(interface):
    if interface.role() == ROLE.Table and not QAccessible.isActive():
        # Qt 6.9 renews a table's cells only while a real screen reader is running.
        table = interface.object()
        QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(interface))
        interface = QAccessible.queryAccessibleInterface(table)
    return [interface.child(index) for index in range(interface.childCount())]


def cells(panel):
    """By the names in their headers."""
    table, found = QAccessible.queryAccessibleInterface(panel), {}
    assert table.role() == ROLE.Table
    for child in children(table):
        if child.role() == ROLE.Cell:
            cell = child.tableCellInterface()
            (row,), (column,) = cell.rowHeaderCells(), cell.columnHeaderCells()
            found[row.text(NAME), column.text(NAME)] = child
    return found


def values(panel):
    return {names: cell.text(NAME) for names, cell in cells(panel).items()}


def everything(interface):
    """All that can be learnt, from hidden widgets too."""
    kinds = NAME, QAccessible.Text.Description, QAccessible.Text.Value, QAccessible.Text.Help
    return " ".join([*map(interface.text, kinds), *map(everything, children(interface))])


def numbers_on_offer(app, heard):
    text = everything(QAccessible.queryAccessibleInterface(app.window)) + " ".join(heard)
    return set(re.findall(r"\d+\.\d+", text))


def tab_to(app, widget):
    for _press in range(60):
        if widget.hasFocus():
            return
        app.press("Tab")
    pytest.fail("Tab never reaches it")


def test_the_data_the_matrix_and_the_merges_have_headers_and_values(app):
    table = app.replay.table
    assert values(table)["R", "y"] == "20"
    app.press("Right")
    assert QAccessible.queryAccessibleInterface(table).text(NAME) == "Distance matrix"
    read = values(table)
    matrix = [[float(read[row, column]) for column in "PQRST"] for row in "PQRST"]
    assert np.allclose(matrix, squareform(pdist(POINTS)), atol=0.051)
    app.press("Right")
    marked = {k for k, cell in cells(table).items() if cell.text(QAccessible.Text.Description)}
    assert marked in ({("P", "Q")}, {("Q", "P")})
    app.press("Right Right")
    assert values(table)["PQ", "R"] == "26.5"
    assert values(table)["PQ", "S"] == "not yet known"
    app.press("End")
    assert (values(table)["1", "Height"], values(table)["4", "Size"]) == ("5.0", "5")


def test_a_cell_is_where_it_is_painted(app):
    app.press("Right")
    table, cell = app.replay.table, cells(app.replay.table)["S", "Q"]
    middle = table.viewport().mapToGlobal(app.at(table, app.cell(3, 1)))
    assert (cell.rect().center() - middle).manhattanLength() <= 3
    assert QAccessible.queryAccessibleInterface(table).childAt(*middle.toTuple()) is cell


def test_the_keyboard_moves_selects_copies_and_opens(app):
    app.press("Right")
    table, beat = app.replay.table, app.lesson.beat
    tab_to(app, table)
    app.press("Home Down Right Shift+Right Shift+Down Ctrl+C")
    assert app.lesson.beat == beat
    assert QApplication.clipboard().text() == "0\t24.1\n24.1\t0\n"
    chosen = {names for names, cell in cells(table).items() if cell.state().selected}
    assert chosen == {(row, column) for row in "QR" for column in "QR"}
    app.press("Home Return")
    assert set(app.session.beat_state().cell) == {0, 2}
    app.press("Ctrl+A Ctrl+C")
    assert QApplication.clipboard().text().startswith("\tP\tQ\tR\tS\tT\nP\t0\t5.0\t29.0")
    app.press("Esc Right")
    assert app.lesson.beat != beat


def test_a_drag_selects_without_opening_and_the_arrows_still_step(app):
    app.press("Right")
    table = app.replay.table
    app.drag(table, app.cell(0, 1), app.cell(1, 2))
    assert app.session.view.opened is None
    app.press("Ctrl+C")
    assert QApplication.clipboard().text() == "5.0\t29.0\n0\t24.1\n"
    app.click_at(table, QPointF(table.table.left - 10, app.cell(2, 0).y()))
    app.press("Ctrl+C")
    assert QApplication.clipboard().text().split()[:3] == ["29.0", "24.1", "0"]
    app.click_at(table, app.cell(0, 1))
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseClick(table.viewport(), LEFT, shift, app.at(table, app.cell(0, 2)))
    app.press("Ctrl+C Right")
    assert QApplication.clipboard().text() == "5.0\t29.0\n"
    assert app.lesson.beat.stage == "find"


def test_a_large_matrix_scrolls_to_its_cursor_and_says_how_much_was_copied(start, tmp_path):
    (tmp_path / "t.csv").write_text("".join(f"{i * i}\n" for i in range(400)))
    app = start("t.csv")
    app.press("Right")
    table = app.replay.table
    tab_to(app, table)
    app.press("End")
    assert 399 in dict(table.table.xs)
    app.press("Ctrl+A Ctrl+C")
    assert len(QApplication.clipboard().text().splitlines()) == 100
    assert "100 of 400" in app.window.notice.text.text()


def test_each_beat_is_announced_once(app, heard):
    for _beat in range(8):
        heard.clear()
        app.press("Right")
        app.hover(app.replay.table, app.cell(2, 2))
        assert heard == [app.said]
    app.click_at(app.replay.table, app.cell(2, 3))
    assert "31.0" in heard[-1]


def test_each_verdict_is_announced_and_so_is_the_cursor(app, heard):
    app.press("P Down Left Up")
    row, column = app.window.answering.exercise.target
    assert heard[-1].startswith(f"{'PQRST'[row]}, {'PQRST'[column]}: ")
    app.click_at(app.window.practise.table, app.cell(1, 0))
    app.type("5")
    for typed in ("24.1", "24.1", "26.5"):
        heard.clear()
        app.type(typed)
        verdict = plain(app.window.practise.feedback.sentence)
        assert verdict
        assert heard[0].startswith(verdict)


def test_practice_offers_nothing_of_the_replay_behind_it(app, heard):
    first = {f"{distance:.1f}" for distance in pdist(POINTS)}
    app.press("C End R End Left Left Left Left")
    assert numbers_on_offer(app, heard) - first
    for before in ("", "R End"):
        app.press(before)
        heard.clear()
        app.press("P")
        assert numbers_on_offer(app, heard) == first
        app.press("Ctrl+Shift+R")
    app.press("P")
    app.click_at(app.window.practise.table, app.cell(1, 0))
    app.type("5")
    assert "not yet known" in values(app.window.practise.table).values()
    assert "26.5" not in numbers_on_offer(app, heard)


def test_ask_first_holds_back_the_pair_and_the_value(app, heard):
    app.press("End Home A Right")
    heard.clear()
    app.press("Right")
    assert numbers_on_offer(app, heard) == {f"{distance:.1f}" for distance in pdist(POINTS)}
    described = (c.text(QAccessible.Text.Description) for c in cells(app.replay.table).values())
    assert not any(described)
    assert app.replay.table.table.grid.focus not in ((0, 1), (1, 0))
    app.press("Right Right Right")
    assert app.lesson.beat.stage == "update"
    assert "26.5" not in numbers_on_offer(app, heard)
    app.press("Right")
    assert "26.5" in numbers_on_offer(app, heard)
