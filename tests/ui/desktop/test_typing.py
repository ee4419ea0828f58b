"""Keys and clicks change what they are aimed at, and nothing else."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from app.lesson.lesson import Cut
from tests.ui.driver import LEFT

TABLE = "name\tx\ty\nKim\t1\t2\nLee\t2\t3\nSato\t4\t6\n"


def click_cell(user, item, column):
    table = user.window.editor.table
    middle = table.visualRect(table.model().index(item + 1, column + 1)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=middle)


def drag_point(user, item, by):
    points = user.replay.points
    start = QPointF(*points.picture.places[item])
    user.drag(points, start + QPointF(2, 1), start + QPointF(2, 1) + QPointF(*by))


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")


@pytest.mark.parametrize(
    ("example", "cell", "text"), [("rrna", (0, 0), "35"), ("students", (-1, -1), "Ann")]
)
def test_typing_on_the_diagonal_or_the_corner_changes_no_other_cell(start, example, cell, text):
    user = start("--example", example)
    data = user.lesson.data
    user.press("Ctrl+E")
    click_cell(user, *cell)
    user.type(text)
    assert user.lesson.data is data
    assert ("the diagonal is 0" in user.window.editor.status.text()) == (example == "rrna")


@pytest.mark.parametrize("options", [[], ["--standardize"]])
def test_a_point_dragged_down_keeps_its_other_value(start, options):
    user = start("--example", "units", *options)
    user.press("Ctrl+E")
    across, up = np.ptp(user.replay.points.picture.places, axis=0)
    assert (across > up / 2) == bool(options)
    drag_point(user, 5, (1, 2))
    assert not user.session.document.has_unsaved_data
    drag_point(user, 5, (2, 30))
    stature, weight = user.lesson.data.values[5]
    assert stature == 1.81
    assert weight < 74


def test_characters_go_to_the_editors_cell_after_a_click_elsewhere(start):
    user = start()
    user.press("Ctrl+E")
    drag_point(user, 3, (0, -20))
    user.type("-12")
    assert (user.lesson.data.values[0, 0], user.lesson.method) == (-12, "ward")


@pytest.mark.parametrize("keys", ["Esc", "Alt+1"])
def test_a_number_goes_on_in_the_answer_field_wherever_the_focus_went(start, keys):
    user = start()
    user.press(f"P 1 {keys} 2")
    assert (user.window.answer_bar.field.text(), user.lesson.method) == ("12", "ward")


@pytest.mark.parametrize("reason", ["MenuBarFocusReason", "ActiveWindowFocusReason"])
@pytest.mark.parametrize("place", ["editor", "preview", "cut"])
def test_a_look_at_a_menu_or_another_window_leaves_a_number_half_typed(start, place, reason):
    user = start()
    if place == "preview":
        paste(user, TABLE.replace("1", "NA"))
    elif place == "cut":
        user.press("End")
        QTest.mouseClick(user.replay.cut_fields.level, LEFT)
    user.press("Ctrl+E 2" if place == "editor" else "2")
    field, reason = QApplication.focusWidget(), getattr(Qt.FocusReason, reason)
    for kind in (QEvent.Type.FocusOut, QEvent.Type.FocusIn):
        QApplication.sendEvent(field, QFocusEvent(kind, reason))
    user.type("3")
    if place == "preview":
        user.click("Open")
    lesson = user.lesson
    assert (lesson.cut.height if place == "cut" else lesson.data.values[0, 0]) == 23


def test_a_control_that_goes_away_leaves_the_keys_to_the_replay(start):
    user = start()
    user.press("End Down Ctrl+E")
    user.click("Done")
    assert QApplication.focusWidget() is user.window.narration
    user.replay.table.setFocus()
    user.press("Ctrl++ Ctrl++ Ctrl++ 1")
    assert not user.replay.table.isVisible()
    assert user.lesson.method == "single"


def test_a_cut_field_is_replaced_by_typing_and_left_alone_by_escape(start):
    user = start()
    user.press("End Down Down")
    fields = user.replay.cut_fields
    QTest.mouseClick(fields.clusters, LEFT)
    user.session.point_at(0)
    user.type("2")
    assert user.lesson.cut == Cut(2)
    QTest.mouseClick(fields.level, LEFT)
    user.press("2")
    user.session.point_at(1)
    user.type("5")
    assert user.lesson.cut == Cut(height=25)
    QTest.mouseClick(fields.clusters, LEFT)
    user.press("2 Esc 1")
    assert (user.lesson.cut, user.lesson.method) == (Cut(height=25), "single")


def test_undo_selects_one_cell(start):
    user = start()
    user.press("Ctrl+E")
    user.type("1", "2")
    click_cell(user, 3, 0)
    user.press("Ctrl+Z Ctrl+Z Delete")
    assert np.isnan(user.window.editor.draft.table.values).sum() == 1


@pytest.mark.parametrize("keys", ["", "Up"])
def test_a_triangle_may_be_typed_with_its_diagonal(start, keys):
    user = start("--method", "single")
    user.press(f"Ctrl+M {keys}")
    user.type("0", "17", "0", "21", "30", "0", "31", "34", "28", "0")
    user.click("Done")
    assert user.lesson.data.labels == tuple("ABCD")
    assert user.lesson.data.values[np.tril_indices(4, -1)].tolist() == [17, 21, 30, 31, 34, 28]


def test_a_first_distance_may_still_be_zero(start):
    user = start("--method", "single")
    user.press("Ctrl+M")
    user.type("0", "5", "5")
    assert user.lesson.data.values.tolist() == [[0, 0, 5], [0, 0, 5], [5, 5, 0]]


def test_a_comma_is_never_read_in_two_ways(start):
    user = start()
    user.press("Ctrl+E")
    user.type("1,5", "1,234")
    assert "could be 1234 or 1.234" in user.window.editor.status.text()
    assert user.lesson.data.values[0].tolist() == [1.5, 90]
    paste(user, "1,234\n2,5")
    assert user.lesson.data.values[:2, 1].tolist() == [1.234, 2.5]


def test_a_pasted_table_is_unsaved_but_may_be_read_again_without_a_question(start):
    user = start()
    paste(user, TABLE)
    user.click("Open")
    user.choose("File", "Change how")
    user.click("Open")
    assert user.dialog is None
    user.press("Ctrl+Q")
    assert "not saved" in user.dialog.text()


def test_a_cut_at_a_height_follows_the_scale(start):
    user = start()
    user.session.cut(Cut(height=40))
    for scale, height in (("Squared", 1600), ("Growth", 800), ("Half", 20), ("Distance", 40)):
        user.choose(user.window.toolbar.scale.menu(), scale)
        assert user.lesson.cut == Cut(height=height)


def test_a_notice_moves_no_panel_and_ends_with_the_next_change(start):
    user = start()
    user.press("Ctrl+E")
    window, place = user.window, user.replay.geometry()
    user.press("Ctrl+S")
    user.name_file("a")
    assert window.notice.isVisible()
    assert user.replay.geometry() == place
    user.type("5")
    assert not window.notice.isVisible()


@pytest.mark.parametrize("pasted", [False, True])
def test_discarded_changes_stay_discarded(start, pasted):
    user = start("--example", "units")
    if pasted:
        paste(user, TABLE)
        user.click("Open")
    user.press("Ctrl+E")
    user.type("5")
    user.press("Ctrl+N")
    user.click("Discard")
    user.click("Done")
    assert user.lesson.data.values[0, 0] == (70 if pasted else 1.55)
    assert not user.session.document.has_unsaved_work


def test_a_table_with_names_pasted_into_the_editor_is_previewed(start):
    user = start()
    user.press("Ctrl+E")
    paste(user, TABLE)
    user.click("Open")
    assert user.lesson.data.labels == ("Kim", "Lee", "Sato")


def test_a_name_with_a_dot_gets_its_suffix_and_replaces_nothing_unasked(start, tmp_path):
    user = start()
    for _time in range(2):
        user.press("Ctrl+Shift+S")
        user.name_file("week 1.2")
        assert (tmp_path / "week 1.2.dendrostep").exists()
    assert "already exists" in user.dialog.text()


def test_undoing_back_to_what_was_saved_leaves_nothing_unsaved(start):
    user = start()
    user.press("Ctrl+E")
    user.type("1", "2")
    user.press("Ctrl+Z Ctrl+Z")
    assert "•" not in user.window.windowTitle()
    user.press("Ctrl+Y Ctrl+S")
    user.name_file("a")
    user.press("Ctrl+Z")
    assert "•" in user.window.windowTitle()
    user.type("3")
    assert "•" in user.window.windowTitle()


def test_the_preview_names_its_own_controls_and_the_wheel_sets_none(start):
    user = start()
    paste(user, TABLE.replace("3", "NA"))
    assert "(“Leave out items with a missing value”)" in user.dialog.verdict.text()
    box, at = user.dialog.choices["kind"], QPointF(5, 5)
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(box, QWheelEvent(at, at, QPoint(), QPoint(0, -120), *plain, False))
    assert user.dialog.source.options.kind is None


def test_a_matrix_may_lose_its_last_item(start):
    user = start()
    user.press("Ctrl+M Up Left Delete")
    assert len(user.window.editor.draft.table) == 0
    assert "Type one triangle" in user.window.editor.status.text()


def with_a_third_measurement(start):
    user = start()
    user.press("Ctrl+E")
    menu = user.window.editor.card.findChildren(QMenu)[0]
    user.choose(menu, "Add a measurement")
    return user


def test_a_new_measurement_is_filled_in_downwards(start):
    user = with_a_third_measurement(start)
    before = user.lesson.data
    user.type("11", "22", "33", "44", "55")
    assert user.lesson.data.labels == before.labels
    assert user.lesson.data.values.T.tolist() == [*before.values.T.tolist(), [11, 22, 33, 44, 55]]
    assert user.window.editor.table.current_cell() == (5, 0)


def test_several_unfinished_items_are_neither_exported_without_nor_dropped_by_enter(start):
    user = with_a_third_measurement(start)
    user.type("11", "22")
    user.choose("File", "Export", "Data as CSV")
    assert "“C” has no value" in user.dialog.text()
    user.press("Return")
    user.choose("File", "Handouts", "Problem sheets")
    user.dialog.source.setCurrentIndex(1)
    user.click("Choose a folder")
    assert "“C” has no value" in user.dialog.problem.text()
    user.press("Esc")
    user.click("Done")
    assert "3 unfinished items will be left out: C, D, E." in user.dialog.text()
    user.press("Return")
    assert user.window.editor.is_open


def test_an_upper_triangle_typed_with_its_zeros_does_not_pass_for_another_matrix(start):
    user = start()
    user.press("Ctrl+M")
    user.type(*["0", "2", "6", "10", "0", "5", "11", "0", "4", "0"])
    assert "are 0 apart" in user.window.editor.status.text()
    user.click("Done")
    assert "are 0 apart" in user.dialog.text()
    user.press("Return")
    assert user.window.editor.is_open


def test_a_typed_distance_is_not_said_to_come_from_a_similarity(start, tmp_path):
    (path := tmp_path / "s.csv").write_text(",A,B,C\nA,1,.9,.2\nB,.9,1,.4\nC,.2,.4,1\n")
    user = start(path, "--input", "similarities")
    user.press("Ctrl+E")
    assert "These are the distances" in user.window.editor.status.text()
    user.type("0.8")
    assert (user.lesson.data.values[0, 1], user.lesson.data.preparation.similarity) == (0.8, None)
