"""Saving, in a queue of its own: no save is replaced, cancelled or left unreported."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from app.errors import InputError
from app.files.disk import readable, write_atomically
from app.files.lesson_file import encoded
from app.jobs import Progress, Runner
from app.language import _
from app.session.document import Answers, Document
from app.session.session import Session
from app.session.state import State

Stamp = tuple[int, ...]
"""What tells one version of a file from another; empty if there is no file."""


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


class FileChanged(InputError):
    """Something else has written the file since it was opened or saved here."""


@dataclass
class _Save:
    path: Path
    done: Callable[[], object]
    failed: Callable[[InputError], None]
    serial: int
    content: Callable[[], bytes] | None = None
    """None until it is known what to write."""
    noted: Callable[[Document], Document] = lambda document: document


class Saving:
    def __init__(self, session: Session, runner: Runner) -> None:
        self._session, self._runner = session, runner
        self.stamps: dict[Path, Stamp] = {}
        """How each file was when it was opened or saved. Any other is simply overwritten."""
        self._queue: deque[_Save] = deque()
        self._on_idle: list[Callable[[], object]] = []

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def when_idle(self, then: Callable[[], object]) -> None:
        """Once every save has succeeded; never, if one fails."""
        self._on_idle.append(then)
        self._next()

    def save_lesson(
        self, path: Path, done: Callable[[], object], failed: Callable[[InputError], None]
    ) -> None:
        session = self._session
        self._queue.append(save := _Save(path, done, failed, session.document.serial))
        if not session.lesson.title:
            title = readable(path.stem)
            session.do(lambda state: state.having(replace(state.lesson, title=title)))

        def settled(state: State) -> None:
            revision = state.document.revision
            save.content = lambda: encoded(state.lesson)
            save.noted = lambda document: replace(document, path=path, saved_revision=revision)
            self._next()

        session.when_settled(settled)

    def save_answers(
        self,
        answers: Answers,
        path: Path,
        done: Callable[[], object],
        failed: Callable[[InputError], None],
    ) -> None:
        from app.session.saved_answers import encoded_answers

        now = self._session.document
        # The file holds the data too, so data that was typed for the homework is safe with it.
        holds_data = answers.exercise.question.lesson.data is now.lesson.data

        def noted(document: Document) -> Document:
            if holds_data and not document.path:
                document = replace(document, saved_revision=now.revision)
            for each in document.answers.values():
                if each.path == path:
                    # The file holds them no longer.
                    document = document.with_answers(replace(each, saved=(None,), path=None))
            held = document.answers.get(answers.key, answers)
            saved = replace(held, saved=answers.content, path=path, borrowed=())
            return document.with_answers(saved)

        content = encoded_answers(answers)
        self._queue.append(_Save(path, done, failed, now.serial, lambda: content, noted))
        self._next()

    def _next(self) -> None:
        while self._on_idle and not self._queue:
            self._on_idle.pop(0)()
        if self._runner.busy or not self._queue or not (content := self._queue[0].content):
            return
        path, known = self._queue[0].path, self.stamps.get(self._queue[0].path)

        def write(_progress: Progress) -> Stamp:
            whole = content()
            if known is not None and stamp_of(path) not in (known, ()):
                message = _("“{name}” has been changed elsewhere since you opened or saved it.")
                raise FileChanged(message.format(name=readable(path.name)))
            write_atomically(path, whole)
            return stamp_of(path)

        self._runner.start(write, self._written, self._failed)

    def _written(self, stamp: Stamp) -> None:
        save = self._queue.popleft()
        self.stamps[save.path] = stamp
        if self._session.document.serial == save.serial:
            self._session.change_document(save.noted)
        save.done()
        self._next()

    def _failed(self, error: InputError) -> None:
        self._on_idle.clear()
        self._queue.popleft().failed(error)
        self._next()
