from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from app.explain.notation import as_text
from app.explain.sentence import plain
from app.handouts.sheet_folder import FORMATS
from app.scenes.tables import as_rows
from tests.ui.commands.test_class import CLASS, HEADER, RIGHT, book, moodle, unpack, zipped
from tests.ui.driver import LEFT


def choose_folder(user, folder):
    user.dialog.setDirectory(str(Path(folder).absolute()))
    user.dialog.accept()
    user.settle()


def shown(table, column=0):
    rows = range(table.items.rowCount())
    return [table.items.item(row, column).text() for row in rows if not table.isRowHidden(row)]


def click_row(table, text):
    place = table.visualRect(table.items.findItems(text)[0].index()).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=place)


def test_a_class_is_marked_sorted_looked_at_and_saved(start, tmp_path):
    Path("c.zip").write_bytes(zipped(CLASS))
    user = start()
    user.choose("File", "Mark a class", "From a zip")
    user.name_file(tmp_path / "c.zip")
    marked = user.dialog
    students, header = marked.students, marked.students.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(3) + 15, 8))
    assert shown(students, 3)[-4:] == ["25%", "100%", "100%", "100%"]

    click_row(students, "=Bo Chen")
    assert as_rows(marked.work.entries.table.grid, 9)[1] == ["C + E", "20 ✗", "14.1"]
    assert "it should be 14.1" in plain(marked.work.feedback.sentence)
    assert as_text(marked.work.formula.working.lines[-1]).endswith("14.1")
    click_row(students, "Cy")
    assert (marked.reason.isVisible(), ".pdf" in marked.reason.text()) == (True, True)

    click_row(marked.mistakes, shown(marked.mistakes)[1])
    assert (shown(students), marked.heading.text()) == (["=Bo Chen"], "=Bo Chen")
    user.click("Save the gradebook")
    user.name_file(tmp_path / "g.csv")
    assert len(book()) == 9


def test_answers_that_name_no_problem_are_for_the_open_data(start):
    Path("t.csv").write_text("name,x\nP,0\nQ,1\nR,5\n")
    right = HEADER + "merge,P,Q,1\nmerge,P+Q,R,4\ncut,2,R,\n"
    unpack({"a.csv": right, "b.csv": HEADER + "merge,C,E,14.1\n"})
    user = start("t.csv", "--method", "single")
    user.choose("File", "Mark a class", "From a folder")
    choose_folder(user, "class")
    assert shown(user.dialog.students, 2) == ["All right", "Unreadable"]
    user.dialog.work.entries.setFocus()
    user.press("Up")
    assert user.dialog.work.review.entry == 1


def test_the_lecturer_is_not_asked_for_a_students_cut(start):
    unpack({"a.csv": HEADER + "merge,C,E,\nmerge,A,CE,\nmerge,B,D,\nmerge,ACE,BD,\n"})
    user = start("--method", "single")
    user.choose("File", "Mark a class", "From a folder")
    choose_folder(user, "class")
    assert plain(user.dialog.work.feedback.sentence).strip() == "✓ ACE + BD"


def test_sheets_of_the_open_data_ask_before_replacing_others(start):
    user = start()

    def make():
        user.choose("File", "Handouts", "Problem sheets")
        user.dialog.source.setCurrentIndex(1)
        user.dialog.format.setCurrentText("HTML")
        QTest.keyClicks(user.dialog.title, "Week 5")
        user.click("Choose a folder")
        choose_folder(user, ".")

    sheet = Path("Problem sheets Week 5/01-sheet.html")
    make()
    make()
    assert user.dialog is None
    user.press("1")
    make()
    assert "Ward" in sheet.read_text("utf-8")
    user.click("Replace the whole set")
    assert "Single" in sheet.read_text("utf-8")


def test_the_list_flags_another_name_or_scale_and_counts_corrected_mistakes(start):
    squares = HEADER + "merge,C,E,200\nmerge,B,D,800\n"
    copied = RIGHT + "# name: Ann\n# tried (unsquared made-up)\n"
    files = {"Ann": RIGHT, "Bo": copied, "Cy": squares}
    unpack({moodle(name, 1, "a.csv"): text for name, text in files.items()})
    user = start()
    user.choose("File", "Mark a class", "From a folder")
    choose_folder(user, "class")
    marked = user.dialog
    assert shown(marked.students) == ["Ann", "⚠ Bo", "Cy"]
    assert [text[0] for text in shown(marked.students, 1)] == ["F", "F", "⚠"]
    click_row(marked.mistakes, "Distances not squared")
    assert shown(marked.students) == ["⚠ Bo"]
    assert marked.warning.text() == "The name in the file is “Ann”."


def test_a_moodle_quiz_says_which_file_to_import(start):
    user = start()
    user.choose("File", "Handouts", "Problem sheets")
    user.dialog.source.setCurrentIndex(1)
    user.dialog.format.setCurrentIndex(list(FORMATS).index("moodle"))
    user.click("Choose a folder")
    choose_folder(user, ".")
    assert "questions.xml" in user.window.notice.text.text()
    assert len(list(Path().glob("Moodle quiz*/questions.xml"))) == 1
