"""What differs between Windows, macOS and Linux, tried by standing in for each."""

import errno
import sys
from functools import partial
from types import SimpleNamespace

import psutil
import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel

from algorithm.dataset import Dataset
from app.errors import InputError
from app.examples import example
from app.limits import check_memory
from ui.cli import main, window_main
from ui.common.launch import application
from ui.drawing import fonts

GIGABYTE = 10**9


def test_it_runs_without_a_console(monkeypatch, tmp_path):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    statuses = main(["steps"]), main(["linkage", "-o", "z.csv"]), main(["linkage", "-"])
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        stream.close()
    assert statuses == (0, 0, 2)
    assert "67.33" in (tmp_path / "z.csv").read_text()


def test_a_double_clicked_file_that_cannot_be_opened_gets_a_message_box(qapp, tmp_path):
    (tmp_path / "week 1.dendrostep").write_text("{")
    shown = []

    def read_and_dismiss():
        shown.append((box := QApplication.activeModalWidget()).text())
        box.accept()

    QTimer.singleShot(0, read_and_dismiss)
    assert window_main(["week 1.dendrostep"]) == 2
    assert "lesson" in shown[0]


def test_wildcards_are_expanded(command, tmp_path):
    folder = tmp_path / "class [b]"
    folder.mkdir()
    for name in ("amy.csv", "bo.csv", "cy.txt"):
        (folder / name).write_text("action,first,second,value\nmerge,C,E,14.1\n")
    status, out, _err = command("check", "--json", "--answers", folder / "*.csv")
    assert (status, len(out.splitlines()), "cy.txt" in out) == (0, 2, False)
    status, _out, err = command("check", "--answers", "nobody?.csv")
    assert (status, err) == (2, "dendrostep: No file matches “nobody?.csv”.\n")


@pytest.mark.parametrize(("system", "status"), [("win32", 0), ("linux", 2)])
def test_an_invalid_argument_is_a_closed_pipe_only_on_windows(monkeypatch, system, status):
    def write(_text):
        monkeypatch.setattr(sys, "platform", system)
        raise OSError(errno.EINVAL, "Invalid argument")

    with open("out", "w") as out:
        monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=write, fileno=out.fileno))
        assert main(["linkage"]) == status


@pytest.mark.parametrize("system", ["win32", "darwin", "linux"])
def test_only_linux_is_told_to_use_apt(qapp, monkeypatch, system):
    data = example("students").data
    # Few fonts have Tangut.
    unusual = Dataset(**vars(data) | {"labels": ("\U00017000", *data.labels[1:])})
    monkeypatch.setattr(sys, "platform", system)
    advice = fonts.missing_font_advice(unusual)
    assert ("U+17000" in advice, "apt" in advice) == (True, system == "linux")
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    with pytest.raises(InputError, match="Qt cannot start") as refusal:
        application(on_screen=False)
    monkeypatch.undo()
    assert ("apt" in str(refusal.value)) == (system == "linux")


def test_without_our_fonts_text_falls_back_to_a_sans_serif(monkeypatch):
    installed = ["Bookman", "Example Sans", "Example Sans Mono", "Times"]
    database = SimpleNamespace(families=lambda: installed, hasFamily=installed.__contains__)
    monkeypatch.setattr(fonts, "QFontDatabase", database)
    assert fonts._families.__wrapped__() == ["Example Sans"]


def test_a_mac_can_use_memory_that_it_would_compress(monkeypatch):
    memory = SimpleNamespace(total=8 * GIGABYTE, available=GIGABYTE // 2, wired=2 * GIGABYTE)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    monkeypatch.setattr("app.limits._unused_memory", lambda: 0)
    monkeypatch.setattr(sys, "platform", "darwin")
    check_memory(2 * GIGABYTE)
    with pytest.raises(InputError, match="6,000 MB"):
        check_memory(7 * GIGABYTE)
    monkeypatch.setattr(sys, "platform", "linux")
    with pytest.raises(InputError, match="500 MB"):
        check_memory(2 * GIGABYTE)


@pytest.mark.parametrize("key", ["?", "F1"])
def test_help_has_a_close_button_and_a_macs_keys(start, monkeypatch, key):
    app = start()
    app.press(key)
    app.click("Close")
    assert app.dialog is None
    monkeypatch.setattr(sys, "platform", "darwin")
    app.press(key)
    text = " ".join(label.text() for label in app.dialog.findChildren(QLabel))
    assert ("Ctrl" in text, "⌘O" in text) == (False, key == "?")


def press_with_scan_code(app, code, typed, modifier=Qt.KeyboardModifier.NoModifier):
    """QTest's keys have no place on a keyboard. Returns the method that is then chosen."""
    event = QKeyEvent(QEvent.Type.KeyPress, ord(typed.upper()), modifier, code, code, 0, typed)
    QApplication.sendEvent(QApplication.focusWidget(), event)
    app.settle()
    return app.lesson.method


@pytest.mark.parametrize("keys", ["Ctrl+E", "Ctrl+N", "Ctrl+M", "Ctrl+M Up", "Ctrl+E Left", "P"])
@pytest.mark.parametrize("typed", ["2", "é"])
def test_a_key_of_the_number_row_that_is_typed_leaves_the_method(start, monkeypatch, keys, typed):
    app = start()
    monkeypatch.setattr(sys, "platform", "linux")
    app.press(keys)
    assert [press_with_scan_code(app, 11, typed) for _twice in range(2)] == ["ward", "ward"]


@pytest.mark.parametrize(
    ("system", "codes"),
    [("win32", (2, 3, 4, 5)), ("linux", (10, 11, 12, 13)), ("darwin", (18, 19, 20, 21))],
)
def test_the_method_keys_work_on_azerty(start, monkeypatch, system, codes):
    app = start()
    monkeypatch.setattr(sys, "platform", system)

    press = partial(press_with_scan_code, app)
    methods = [press(code, typed) for code, typed in zip(codes, "&é\"'", strict=True)]
    assert methods == ["single", "complete", "average", "ward"]
    assert press(codes[0], "&", Qt.KeyboardModifier.AltModifier) == "ward"
    assert app.window.mode.enlarged
    app.press("Esc P")
    assert press(codes[0], "&") == "ward"


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks open files")
@pytest.mark.parametrize("words", [("linkage", "-o", "t.csv"), ("linkage", "t.csv")])
def test_a_file_that_excel_holds_gets_a_plain_message(command, tmp_path, words):
    import _winapi

    (tmp_path / "t.csv").write_text("1\n2\n")
    access, unshared = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, 0
    held = _winapi.CreateFile("t.csv", access, unshared, 0, _winapi.OPEN_EXISTING, 0, 0)
    status, _out, err = command(*words)
    _winapi.CloseHandle(held)
    assert (status, "open in Excel" in err) == (2, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["1\n2\n"]
