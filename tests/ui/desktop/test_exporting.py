import pytest
from PySide6.QtWidgets import QApplication


@pytest.mark.parametrize(
    ("item", "name", "beginning"),
    [
        (["Handouts", "Worked solution"], "a.html", b"<!DOCTYPE"),
        (["Handouts", "Slides"], "a.pdf", b"%PDF"),
        (["Save figure", "Points"], "a.svg", b"<?xml"),
        (["Export", "Tree as Newick"], "a.nwk", b"((A:"),
        (["Export", "Data as CSV"], "a.csv", b"name,Maths"),
    ],
)
def test_each_export_is_one_menu_item(start, tmp_path, item, name, beginning):
    user = start()
    user.choose("File", *item)
    user.name_file(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(beginning)
    assert name in user.window.notice.text.text()


def test_copying(start):
    user, clipboard = start(), QApplication.clipboard()
    user.press("Right Right Right Right")
    user.choose("Edit", "Copy the matrix")
    assert clipboard.text().splitlines()[1] == "A\t0\t31.6\t20.0\t31.6\t31.6"
    user.choose("Edit", "Copy the formula")
    assert r"\sqrt{\frac{(1 + 1) \times {20.0}^{2}" in clipboard.text()
    user.choose("Edit", "Copy figure", "Dendrogram")
    assert clipboard.image().width() >= 2000
    user.press("2")
    user.choose("Edit", "Copy the R call")
    assert "could give another tree" in user.window.notice.text.text()


def test_a_cancelled_export_leaves_no_file(start, tmp_path):
    user = start()
    (folder := tmp_path / "out").mkdir()
    user.choose("File", "Handouts", "Problem sheets")
    user.dialog.count.setValue(500)
    for name, has_marks in (("Moodle questions", False), ("PDF", True)):
        user.dialog.format.setCurrentText(name)
        assert user.dialog.marks[0].isEnabled() == has_marks
    user.click("Choose a folder")
    user.dialog.setDirectory(str(folder))
    user.dialog.accept()
    while not user.window.busy.isVisible():
        user.settle(wait=False)
    user.click(user.window.busy.cancel)
    user.press("Ctrl+Q")
    assert list(folder.iterdir()) == []


def test_newick_has_the_lengths_that_the_branches_topic_shows(start, tmp_path):
    user = start()
    for button in ("Average", "Interpret", "Branches"):
        user.click(button)
    user.choose("File", "Export", "Tree as Newick")
    user.name_file(tmp_path / "a.nwk")
    assert "C:7.07106781187," in (tmp_path / "a.nwk").read_text()


def test_copied_negative_numbers_are_numbers_to_a_spreadsheet(start, tmp_path):
    (tmp_path / "t.csv").write_text("name,x,y\nP,-1.5,2\nQ,3,-4e-20\nR,9,7\n")
    user = start("t.csv")
    assert "labels from column 1" in user.window.notice.text.text()
    user.choose("Edit", "Copy the matrix")
    assert QApplication.clipboard().text().splitlines()[1:3] == ["P\t-1.5\t2", "Q\t3.0\t-4e-20"]


def test_a_page_of_too_many_items_is_refused_plainly(start):
    user = start("--example", "blobs")
    user.choose("File", "Handouts", "Students’ page")
    assert ("at most 12 items" in user.dialog.text(), user.dialog.detailedText()) == (True, "")


@pytest.mark.parametrize(("choice", "length"), [("Save as drawn", 0.68), ("Save halved", 0.34)])
def test_a_biologist_finds_upgma_and_is_asked_which_lengths(start, tmp_path, choice, length):
    (tmp_path / "d.csv").write_text(",P,Q,R\nP,0,0.68,16.44\nQ,0.68,0,17.12\nR,16.44,17.12,0\n")
    user = start("d.csv")
    user.click("Average (UPGMA)")
    user.choose("File", "Export", "Tree as Newick")
    user.click(choice)
    user.name_file(tmp_path / "a.nwk")
    assert f"P:{length}," in (tmp_path / "a.nwk").read_text()
