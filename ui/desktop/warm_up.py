"""Loads what the start did without, so that its first use does not freeze the window."""

from collections.abc import Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets

from app.jobs import Progress
from ui.common.worker import Worker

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


class WarmUp(QtCore.QObject):
    def __init__(self, parent: QtCore.QObject) -> None:
        super().__init__(parent)
        self._worker, self._idle, steps = Worker(self), QtCore.QTimer(self), self._steps()
        self._idle.timeout.connect(lambda: next(steps, None))

    def _steps(self) -> Iterator[None]:
        """On the window's thread, one whenever no event is waiting."""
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
