import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from tests.making import students
from tests.ui.driver import pixels
from tests.ui.layout.faults import faults
from tests.ui.layout.recording import drawn_in
from ui.common.window_style import style_of
from ui.desktop.preferences import Preferences
from ui.desktop.window import Window
from ui.drawing.theme import DARK, LIGHT
from ui.panels.card import Card


def test_full_screen_has_no_chrome_and_keys_still_work(start):
    user = start()
    user.press("F11 Right 1")
    assert user.window.isFullScreen()
    assert not any(
        part.isVisible()
        for part in (user.window.menuBar(), user.window.toolbar, user.window.transport)
    )
    assert (user.lesson.beat.stage, user.lesson.method) == ("distances", "single")
    (name,) = drawn_in(user.window.method_name)
    assert (name.text, user.window.method_name.isVisible()) == ("Single linkage", True)
    assert name.size >= max(text.size for text in drawn_in(user.window.narration))
    user.press("Esc")
    assert user.window.toolbar.isVisible()


def test_zoom_makes_everything_larger_even_a_full_matrix(start):
    user = start()
    user.press("Right")

    def sizes():
        scale = style_of(user.replay.tree).scale
        return (
            scale,
            user.replay.table.table.size * scale,
            user.window.toolbar.data.font().pixelSize(),
        )

    normal = sizes()
    user.press("Ctrl++ Ctrl++")
    assert all(larger > size for larger, size in zip(sizes(), normal, strict=True))
    user.press("Ctrl+0 Ctrl+- Ctrl+-")
    assert all(smaller < size for smaller, size in zip(sizes(), normal, strict=True))


@pytest.mark.parametrize(("presses", "zoom"), [(1, 1.1), (2, 1.25), (3, 1.5)])
def test_the_matrix_and_the_formula_grow_with_the_zoom(start, presses, zoom):
    user = start()
    user.press("Right Right Right Right")

    def sizes():
        panels = user.replay.table.viewport(), user.replay.formula
        return [max(t.size for t in drawn_in(panel) if t.text == "31.6") for panel in panels]

    normal = sizes()
    user.press("Ctrl++ " * presses)
    assert min(now / before for now, before in zip(sizes(), normal, strict=True)) >= 0.95 * zoom
    assert list(faults(user.window)) == []


def test_a_clicker_cuts_the_finished_tree_and_takes_the_cuts_back(start):
    user = start()
    user.press("End PgDown PgDown")
    assert "leaves 3 clusters" in user.said
    user.press("PgUp PgUp")
    assert (user.lesson.beat.stage, user.lesson.cut) == ("tree", None)
    user.press("PgUp")
    assert user.lesson.beat.stage == "join"
    user.press("C PgDown PgDown")
    assert user.lesson.cut.clusters == 3
    user.press("PgUp PgUp")
    assert (user.lesson.beat.stage, user.lesson.cut) == ("join", None)


def test_ask_first_hides_the_leaf_order_at_once_and_at_the_next_start(start):
    user = start()
    assert user.replay.tree.dendrogram.layout.order.tolist() == [0, 2, 4, 1, 3]
    user.press("A")
    assert user.replay.tree.dendrogram.layout.order.tolist() == [0, 1, 2, 3, 4]
    user.press("Ctrl+Q")
    assert start().replay.tree.dendrogram.layout.order.tolist() == [0, 1, 2, 3, 4]


def test_the_first_window_leaves_room_for_its_frame(qtbot):
    qtbot.addWidget(window := Window(students(), Preferences(width=5000, height=5000)))
    assert window.height() <= window.screen().availableSize().height() - 40


def test_the_tree_of_many_items_gets_the_room_when_the_beat_is_about_it(start):
    user = start("--example", "geese")
    user.press("Right Right")
    finding = user.replay.tree.size()
    user.press("Right")
    assert user.replay.tree.width() == finding.width() > 1200
    assert user.replay.tree.height() > 1.25 * finding.height()


