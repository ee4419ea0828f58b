import os
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QFontDatabase

from tests.ui.driver import Driver
from ui.cli import main


@pytest.fixture(autouse=True, scope="session")
def _japanese_fonts(qapp):
    """They come as collections, which Qt passes over in a font folder."""
    if folder := os.environ.get("QT_QPA_FONTDIR"):
        for collection in Path(folder).glob("*.ttc"):
            QFontDatabase.addApplicationFont(str(collection))


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    QSettings.setPath(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / ".config")
    )
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start(qtbot):
    """Opens the window as the command line would, and checks that it leaves no thread behind."""
    drivers, threads = [], set(threading.enumerate())

    def open_window(*words, size=(1280, 720)):
        drivers.append(Driver(*words, size=size))
        return drivers[-1]

    yield open_window
    for driver in reversed(drivers):
        driver.dispose()
    assert not set(threading.enumerate()) - threads


@pytest.fixture
def command(capsys, qapp):
    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run
