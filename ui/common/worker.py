"""Long work on a thread, with progress and cancel."""

import threading
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from app.errors import InputError
from app.jobs import Progress
from app.language import _
from app.limits import out_of_memory

T = TypeVar("T")


class _Cancelled(Exception):
    pass


class _Job:
    thread: threading.Thread

    def __init__(self) -> None:
        self.fraction, self.cancelled = 0.0, False
        self.finish: Callable[[], None] = lambda: None

    def report(self, fraction: float) -> None:
        if self.cancelled:
            raise _Cancelled
        self.fraction = fraction


class Worker(QObject):
    """One job at a time. The result of a job that was replaced or cancelled is never used."""

    busy_changed = Signal()
    _ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: _Job | None = None
        self._finished: list[_Job] = []
        self._threads: list[threading.Thread] = []
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def fraction(self) -> float | None:
        """None when idle."""
        return self._job.fraction if self._job else None

    def start(
        self,
        job: Callable[[Progress], T],
        done: Callable[[T], None],
        failed: Callable[[InputError], None],
    ) -> None:
        self.cancel()
        self._job = mine = _Job()
        earlier = [thread for thread in self._threads if thread.is_alive()]

        def run() -> None:
            # A cancelled run gives its memory back before the next one asks for more.
            for thread in earlier:
                thread.join()
            try:
                mine.report(0)
                result = job(mine.report)
                mine.finish = lambda: done(result)
            except _Cancelled:
                return
            except (InputError, MemoryError) as error:
                refusal = error if isinstance(error, InputError) else out_of_memory()
                mine.finish = lambda: failed(refusal)
            except Exception as error:
                mine.finish = partial(_unexpected, error, failed)
            self._finished.append(mine)
            self._ended.emit()

        mine.thread = threading.Thread(target=copy_context().run, args=(run,), daemon=True)
        # The window first paints what has just changed, which beside the job takes twice as long.
        QTimer.singleShot(1, self, self._launch)
        self.busy_changed.emit()

    def _launch(self) -> None:
        if self._job and (thread := self._job.thread) not in self._threads:
            self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
            thread.start()

    def _deliver(self) -> None:
        while self._finished:
            if (job := self._finished.pop()) is self._job:
                self._job = None
                self.busy_changed.emit()
                job.finish()

    def wait(self, seconds: float | None = None) -> None:
        if self._job:
            self._launch()
            self._threads[-1].join(seconds)
            self._deliver()

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled, self._job = True, None
            self.busy_changed.emit()

    def stop(self) -> None:
        self.cancel()
        for thread in self._threads:
            thread.join()


def _unexpected(error: Exception, failed: Callable[[InputError], None]) -> None:
    """Let the caller tidy up, then raise on the window's thread, where errors are reported."""
    failed(InputError(_("That did not work, and nothing was changed.")))
    raise error