def test_compare_shows_each_methods_clusters_among_the_points(start):
    user = start("--example", "chain")
    user.press("C End")
    single, *_others, ward = (column.points for column in user.window.compare.columns)
    assert single.isVisible()
    assert (single.scatter.colours != ward.scatter.colours).any()
    assert min(pixels(ward, colour) for colour in LIGHT.palette[:2]) > 50


def test_any_panel_can_be_enlarged_alone(start):
    user = start()
    for number, card in enumerate(user.replay.cards, 1):
        user.press(f"Alt+{number}")
        assert [each for each in user.window.findChildren(Card) if each.isVisible()] == [card]
        assert card.width() > 1200
        user.click(card.enlarger)
    assert all(card.isVisible() for card in user.replay.cards)


def test_preferences_persist(start):
    user = start()
    user.choose("View", "Dark theme")
    user.choose("View", "Language", "日本語")
    user.press("Ctrl++ Ctrl+Q")
    again = start()
    assert (again.window.preferences.zoom, again.lesson.title) == (1.1, "5人の成績")
    assert pixels(again.replay.tree, DARK.card) > 10_000


@pytest.mark.parametrize("keys", ["Right", "End", "C", "P", "H", "Ctrl+E"])
def test_japanese_switches_live_and_leaves_no_english(start, keys):
    user = start()
    user.press(keys)
    user.choose("View", "Language", "日本語")
    widgets = [*user.window.findChildren(QLabel), *user.window.findChildren(QAbstractButton)]
    shown = [
        user.said,
        *(w.text() + w.toolTip() + w.accessibleName() for w in widgets if w.isVisible()),
    ]
    assert re.findall("[a-z]{4,}", re.sub("SciPy|Space|Enter", "", " ".join(shown))) == []
    assert user.lesson.data.columns == ("数学", "国語")


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("keys", ["Right", "End", "C End", "P", "H", "Ctrl+E"])
def test_at_1024_by_768_every_control_is_whole_named_and_reachable(start, keys, language):
    user = start("--lang", language, size=(1024, 768))
    user.press(keys)
    window = user.window
    assert (window.width(), window.height()) == (1024, 768)
    controls = [
        w
        for w in window.findChildren(QWidget)
        if w.isVisible()
        and w.isEnabled()
        and not w.focusProxy()
        and w.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    reached = set()
    for _press in range(len(controls) + 2):
        user.press("Tab")
        reached.add(QApplication.focusWidget())
    for control in controls:
        assert control.accessibleName() or control.text()
        assert control in reached
        if isinstance(control, QAbstractButton):
            assert control.width() >= control.sizeHint().width(), control.text()


def test_the_keys_and_the_guide(start):
    user = start()
    user.press("?")
    assert "Play or pause" in [label.text() for label in user.dialog.findChildren(QLabel)]
    user.press("Esc F1")
    proof = next(
        label for label in user.dialog.findChildren(QLabel) if "cross terms" in label.text()
    )
    assert not proof.isVisible()
    user.click("Show the solution")
    assert proof.isVisible()


def test_letters_that_no_font_can_draw_get_advice(start, tmp_path):
    # Khitan is in no font that the setup installs.
    (path := tmp_path / "rare.csv").write_text("name,x\n\U00018b00,1\nb,2\n", encoding="utf-8")
    assert "No installed font" in start(path).window.notice.text.text()
    assert not start("--lang", "ja").window.notice.isVisible()


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_reported_and_the_work_kept(start, monkeypatch):
    user = start()
    user.press("Ctrl+E")
    user.type("75")
    user.click("Done")
    monkeypatch.setattr(user.session, "step", lambda *_: 1 / 0)
    user.press("Right")
    assert "ZeroDivisionError" in user.dialog.detailedText()
    assert (user.lesson.data.values[0, 0], user.session.document.has_unsaved_data) == (75, True)
