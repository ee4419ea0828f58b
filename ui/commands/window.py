"""dendrostep [FILE]"""

import gc
import signal
import sys
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from app.errors import InputError
from app.examples import example
from app.language import _, set_language
from app.lesson.lesson import Lesson
from app.session.document import Document
from resources import FOLDER
from ui.commands.arguments import found, with_settings
from ui.commands.options import add_data
from ui.commands.table_options import table_options
from ui.common.launch import application, switch_threads_promptly

if TYPE_CHECKING:
    from app.files.tables.reading import Source
    from ui.desktop.window import Window

WindowFor = Callable[[Lesson], "Window"]


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)


def open_window(arguments: Namespace) -> "Window":
    switch_threads_promptly()
    app = application(on_screen=True)
    from PySide6.QtGui import QIcon

    from ui.desktop.appearance import preferred_language
    from ui.desktop.preferences import Preferences
    from ui.desktop.window import Window
    from ui.drawing.fonts import Font, qt_font

    preferences = Preferences.load()
    set_language(arguments.lang or preferred_language(preferences))
    app.setFont(qt_font(Font(15)))
    app.setWindowIcon(QIcon(str(FOLDER / "icon.svg")))
    open_on = _on_example if arguments.file is None else _on_file
    window = open_on(arguments, partial(Window, preferences=preferences))
    window.show()
    window.recovery.offer()
    return window


def _with_settings(
    arguments: Namespace, given: "Lesson | Source", window_for: WindowFor
) -> tuple["Window", Lesson]:
    lesson = with_settings(given, arguments, keeps_method=True)
    window = window_for(lesson)
    # A lesson file opens whatever its settings, since they can be changed in the window.
    if (stop := window.session.stop) and stop.error and lesson != given:
        raise stop.error
    return window, lesson


def _on_example(arguments: Namespace, window_for: WindowFor) -> "Window":
    window, lesson = _with_settings(arguments, found(arguments), window_for)
    if arguments.problem:
        from app.practice.problems import Recipe

        window.session.load(Document(lesson, code=Recipe.of(arguments.problem).code))
    return window


def _on_file(arguments: Namespace, window_for: WindowFor) -> "Window":
    from app.files.tables.reading import Source
    from app.session.opening import open_file

    file = open_file(Path(arguments.file), options=table_options(arguments))
    if not isinstance(held := file.found, Source):
        # Answers that name no problem are for the usual example.
        given = held.lesson if isinstance(held, Document) else example("students")
        window, lesson = _with_settings(arguments, found(arguments, given), window_for)
        held = replace(held, lesson=lesson) if isinstance(held, Document) else held
        window.documents.show(replace(file, found=held))
    elif isinstance(held.reading.outcome, InputError):
        # In the window a bad cell can be put right.
        found(arguments, held)
        window = window_for(example("students"))
        window.show()
        window.documents.show(file, partial(with_settings, arguments=arguments))
    else:
        window, lesson = _with_settings(arguments, found(arguments, held), window_for)
        window.documents.use(held, lesson, file.path)
        if file.path:
            window.preferences.remember(file.path)
    return window


def report_errors(window: "Window") -> None:
    """Whatever a key, a button or a menu item raises leaves the window and the work as they were.

    An InputError is a plain message. Any other also goes to the hook that there was before.
    """
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QMessageBox

    from ui.common.dialogs import tell

    def show(text: str, details: str) -> None:
        boxes: list[QMessageBox] = list(window.findChildren(QMessageBox))
        # An error in painting recurs with every frame.
        if not any(box.isVisible() and box.text() == text for box in boxes):
            tell(window, text, details)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        text, details = str(error), ""
        if not isinstance(error, InputError):
            earlier(kind, error, trace)
            details = "".join(traceback.format_exception(kind, error, trace))
            text = _(
                "Something went wrong in Dendrostep. Your work is still here, so save it. To "
                "report the fault, copy the details."
            )
        QTimer.singleShot(0, window, partial(show, text, details))

    earlier, sys.excepthook = sys.excepthook, report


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
    QTimer.singleShot(150, window.warm_up.start)
    return application(on_screen=True).exec()
