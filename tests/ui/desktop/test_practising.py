from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from app.explain.sentence import plain
from app.lesson.lesson import Cut
from tests.ui.driver import pixels
from ui.drawing.fonts import Font, elided, width
from ui.drawing.theme import LIGHT


def feedback(user):
    return plain(user.window.practise.feedback.sentence)


def test_practising_by_keyboard_alone(start):
    user = start("--method", "average")
    user.press("P Right Return")
    assert "Another cell is smaller" in feedback(user)
    user.press("Right Right Right Down Down Return")
    assert user.said == "How far is A from the new cluster CE?"
    user.type("20.0")
    assert "Single linkage" in feedback(user)
    user.type("(20.0+31.6)/2", "57.1", "49.5", "A CE")
    assert pixels(user.window.practise.tree, LIGHT.merged) > 300
    user.type("48.6", "43.5", "B D", "46.1", "ACE BD")
    assert user.said == "The tree is finished, and right."
    assert not user.window.transport.isVisible()
    user.click("A fresh problem")
    assert (user.lesson.title[:11], user.lesson.method) == ("Problem A5P", "average")


def test_a_click_picks_the_pair_and_undo_takes_it_back(start):
    user = start()
    user.click("Practise")
    user.click_at(user.window.practise.table, user.cell(4, 2))
    assert user.matrix[-1][:2] == ["CE", "?"]
    user.press("F2 F2 F2 F2")
    assert user.window.practise.formula.accessibleDescription().endswith("29.4")
    user.press("Ctrl+Z")
    assert user.window.answering.exercise.entries == ()


def test_homework_is_typed_marked_saved_and_opened(start, tmp_path):
    user = start()
    user.click("Check homework")
    user.type("C E", "14.1", "29.7", "65.8")
    user.click(user.window.answer_bar.check)
    assert feedback(user).startswith("For d(A, CE) you have 29.7; it should be 29.4.")
    user.press("Ctrl+Q")
    user.click("Save answers")
    user.name_file(tmp_path / "mine.csv")
    assert (tmp_path / "mine.csv").read_text().splitlines()[2] == "update,C+E,A,29.7"
    again = start()
    again.press("H")
    again.click("Open answers")
    again.name_file(tmp_path / "mine.csv")
    assert "without squaring" in feedback(again)


def test_changing_the_method_asks_nothing_and_loses_nothing(start):
    user = start()
    user.press("P")
    user.type("C E", "29.4")
    user.click("Single")
    assert (user.dialog, user.window.answering.exercise.entries) == (None, ())
    user.click("Ward")
    assert user.matrix[-1][1] == "29.4"
    user.choose("File", "Examples", "A chain")
    assert "practice of Ward" in user.dialog.text()


def test_work_on_another_scale_offers_to_switch(start):
    user = start()
    user.press("H")
    user.type("C E", "100", "433.3")
    user.click(user.window.answer_bar.check)
    assert "a convention, not a mistake" in feedback(user)
    user.click("Switch to")
    assert (user.lesson.scale, user.window.answering.exercise.report.wrong) == ("sse", [])


def test_a_code_brings_the_same_problem_as_the_command_line(start):
    user = start()
    user.press("P")
    user.click("New problem")
    user.dialog.code.setFocus()
    user.type("c6d-42")
    assert (user.lesson.data.values == start("--problem", "C6D-42").lesson.data.values).all()


def test_corrections_move_on_and_starting_over_asks_first(start):
    user = start()
    user.press("H")
    user.type("C E", "", "29.7", "71.4", "57.2")
    user.press("F9 Ctrl+Z")
    user.click("Redo from here")
    assert user.dialog.defaultButton().text() == "Cancel"
    user.click("Cancel")
    user.type("29.4", "65.8")
    assert user.said == "Everything so far is right."
    assert len(user.window.answering.exercise.entries) == 4


def test_a_problem_typed_from_an_exercise_keeps_its_answers_hidden(start):
    user = start()
    user.press("H Ctrl+M")
    user.type("2", "6", "5")
    assert not user.replay.tree.isVisible()
    user.click("Done")
    assert (user.session.view.mode, user.matrix[3][:2]) == ("homework", ["C", "6.00"])


def test_a_sample_of_large_data_keeps_its_distances(start):
    user = start("--example", "blobs", "--method", "average", "--metric", "mahalanobis")
    user.press("P")
    assert user.window.answering.exercise.question.distances[0, 1] == user.session.replay.cell(0, 1)


def test_long_names_are_shown_and_typed_in_short(start, tmp_path):
    names = "MG1655", "W3110", "Sakai", "EDL933", "CT18", "Typhi_Ty2", "LT2"
    rows = (f"Escherichia coli strain {name},{2**item}" for item, name in enumerate(names))
    (tmp_path / "t.csv").write_text("\n".join(["name,x", *rows]))
    user = start("t.csv", "--method", "single")
    user.press("P")
    side = user.window.practise.side.table.grid
    assert tuple(map(side.row_name, range(7))) == names
    assert len(user.window.practise.table.table.xs) == 7
    for merge in range(6):
        user.type(" ".join(user.matrix[0][1:3]))
        user.type(*(str(2**item - 2 ** (merge + 1)) for item in range(merge + 2, 7)))
    assert user.said == "Every step is right. Well done!"
    user.type("MG1655 etc. (5), typhi_ty2, LT2")
    assert [
        mark.verdict for mark in user.window.answering.exercise.report.marks if mark.entry.cut
    ] == ["right"] * 3


