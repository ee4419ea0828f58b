"""Names that differ only in the middle can be told apart wherever they are drawn."""

import re

import pytest
from PySide6.QtWidgets import QWidget

from app.lesson.beats import Beat
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.lesson.topics import TOPICS
from tests.making import dataset
from tests.ui.driver import surface
from tests.ui.layout.recording import drawn_in
from tests.ui.layout.sweep import Shot, show
from ui.drawing.fonts import Font, elided, width
from ui.panels.chart import ChartPanel
from ui.panels.plot import PlotPanel
from ui.panels.table import TablePanel

NAMES = [
    f"Patient sample {number} ({arm}) taken at rest"
    for number in range(70, 75)
    for arm in ("control", "treated")
]


def cut_names(user):
    user.settle()
    for panel in user.window.findChildren(QWidget):
        if isinstance(panel, ChartPanel | PlotPanel | TablePanel) and panel.isVisible():
            yield from (each.text for each in drawn_in(surface(panel)) if "…" in each.text)


def could_be(text):
    pattern = ".*".join(map(re.escape, text.split("…")))
    return [name for name in NAMES if re.search(pattern, name)]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_shortened_name_could_be_two_items(start, tmp_path, language):
    rows = [f"{name},{item**2},{item % 3}" for item, name in enumerate(NAMES)]
    (tmp_path / "t.csv").write_text("\n".join(["name,x,y", *rows]), encoding="utf-8")
    user, seen = start("t.csv", "--lang", language), set()
    for shot in (Shot(Beat(), "average"), Shot(Beat("tree", 8), "average", "compare")):
        show(user, shot)
        seen.update(cut_names(user))
    user.press("3 I")
    for topic in TOPICS:
        user.session.set_topic(topic)
        seen.update(cut_names(user))
    user.press("P")
    seen.update(cut_names(user))
    assert {name for text in seen for name in could_be(text)} == set(NAMES)
    assert [text for text in seen if len(could_be(text)) > 1] == []


def test_long_names_leave_the_numbers_whole_beside_an_exercise(start, tmp_path):
    rows = [f"{name},-{item}.25,-0.{item}1" for item, name in enumerate(NAMES[:5])]
    (tmp_path / "t.csv").write_text("\n".join(["name,x,y", *rows]), encoding="utf-8")
    user = start("t.csv")
    user.press("P")
    assert "−4.25" in [each.text for each in drawn_in(user.window.practise.side.viewport())]


def test_a_large_clusters_name_gives_up_its_etc_before_any_of_its_first_member(qapp):
    labels = ["O'Brien", "Maximilian", "Hohenberg", "Lee"]
    name, font = Replay.of(Lesson(dataset([0, 1, 2, 50], labels))).names(5), Font(16)
    assert (name, elided(name, font, width(name, font) - 5)) == ("O'Brien etc. (3)", "O'Brien…(3)")
