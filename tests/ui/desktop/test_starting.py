"""What the start loads, and what it makes of the file and the options that it is given."""

import json
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QWidget

from app.errors import InputError
from tests.ui.commands.test_process import run
from ui.desktop.warm_up import LOADED_LATER

STARTING = """
import json, sys
from benchmarks.ours import timed_window
window, timed = timed_window()
timed(window.show)
first = list(sys.modules)
window.warm_up.start()
timed.settle()
print(json.dumps([first, list(sys.modules)]))
window.close()
"""
HOMEWORK = "action,first,second,value\nmerge,C,E,14.1\nupdate,CE,A,22.4\n"


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks need `resource`")
def test_the_first_screen_does_without_what_is_loaded_after_it():
    status, out, _err = run([sys.executable, "-c", STARTING], QT_QPA_PLATFORM="offscreen")
    first, later = json.loads(out)
    heavy = (*LOADED_LATER, "app.practice", "app.files.tables.reading", "scipy")
    assert (status, [module for module in first if module in heavy]) == (0, [])
    assert set(heavy) <= set(later)


def test_a_file_is_read_once(start, monkeypatch):
    from app.files import opening

    read, names = opening.read_bytes, []
    monkeypatch.setattr(opening, "read_bytes", lambda *what: names.append(what[0]) or read(*what))
    Path("t.csv").write_text("name,x\nA,1\nB,2\nC,5\n")
    user = start("t.csv")
    assert (len(names), user.lesson.data.labels) == (1, ("A", "B", "C"))
    assert user.window.preferences.recent == [str(Path("t.csv").absolute())]


@pytest.mark.parametrize("problem", ["", "# problem W5P-1234\n"])
def test_options_apply_to_an_answers_file(start, problem):
    Path("a.csv").write_text(HOMEWORK + problem)
    user = start("a.csv", "--method", "single")
    exercise = user.window.answering.exercise
    assert (user.session.view.mode, len(exercise.entries)) == ("homework", 2)
    assert exercise.question.lesson.method == "single"
    with pytest.raises(InputError, match="Options for reading a table"):
        start("a.csv", "--transpose")


def test_no_widget_overrides_event(start):
    """Under one that does, PySide 6.12 crashes on an error such as an IndexError in a handler."""
    user = start()
    user.press("C I P")
    kinds = {kind for widget in user.window.findChildren(QWidget) for kind in type(widget).mro()}
    ours = [kind for kind in kinds if kind.__module__.startswith("ui.")]
    assert len(ours) > 20
    assert [kind for kind in ours if {"event", "viewportEvent"} & vars(kind).keys()] == []


@pytest.mark.parametrize("merge", ["2", "9"])
def test_options_apply_to_a_table_that_is_first_mended(start, merge):
    Path("t.csv").write_text("name,x,y\nKim,1,2\nLee,,3\nSato,4,6\nRoy,9,9\n")
    user = start("t.csv", "--method", "single", "--standardize", "--tie", f"{merge}:1")
    user.type("2")
    user.click("Open")
    assert user.lesson.data.values[1].tolist() == [2, 3]
    if merge == "2":
        assert (user.lesson.method, user.lesson.metric.standardize) == ("single", True)
    else:
        assert "There is no merge 9" in user.dialog.text()
