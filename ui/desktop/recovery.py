"""Keeps a recovery copy of unsaved work, and offers those that ended windows left behind."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from app.errors import InputError
from app.files.disk import write_atomically, writing
from app.jobs import Progress
from app.language import _, joined
from app.session.saving import Saving
from app.session.session import Session
from ui.common import dialogs
from ui.common.saves import Saves
from ui.common.worker import Worker
from ui.desktop.preferences import settings_folder

if TYPE_CHECKING:
    from app.session.answering import Answering
    from app.session.recovery import Recovered
_MILLISECONDS = 300
_BEFORE_TRYING_AGAIN = 3000


def _lock_for(copy: Path) -> QLockFile:
    """Held while the copy's window lives. Qt sees through a lock whose process has gone."""
    lock = QLockFile(f"{copy}.lock")
    lock.setStaleLockTime(0)
    return lock


def _is_abandoned(copy: Path) -> bool:
    lock = _lock_for(copy)
    free = lock.tryLock(0)
    lock.unlock()
    return free and copy.exists()


class Recovery(QObject):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        answering: Callable[[], "Answering"],
        saving: Saving,
        saves: Saves,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._answering = window, session, answering
        self._saving, self._saves = saving, saves
        self.path = settings_folder() / "recovery" / f"{os.urandom(16).hex()}.zip"
        self.worker, self._lock = Worker(self), _lock_for(self.path)
        self._kept: tuple[object, ...] = ()
        self._has_warned = False
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._keep)

    def follow(self) -> None:
        # An answer that is being marked calls this again, so there is no need to wait for it.
        waiting = self.timer.isActive() or self._session.marking.busy
        if not waiting and self._session.document.unsaved_work != self._kept:
            self.timer.start(_MILLISECONDS)

    def _keep(self) -> None:
        if self.worker.busy or self._session.marking.busy:
            self.timer.start()
            return
        state = self._session.state
        self._kept = state.document.unsaved_work
        if not self._kept:
            self._remove(self.path)
            return
        from app.session.recovery import Recovered, encoded_recovery

        work = Recovered(state, dict(self._saving.stamps))
        answers = [self._answering().updated(each) for each in state.document.answers_to_recover]

        def write(_progress: Progress) -> None:
            write_atomically(self.path, encoded_recovery(work, answers))

        try:
            self._take_lock()
        except InputError as error:
            self._warn(error)
        else:
            self.worker.start(write, lambda _nothing: self.follow(), self._warn)

    def _take_lock(self) -> None:
        with writing(self.path.parent):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)

    def _warn(self, error: InputError) -> None:
        self._kept = ("nothing",)
        self.timer.start(_BEFORE_TRYING_AGAIN)
        if not self._has_warned:
            self._has_warned = True
            advice = _("There is no recovery copy, so save often.")
            self._session.refused(InputError(joined(str(error), advice)))

    @staticmethod
    def _remove(copy: Path) -> None:
        with suppress(OSError):
            copy.unlink()

    def end(self) -> None:
        """The work has been saved or given up."""
        self.timer.stop()
        self.worker.stop()
        self._remove(self.path)
        self._lock.unlock()

    def offer(self) -> None:
        """The newest abandoned copy. One that is neither restored nor discarded stays."""
        try:
            copies = filter(_is_abandoned, self.path.parent.glob("*.zip"))
            time, copy = max((each.stat().st_mtime, each) for each in copies)
        except (ValueError, OSError):
            return

        def discard() -> None:
            self._remove(copy)
            if not copy.exists():
                self.offer()

        text = _("Dendrostep ended before your work was saved. There is a copy from {time}.")
        dialogs.ask(
            self._window,
            text.format(time=f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"),
            {_("Restore"): partial(self._read, copy), _("Discard"): discard},
            otherwise=_("Later"),
        )

    def _read(self, copy: Path) -> None:
        from app.session.recovery import read_recovery

        self.worker.start(
            lambda _progress: read_recovery(copy),
            lambda work: self._saves.guard(partial(self._restore, copy, work)),
            partial(dialogs.tell, self._window),
        )

    def _restore(self, copy: Path, work: "Recovered") -> None:
        self.worker.stop()
        # The copy becomes this window's own, so that there is never a moment without one.
        with suppress(OSError, InputError):
            self._take_lock()
            copy.replace(self.path)
        self._saving.stamps |= work.stamps
        self._session.start_afresh(work.state)
