"""Opening and pasting. Nothing is replaced until its successor has been read."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QMenu, QWidget

from algorithm.measurements import Metric
from app.errors import InputError
from app.examples import EXAMPLES, Blobs, example
from app.files.lesson_file import SUFFIX
from app.jobs import Runner
from app.language import _, joined
from app.lesson.lesson import Lesson
from app.session.document import Document
from app.session.saving import Saving, stamp_of
from app.session.session import Session
from app.session.state import Mode
from ui.common import dialogs
from ui.common.controls import add_item
from ui.common.saves import Saves
from ui.common.window_style import as_tooltip
from ui.desktop.preferences import Preferences

if TYPE_CHECKING:
    from app.files.tables.reading import Source
    from app.session.answering import Answering
    from app.session.opening import OpenedFile
    from app.session.saved_answers import AnswersFile

Settings = Callable[["Source"], Lesson]
"""Gives a table the settings that were asked for before it was read."""


class Documents:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        answering: Callable[[], "Answering"],
        saving: Saving,
        saves: Saves,
        runner: Runner,
        preferences: Preferences,
    ) -> None:
        self._window, self._session, self._answering = window, session, answering
        self._saving, self._saves = saving, saves
        self._runner, self._preferences = runner, preferences
        self._blobs = Blobs()
        self._source: Source | None = None
        self.previewed = False
        """The user has seen how `source` was read."""
        self._complain = partial(dialogs.tell, window)

    @property
    def source(self) -> "Source | None":
        """The table that the present data was read from."""
        source = self._source
        return source if source and source.reading.data is self._session.lesson.data else None

    def open_example(self, name: str, blobs: Blobs | None = None) -> None:
        self._blobs = blobs or self._blobs
        self._saves.guard(lambda: self._session.load(Document(example(name, blobs))))

    def fill_examples(self, menu: QMenu) -> None:
        current = self._session.lesson.example
        for name, each in EXAMPLES.items():
            item = add_item(menu, _(each.title), partial(self.open_example, name), name == current)
            item.setToolTip(_(each.watch_for))
        add_item(menu, _("Adjust the Gaussian groups…"), self._adjust_blobs)

    def _adjust_blobs(self) -> None:
        from ui.data.blobs import BlobsDialog

        BlobsDialog(self._window, self._blobs, partial(self.open_example, "blobs")).open()

    def fill_recent(self, menu: QMenu) -> None:
        for name in self._preferences.recent:
            item = add_item(menu, Path(name).name, partial(self.open_path, Path(name)))
            item.setToolTip(as_tooltip(name))
        if not self._preferences.recent:
            menu.addAction(_("No recent files")).setEnabled(False)

    def open(self) -> None:
        patterns = (
            f" (*.csv *.tsv *.txt *.dat *.xlsx *.phy *.dist *.tab *.dst *.arff *.meg *{SUFFIX})"
        )
        kinds = _("Tables, lessons and answers") + patterns
        dialogs.choose_file(self._window, _("Open"), kinds, self.open_path)

    def open_answers(self) -> None:
        kinds = _("Tables") + " (*.csv *.tsv *.txt *.xlsx)"
        opener = partial(self.open_path, as_answers=True)
        dialogs.choose_file(self._window, _("Open answers"), kinds, opener)

    def open_path(self, path: Path, as_answers: bool = False) -> None:
        from app.session.opening import open_file

        self._runner.start(lambda _progress: open_file(path, as_answers), self.show, self._complain)

    def show(self, file: "OpenedFile", settings: Settings | None = None) -> None:
        from app.files.tables.reading import Source

        found, path = file.found, file.path
        if path:
            self._preferences.remember(path)
        if isinstance(found, Document):
            self._saves.guard(partial(self._load, found, file))
        elif isinstance(found, Source):
            self.preview(found, path, settings)
        else:
            self._saves.after_typing(partial(self._mark_against_present_data, found))

    def _load(self, document: Document, file: "OpenedFile") -> None:
        # Saving the old work first may have written this very file.
        if (
            file.path
            and self._saving.stamps.get(file.path) == stamp_of(file.path) != file.stamps[file.path]
        ):
            self.open_path(file.path)
            return
        self._saving.stamps |= file.stamps
        exercises = [answers.exercise for answers in document.answers.values()]
        mode: Mode | None = None
        if exercises:
            mode = "homework" if exercises[0].is_homework else "practise"
        self._session.load(document, mode)

    def _mark_against_present_data(self, file: "AnswersFile") -> None:
        def refused(error: InputError) -> None:
            advice = _("If these answers are for other data, open that data first.")
            self._complain(joined(str(error), advice))

        def mark() -> None:
            self._answering().take(file, refused)

        if problem := self._session.document.unfinished:
            self._complain(problem)
        else:
            self._saves.guard_answers(self._answering().homework, mark)

    def take(self, offer: QMimeData) -> None:
        """What was dropped or pasted: a file, or a table as text."""
        if files := [url.toLocalFile() for url in offer.urls() if url.isLocalFile()]:
            self.open_path(Path(files[0]))
            return
        if not (text := offer.text()).strip():
            self._complain(_("There is no table on the clipboard. Copy some cells first."))
            return
        from app.files.tables.reading import Source

        title = _("Pasted table")
        self._runner.start(
            lambda _progress: Source.of_text(title, text), self.preview, self._complain
        )

    def _preview(self, source: "Source", use: Callable[["Source"], None]) -> None:
        from ui.data.preview import Preview

        def accepted(read: "Source") -> None:
            # Reading the present table in another way loses none of it.
            kept = source.reading.data if source is self.source else None
            if read.reading.data is not kept:
                self._saves.guard(partial(use, read), kept)

        Preview(self._window, source, accepted).open()

    def preview(
        self, source: "Source", path: Path | None = None, settings: Settings | None = None
    ) -> None:
        def use(read: "Source") -> None:
            lesson = Lesson.of(read.reading.data, method=self._session.lesson.method)
            try:
                lesson = settings(read) if settings else lesson
            except InputError as error:
                # The table opens even so, or its corrections would be lost.
                self._complain(error)
            self.use(read, lesson, path, previewed=True)

        self._preview(source, use)

    def read_again(self) -> None:
        """The settings stay, as far as they suit the table's new reading."""

        def use(read: "Source") -> None:
            old, data = self._session.lesson, read.reading.data
            metric = old.metric if data.kind == "points" else Metric()
            lesson = Lesson.of(data, method=old.method)
            lesson = replace(lesson, metric=metric, scale=old.scale, decimals=old.decimals)
            self.use(read, lesson, self._session.document.source, previewed=True)

        if source := self.source:
            self._preview(source, use)

    def use(
        self, source: "Source", settings: Lesson, path: Path | None, previewed: bool = False
    ) -> None:
        self._source, self.previewed = source, previewed
        lesson = replace(settings, data=source.reading.data, title=source.title)
        in_no_file = bool(source.corrections) or path is None
        self._session.load(Document(lesson, source=path, revision=int(in_no_file)))
