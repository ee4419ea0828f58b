"""dendrostep [FILE]"""

import gc
import signal
import sys
import traceback
from argparse import ArgumentParser, Namespace
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from app.errors import InputError
from app.examples import example
from app.files.tables.reading import Source
from app.language import _, set_language
from app.session import is_quick
from resources import FOLDER
from ui.commands.arguments import found, with_settings
from ui.commands.options import add_data
from ui.common.launch import application

if TYPE_CHECKING:
    from ui.desktop.window import Window


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)


def open_window(arguments: Namespace) -> "Window":
    # A worker thread hands the interpreter back promptly, so that the window stays smooth.
    sys.setswitchinterval(0.0003)
    app = application(on_screen=True)
    from PySide6.QtGui import QIcon

    from ui.desktop.appearance import preferred_language
    from ui.desktop.preferences import Preferences
    from ui.desktop.window import Window
    from ui.drawing.fonts import Font, qt_font

    preferences = Preferences.load()
    set_language(arguments.lang or preferred_language(preferences))
    given = found(arguments)
    app.setFont(qt_font(Font(15)))
    app.setWindowIcon(QIcon(str(FOLDER / "icon.svg")))
    if isinstance(given, Source) and isinstance(given.reading.outcome, InputError):
        # In the window a bad cell can be put right.
        window = Window(example("students"), preferences)
        window.show()
        window.documents.preview(given)
        return window

    lesson = with_settings(given, arguments, keeps_method=True)
    # Small data is on screen in the first frame. Large data is worked on behind the five students.
    quick = is_quick(lesson.data)
    window = Window(lesson if quick else example("students"), preferences)
    path = Path(arguments.file) if arguments.file not in (None, "-") else None
    if isinstance(given, Source):
        window.documents.use(given, lesson)
    elif path or not quick:
        window.session.load(lesson, path)
    if path:
        window.documents.remember(path)
    window.show()
    return window


def report_errors(window: "Window") -> None:
    """An unexpected error leaves the window and the work as they were."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QMessageBox

    from ui.common.dialogs import tell

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        print(details, file=sys.stderr)
        boxes: list[QMessageBox] = list(window.findChildren(QMessageBox))
        # An error in painting recurs with every frame.
        if not any(box.isVisible() and box.detailedText() for box in boxes):
            text = _(
                "Something went wrong in Dendrostep. Your work is still here, so save it. To "
                "report the fault, copy the details."
            )
            QTimer.singleShot(0, window, lambda: tell(window, text, details))

    sys.excepthook = report


def start(arguments: Namespace) -> "Window":
    # What is made now lasts, so the collector need not go through it, now or in mid-frame.
    gc.disable()
    window = open_window(arguments)
    gc.freeze()
    gc.enable()
    return window


def run(arguments: Namespace) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = start(arguments)
    from PySide6.QtCore import QTimer

    report_errors(window)
    QTimer.singleShot(500, window.warm_up)
    return application(on_screen=True).exec()
