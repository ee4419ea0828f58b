"""The window's items for saving handouts, figures and tables. Writers load on first use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QMenu, QWidget

from app.errors import InputError
from app.files.disk import check_output, readable, write_atomically
from app.files.spreadsheet import csv_file, linkage_rows
from app.handouts.document import Paper
from app.jobs import Progress, Runner
from app.language import _, joined
from app.lesson.replay import Replay
from app.session.screen import InterpretScreen, ReplayScreen, Screen, figures, memberships
from app.session.session import Session
from ui.common import dialogs
from ui.common.controls import add_item
from ui.common.notice import Notice

Maker = Callable[[str, Progress], bytes]
"""Gives the contents of a file with this suffix. It runs on a thread."""


def _local_paper() -> Paper:
    countries = QLocale.Country
    american = countries.UnitedStates, countries.Canada, countries.Mexico
    return "letter" if QLocale.system().territory() in american else "a4"


class Exports:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        screen: Callable[[], Screen],
        runner: Runner,
        notice: Notice,
    ) -> None:
        self._window, self._session, self._screen = window, session, screen
        self._runner, self._notice = runner, notice
        self._then: Callable[[], object] = lambda: None
        self.paper = _local_paper()

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def when_done(self, then: Callable[[], object]) -> None:
        """Once the running export has been written; never, if it fails or is cancelled."""
        self._then = then
        if not self.busy:
            then()

    @property
    def inputs(self) -> list[Path]:
        """The files that the document came from."""
        document = self._session.document
        paths = document.path, document.source, *(each.path for each in document.answers.values())
        return list(filter(None, paths))

    def start(
        self,
        path: Path,
        job: Callable[[Progress], str | None],
        failed: Callable[[InputError], None] | None = None,
    ) -> None:
        """`job` may return a note for the user."""
        if self.busy:
            raise InputError(_("Another export is still running. Wait for it, or cancel it."))
        if not path.is_dir():
            check_output(path, self.inputs)

        def done(note: str | None) -> None:
            self._notice.say(joined(note or "", _("Saved: {path}").format(path=readable(path))))
            self._then()

        self._then = lambda: None
        self._notice.hide()
        self._runner.start(job, done, failed or partial(dialogs.tell, self._window))

    def write(self, path: Path, make: Maker) -> None:
        def job(progress: Progress) -> None:
            content = make(path.suffix.lower(), progress)
            # The last chance to cancel.
            progress(1)
            write_atomically(path, content)

        self.start(path, job)

    def _save(self, title: str, kinds: str, make: Maker) -> None:
        """`kinds` are the file dialog's filters."""
        self._session.document.check_finished()
        name = f"{self._session.lesson.title or _('Untitled')} - {title}"
        dialogs.choose_target(self._window, title, name, kinds, lambda path: self.write(path, make))

    def _save_csv(self, title: str, make: Callable[[], bytes]) -> None:
        self._save(title, "CSV (*.csv)", lambda _suffix, _progress: make())

    def handout_maker(self, slides: bool) -> Maker:
        state, results, paper = self._session.state, self._session.runs.results, self.paper
        lesson, methods, shown = state.lesson, state.methods, self._screen()
        if isinstance(shown, InterpretScreen):
            # With the cut that is on show, even if nobody has moved it yet.
            lesson, methods = shown.columns[0].state.finished.lesson, methods[:1]

        def make(suffix: str, progress: Progress) -> bytes:
            from ui.export.files import handout_file

            return handout_file(lesson, methods, results, slides, paper, suffix, progress)

        return make

    def figure_maker(self, name: str) -> Maker:
        from ui.export.files import figure_file

        columns = self._screen().columns
        return lambda suffix, _progress: figure_file([each[name] for each in columns], suffix)

    def _save_solution(self) -> None:
        kinds = "PDF (*.pdf);;HTML (*.html);;LaTeX (*.tex)"
        self._save(_("Worked solution"), kinds, self.handout_maker(slides=False))

    def _save_slides(self) -> None:
        self._save(_("Slides"), "PDF (*.pdf)", self.handout_maker(slides=True))

    def _save_page(self) -> None:
        from app.practice.answer_table import check_items
        from ui.export.online import lesson_page

        check_items(lesson := self._session.lesson)
        self._save(
            _("Students’ page"),
            "HTML (*.html)",
            lambda _suffix, progress: lesson_page(lesson, None, progress),
        )

    def _save_sheets(self) -> None:
        from ui.export.sheets_dialog import SheetsDialog

        SheetsDialog(
            self._window, self._session.document, self.paper, self.inputs, self.start
        ).open()

    def _save_figure(self, name: str, title: str) -> None:
        self._save(title, "PNG (*.png);;SVG (*.svg)", self.figure_maker(name))

    def _save_data(self) -> None:
        from app.files.data_csv import data_csv

        self._save_csv(_("Data"), partial(data_csv, self._session.lesson.data))

    def _save_newick(self, replay: Replay, topic: str) -> None:
        from app.handouts.newick import as_newick, newick_note

        def save(lengths_of: str) -> None:
            self._save(
                _("Tree"),
                "Newick (*.nwk)",
                lambda _suffix, _progress: as_newick(replay, lengths_of),
            )

        if not newick_note(replay, topic):
            save(topic)
            return
        dialogs.ask(
            self._window,
            _("In phylogenetics the branches are half as long as they are drawn here."),
            {
                _("Save as drawn…"): partial(save, topic),
                _("Save halved…"): partial(save, "branches"),
            },
        )

    def _save_linkage(self, replay: Replay) -> None:
        self._save_csv(_("Merges"), lambda: csv_file(linkage_rows(replay)))

    def _fill_handouts(self, menu: QMenu) -> None:
        ready = not (self._session.busy or self.busy)
        add_item(menu, _("Worked solution…"), self._save_solution).setEnabled(ready)
        add_item(menu, _("Slides…"), self._save_slides).setEnabled(ready)
        add_item(menu, _("Students’ page…"), self._save_page).setEnabled(ready)
        sheets = add_item(menu, _("Problem sheets or Moodle quiz…"), self._save_sheets)
        sheets.setEnabled(not self.busy)
        menu.addSeparator()
        for paper in get_args(Paper):
            text = _("{size} paper").format(size=paper.capitalize())
            add_item(menu, text, partial(setattr, self, "paper", paper), paper == self.paper)

    def fill_saving(self, menu: QMenu) -> None:
        screen = self._screen()
        self._fill_handouts(menu.addMenu(_("Handouts")))
        pictures, more = menu.addMenu(_("Save figure")), menu.addMenu(_("Export"))
        pictures.setEnabled(bool(figures(screen)))
        for name, text in figures(screen).items():
            add_item(pictures, _(text) + "…", partial(self._save_figure, name, _(text)))
        add_item(more, _("Data as CSV…"), self._save_data)
        if isinstance(screen, ReplayScreen | InterpretScreen):
            replay = screen.columns[0].state.replay
            interpreting = isinstance(screen, InterpretScreen)
            topic = self._session.lesson.shown_topic() if interpreting else ""
            add_item(more, _("Tree as Newick…"), partial(self._save_newick, replay, topic))
            add_item(more, _("Linkage matrix as CSV…"), partial(self._save_linkage, replay))
        self.add_memberships(more)

    def add_memberships(self, menu: QMenu) -> None:
        rows = memberships(self._screen())
        save = partial(self._save_csv, _("Memberships"), lambda: csv_file(rows() if rows else []))
        add_item(menu, _("Save the memberships…"), save).setEnabled(bool(rows))
