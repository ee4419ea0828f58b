"""The preview's questions and switches."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel


def pasted(start, text):
    user = start()
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    return user


def test_a_doubt_shows_both_readings_and_waits_for_an_answer(start):
    user = pasted(start, "1 3 41\n2 9 17\n3 4 58\n")
    shown = [each.text() for each in user.dialog.readings.findChildren(QLabel)]
    assert {"3 items × 2 measurements", "3 items × 3 measurements"} <= set(shown)
    user.press("Return")
    assert user.dialog.readings.isVisible()
    user.click("Not a measurement")
    assert not user.dialog.readings.isVisible()
    user.click("Open")
    assert user.lesson.data.values.tolist() == [[3, 41], [9, 17], [4, 58]]


def test_transposing_and_leaving_out_incomplete_items(start):
    user = pasted(start, "test,P,Q,R\nage,3,,6\npulse,41,17,45\n")
    for switch in user.dialog.switches.values():
        QTest.keyClick(switch, " ")
    assert "“Q”" in user.dialog.verdict.text()
    user.click("Open")
    assert user.lesson.data.labels == ("P", "R")


def test_very_long_lines_show_the_right_cells_near_and_far(start):
    columns = range(30_000)
    lines = [",".join(['"name"', *(f'"v, {column}"' for column in columns)])]
    lines += [
        ",".join([f'"p{item}"', *(f"{item}.{column}1" for column in columns)]) for item in range(9)
    ]
    model = pasted(start, "\n".join(lines)).dialog.table.model()
    for column in (1, *range(1700, 2700, 7), 30_000):
        cells = [model.index(row, column).data() for row in (0, 4)]
        assert cells == [f"v, {column - 1}", f"3.{column - 1}1"]


def test_a_row_of_means_is_noted_for_the_lecturer_and_not_for_the_class(start):
    user = pasted(start, "name,x,y\nP,1,2\nQ,3,9\nR,8,4\nMean,4,5\n")
    assert "“Mean”" in user.dialog.verdict.text()
    user.click("Open")
    user.press("Right")
    assert user.said == "Measure the Euclidean distance between every pair."


def test_no_cell_is_corrected_while_a_large_table_is_read_again(start):
    user = pasted(
        start, "x,y\n" + "".join(f"{i}.123456789,{i * 7 % 13}.987654321\n" for i in range(4000))
    )
    table = user.dialog.table
    first, second = (table.model().index(row, 0) for row in (1, 2))
    table.model().setData(first, "77")
    assert not second.flags() & Qt.ItemFlag.ItemIsEditable
    user.settle()
    assert second.flags() & Qt.ItemFlag.ItemIsEditable
    assert table.model().index(1, 0).data() == "77"


def test_looking_at_how_a_table_is_read_changes_nothing(start, tmp_path):
    (path := tmp_path / "t.csv").write_text("name,x\nWest Virginia,1\nWest Sussex,2\nOhio,9\n")
    user = start(path)
    user.press("End Down")
    before = user.session.document
    user.choose("File", "Change how the table is read")
    user.click("Open")
    assert user.session.document is before
    user.press("Home Right")
    user.choose("Edit", "Copy the matrix")
    assert QApplication.clipboard().text().startswith("\tWest Virginia\tWest Sussex\tOhio")