def test_a_problems_title_follows_the_language(start):
    user = start("--problem", "W5P-1325")
    user.window.appearance.speak("ja")
    assert user.window.windowTitle().startswith("問題 W5P-1325")
    user.window.appearance.speak("en")
    assert user.lesson.title == "Problem W5P-1325"


def test_eight_items_with_long_numbers_fit_without_scrolling(start, tmp_path):
    rows = (f"p{item},{item**2 * 1.37},{item % 3}\n" for item in range(60))
    (path := tmp_path / "long.csv").write_text("name,x,y\n" + "".join(rows))
    user = start(path, "--decimals", 3)
    user.press("P")
    table = user.window.mode.table.table
    assert (len(table.xs), table.overflows) == (8, (False, False))


def test_check_goes_back_to_the_first_error_of_finished_homework(start, tmp_path):
    (path := tmp_path / "three.csv").write_text("name,x\nA,0\nB,1\nC,5\n")
    user = start(path, "--method", "single")
    user.press("H")
    user.type("A B", "9", "4", "4")
    user.press("Down Down F9")
    assert user.window.answering.exercise.reviewed == 0


def checked_homework(start, *texts):
    user = start()
    user.press("H")
    user.type(*texts)
    user.press("F9")
    return user


def values(user):
    return [each.value and each.value.text for each in user.window.answering.exercise.entries]


def test_a_click_on_an_entrys_name_chooses_it(start):
    user = checked_homework(start, "C E", "14.1", "29.4", "1", "2")
    side = user.window.mode.side
    user.click_at(side, QPointF(side.table.left - 20, dict(side.table.ys)[3]))
    user.type("57.2")
    assert values(user) == ["14.1", "29.4", "1", "57.2"]


def test_after_the_last_correction_a_number_is_the_next_answer(start):
    user = checked_homework(start, "C E", "14.1", "20")
    user.type("29.4", "65.8")
    assert values(user) == ["14.1", "29.4", "65.8"]


def test_a_right_answer_is_not_typed_over_with_a_wrong_one(start):
    user = checked_homework(start, "C E", "14.1", "29.4", "1")
    user.press("Up")
    user.type("65.8")
    assert "is right as it stands" in plain(user.window.answering.complaint)
    user.type("29.44")
    assert values(user) == ["14.1", "29.44", "1"]


def test_work_on_another_scale_goes_on_on_that_scale(start):
    user = checked_homework(start, "C E", "100", "433.3", "2166.7")
    user.click("Go on")
    assert user.lesson.scale == "sse"
    assert user.window.answering.exercise.task == "update"


def test_a_rounded_answer_that_is_right_is_shown_beside_the_exact_one(start):
    user = checked_homework(start, "C E", "14.1", "29.4", "65.8", "57.1")
    said = plain(user.window.shown.columns[0].feedback)
    assert "57.1, allowing for rounding; more exactly it is 57.2" in said


def test_a_click_on_a_cell_in_a_review_chooses_its_entry(start):
    user = checked_homework(start, "C E", "14.1", "1", "2", "57.2")
    user.click_at(user.window.mode.table, user.cell(5, 1))
    user.type("65.8")
    assert values(user) == ["14.1", "1", "65.8", "57.2"]


def test_a_pasted_first_matrix_is_marked_and_does_not_replace_the_problem(start, tmp_path):
    (path := tmp_path / "three.csv").write_text("name,x,y\nP,0,0\nQ,3,4\nR,6,8\n")
    user = start(path)
    user.press("H")
    user.choose(user.window.answer_bar.style_button.menu(), "Work out the first")
    QApplication.clipboard().setText("\tR\tQ\tP\nR\t0\t5\t14\nQ\t5\t0\t5\nP\t14\t5\t0\n")
    user.press("Ctrl+V F9")
    assert (user.lesson.data.kind, values(user)) == ("points", ["5", "14", "5"])
    assert user.window.answering.exercise.report.wrong == [1]


def test_a_cut_by_number_leaves_a_wrong_cut_at_a_height_alone(start, tmp_path):
    (path := tmp_path / "three.csv").write_text("name,x\nA,0\nB,1\nC,5\n")
    user = start(path, "--method", "single")
    user.press("H")
    user.type("A B", "1", "4", "4", "h=2: A, BC", "2: AB, C")
    cuts = {each.cut for each in user.window.answering.exercise.entries if each.cut}
    assert cuts == {Cut(height=2), Cut(2)}


def test_a_shortened_entry_still_shows_which_two_clusters_it_is_between(start, tmp_path):
    (path := tmp_path / "ja.csv").write_text("名前,x\n佐藤,0\n高橋,1\n鈴木,9\n", encoding="utf-8")
    user = start(path, "--scale", "sse")
    user.press("H Right Return Return")
    user.type("48.2")
    name, font = user.window.mode.side.table.grid.row_name(1), Font(16)
    assert elided(name, font, width(name, font) - 5) == "Δ(鈴木, 佐藤…)"
