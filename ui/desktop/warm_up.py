"""Loads what the start did without, so that its first use does not freeze the window."""

import gc
from collections.abc import Iterator
from importlib import import_module
from itertools import product
from string import ascii_letters

from PySide6 import QtCore, QtGui, QtWidgets

from app.jobs import Progress
from ui.common.window_style import WindowStyle, style_of
from ui.common.worker import Worker
from ui.drawing.canvas import RIGHT, Canvas
from ui.drawing.fonts import Font

LOADED_LATER = (
    "pyqtgraph",
    "app.session.opening",
    "ui.data.preview",
    "ui.modes.compare",
    "ui.modes.interpret",
    "ui.modes.practise",
    "ui.practice.answer_bar",
    "numpy.ma",
    "chardet",
    "clevercsv",
    "scipy.spatial.distance",
)
"""Each is imported where it is used, and never at the start."""


def _import_all(progress: Progress) -> None:
    for module in LOADED_LATER:
        progress(0)
        import_module(module)
        # Modules last, and going through them all would make a full collection a freeze.
        gc.freeze()


def _load_fonts(style: WindowStyle) -> Iterator[None]:
    """Each size takes a millisecond at its first use, and one step can bring ten new ones.

    Qt renders a glyph anew for each quarter of a pixel that it may begin at.
    """
    image = QtGui.QImage(8, 8, QtGui.QImage.Format.Format_RGB32)
    for size, bold, x in product(range(11, 33), (False, True), (0, 0.25, 0.5, 0.75)):
        text = "0123456789.,()" + ascii_letters * (14 <= size <= 16)
        with QtGui.QPainter(image) as painter:
            painter.scale(style.scale, style.scale)
            Canvas(painter, style.theme).text(
                x / style.scale, 0, text, Font(size, bold), "#000", RIGHT
            )
        yield


class WarmUp(QtCore.QObject):
    def __init__(self, window: QtWidgets.QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._worker, self._idle, steps = Worker(self), QtCore.QTimer(self), self._steps()
        self._idle.timeout.connect(lambda: next(steps, None))

    def _steps(self) -> Iterator[None]:
        """On the window's thread, one whenever no event is waiting."""
        yield from _load_fonts(style_of(self._window))
        # PySide makes a class at its first use, which is not safe on a second thread.
        for module in (QtCore, QtGui, QtWidgets):
            for name in dir(module):
                getattr(module, name)
                yield
        self._idle.stop()
        self._worker.start(_import_all, lambda _nothing: None, lambda _error: None)

    @property
    def busy(self) -> bool:
        return self._idle.isActive() or self._worker.busy

    def start(self) -> None:
        self._idle.start()

    def stop(self) -> None:
        self._idle.stop()
        self._worker.stop()
