import re
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from tests.ui.driver import pixels
from ui.commands.window import report_errors
from ui.common.window_style import style_of
from ui.drawing.theme import DARK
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
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_errors(user.window)
    user.press("Ctrl+E")
    user.type("75")
    user.click("Done")
    monkeypatch.setattr(user.session, "step", lambda *_: 1 / 0)
    user.press("Right")
    assert "ZeroDivisionError" in user.dialog.detailedText()
    assert (user.lesson.data.values[0, 0], user.session.document.has_unsaved_data) == (75, True)
