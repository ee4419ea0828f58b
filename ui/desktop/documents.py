"""Opening, pasting and saving. Nothing is replaced until its successor has been read."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QMenu, QWidget

from algorithm.dataset import Kind
from algorithm.measurements import Metric
from app.examples import EXAMPLES, Blobs, example
from app.files.disk import write_atomically
from app.files.lesson_file import SUFFIX, encoded
from app.files.opening import opened
from app.files.tables.reading import Source
from app.jobs import Immediate, Runner
from app.language import _
from app.lesson.lesson import Lesson
from app.session import Session
from ui.common import dialogs
from ui.common.controls import add_item
from ui.common.window_style import as_tooltip
from ui.data.blobs import BlobsDialog
from ui.data.editor import Editor
from ui.data.preview import Preview
from ui.desktop.preferences import Preferences
from ui.practice.desk import Desk

_MOST_RECENT = 8


class Documents:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        runner: Runner,
        preferences: Preferences,
        editor: Editor,
        desk: Desk,
    ) -> None:
        self._window, self._session, self._runner = window, session, runner
        self._preferences, self._editor, self._desk = preferences, editor, desk
        self.say: Callable[[str], None] = lambda text: None
        self._blobs = Blobs()
        self._source: Source | None = None
        self._complain = partial(dialogs.tell, window)

    @property
    def source(self) -> Source | None:
        """The table that the present data was read from."""
        source = self._source
        return source if source and source.reading.data is self._session.state.lesson.data else None

    @property
    def has_unsaved_data(self) -> bool:
        return self._session.wanted.edited or self._editor.is_ahead or bool(self._editor.unfinished)

    def guard(self, proceed: Callable[[], object]) -> None:
        """Ask before edited data or typed answers are lost."""
        self._editor.commit()
        then = partial(self._desk.guard_answers, proceed)
        if not self.has_unsaved_data:
            then()
            return
        dialogs.ask(
            self._window,
            _("The data that you have edited is not saved."),
            {_("Save lesson…"): partial(self.save, then), _("Discard changes"): then},
        )

    def open_example(self, name: str, blobs: Blobs | None = None) -> None:
        self._blobs = blobs or self._blobs
        self.guard(lambda: self._session.load(example(name, blobs)))

    def fill_examples(self, menu: QMenu) -> None:
        current = self._session.state.lesson.example
        for name, each in EXAMPLES.items():
            add_item(
                menu, _(each.title), partial(self.open_example, name), name == current
            ).setToolTip(_(each.watch_for))
        add_item(menu, _("Adjust the Gaussian groups…"), self._adjust_blobs)

    def _adjust_blobs(self) -> None:
        BlobsDialog(self._window, self._blobs, partial(self.open_example, "blobs")).open()

    def fill_recent(self, menu: QMenu) -> None:
        for name in self._preferences.recent:
            add_item(menu, Path(name).name, partial(self.open_path, Path(name))).setToolTip(
                as_tooltip(name)
            )
        if not self._preferences.recent:
            menu.addAction(_("No recent files")).setEnabled(False)

    def remember(self, path: Path) -> None:
        name, recent = str(path.absolute()), self._preferences.recent
        self._preferences.recent = [name, *(other for other in recent if other != name)][
            :_MOST_RECENT
        ]

    def new(self, kind: Kind) -> None:
        self.guard(partial(self._editor.open, kind))

    def edit(self) -> None:
        self._editor.finish() if self._editor.is_open else self._desk.guard_answers(
            self._editor.open
        )

    def open(self) -> None:
        kinds = (
            _("Tables and lessons") + f" (*.csv *.tsv *.txt *.dat *.xlsx *.phy *.dist *{SUFFIX})"
        )
        dialogs.choose_file(self._window, _("Open"), kinds, self.open_path)

    def open_path(self, path: Path) -> None:
        def done(found: Lesson | Source) -> None:
            self.remember(path)
            if isinstance(found, Lesson):
                self.guard(partial(self._session.load, found, path))
            else:
                self.preview(found)

        self._runner.start(lambda _progress: opened(path), done, self._complain)

    def take(self, offer: QMimeData) -> None:
        """What was dropped or pasted: a file, or a table as text."""
        if files := [url.toLocalFile() for url in offer.urls() if url.isLocalFile()]:
            self.open_path(Path(files[0]))
            return
        if not (text := offer.text()).strip():
            self._complain(_("There is no table on the clipboard. Copy some cells first."))
            return
        title = _("Pasted table")
        self._runner.start(
            lambda _progress: Source.of_text(title, text), self.preview, self._complain
        )

    def preview(self, source: Source) -> None:
        Preview(self._window, source, lambda read: self.guard(partial(self.use, read))).open()

    def read_again(self) -> None:
        """The settings stay, as far as they suit the table's new reading."""

        def use(read: Source) -> None:
            old, data = self._session.wanted.lesson, read.reading.data
            metric = old.metric if data.kind == "points" else Metric()
            self.use(
                read,
                replace(
                    Lesson.of(data, method=old.method),
                    metric=metric,
                    scale=old.scale,
                    decimals=old.decimals,
                ),
            )

        if source := self.source:
            Preview(self._window, source, lambda read: self.guard(partial(use, read))).open()

    def use(self, source: Source, settings: Lesson | None = None) -> None:
        self._source, data = source, source.reading.data
        lesson = settings or Lesson.of(data, method=self._session.wanted.lesson.method)
        self._session.load(replace(lesson, data=data, title=source.title), edited=source.corrected)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        path = self._session.wanted.path
        self.write(then, path) if path else self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        name = self._session.wanted.lesson.title or _("Untitled")
        dialogs.choose_target(
            self._window,
            _("Save lesson"),
            name,
            _("Lessons") + f" (*{SUFFIX})",
            partial(self.write, then),
        )

    def write(self, then: Callable[[], object], path: Path) -> None:
        self._editor.commit()
        if problem := self._editor.unfinished:
            self._complain(f"{problem} {_('Finish or remove that item, and then save.')}")
            return
        lesson = self._session.wanted.lesson
        lesson = replace(lesson, title=lesson.title or path.stem)

        def done(_nothing: None) -> None:
            self.remember(path)
            self._session.saved(lesson, path)
            self.say(_("Saved: {path}").format(path=path))
            then()

        runner = Immediate() if lesson.data.values.size < 100_000 else self._runner
        runner.start(
            lambda _progress: write_atomically(path, encoded(lesson)), done, self._complain
        )
