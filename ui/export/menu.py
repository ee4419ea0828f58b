"""The window's items for saving handouts, figures and tables. Writers load on first use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QMenu, QWidget

from app.errors import InputError
from app.files.disk import check_output, checked_suffix, readable, write_atomically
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

Writer = Callable[[Path, Progress], None]


def local_paper() -> Paper:
    countries = QLocale.Country
    return (
        "letter"
        if QLocale.system().territory()
        in (countries.UnitedStates, countries.Canada, countries.Mexico)
        else "a4"
    )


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
        self.paper = local_paper()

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

    def _save(self, title: str, kinds: str, write: Writer) -> None:
        suffixes = [kind.rpartition("*")[2].rstrip(")") for kind in kinds.split(";;")]

        def chosen(path: Path) -> None:
            checked_suffix(path, suffixes)
            self.start(path, partial(write, path))

        name = f"{self._session.lesson.title or _('Untitled')} - {title}"
        dialogs.choose_target(self._window, title, name, kinds, chosen)

    def _save_rows(self, title: str, rows: Callable[[], list[list[str]]]) -> None:
        self._save(
            title, "CSV (*.csv)", lambda path, _progress: write_atomically(path, csv_file(rows()))
        )

    def solution_writer(self, paper: Paper, slides: bool) -> Writer:
        state, results = self._session.state, self._session.runs.results
        lesson, methods, shown = state.lesson, state.methods, self._screen()
        if isinstance(shown, InterpretScreen):
            # With the cut that is on show, even if nobody has moved it yet.
            lesson, methods = shown.columns[0].state.finished.lesson, methods[:1]

        def write(path: Path, progress: Progress) -> None:
            from ui.export.files import write_handout

            write_handout(path, lesson, methods, results, slides, paper, progress)

        return write

    def save_solution(self, slides: bool = False) -> None:
        kinds = "PDF (*.pdf)" if slides else "PDF (*.pdf);;HTML (*.html);;LaTeX (*.tex)"
        self._save(
            _("Slides") if slides else _("Worked solution"),
            kinds,
            self.solution_writer(self.paper, slides),
        )

    def save_page(self) -> None:
        from app.practice.answer_table import check_items
        from ui.export.online import lesson_page

        try:
            check_items(lesson := self._session.lesson)
        except InputError as error:
            dialogs.tell(self._window, error)
            return
        self._save(
            _("Students’ page"),
            "HTML (*.html)",
            lambda path, progress: write_atomically(path, lesson_page(lesson, None, progress)),
        )

    def figure_writer(self, name: str) -> Writer:
        from ui.export.files import write_figure

        columns = self._screen().columns
        return lambda path, _progress: write_figure(path, [each[name] for each in columns])

    def save_figure(self, name: str, title: str) -> None:
        self._save(title, "PNG (*.png);;SVG (*.svg)", self.figure_writer(name))

    def _save_data(self) -> None:
        from app.files.data_csv import data_csv

        data = self._session.lesson.data
        self._save(
            _("Data"), "CSV (*.csv)", lambda path, _progress: write_atomically(path, data_csv(data))
        )

    def save_newick(self, replay: Replay, topic: str) -> None:
        from app.handouts.newick import as_newick

        self._save(
            _("Tree"),
            "Newick (*.nwk)",
            lambda path, _progress: write_atomically(path, as_newick(replay, topic).encode()),
        )

    def save_sheets(self) -> None:
        from ui.export.sheets_dialog import SheetsDialog

        SheetsDialog(self._window, self._session.lesson, self.paper, self.inputs, self.start).open()

    def fill_saving(self, menu: QMenu) -> None:
        session, screen = self._session, self._screen()
        ready = not (session.busy or self.busy)
        add_item(menu, _("Worked solution…"), self.save_solution).setEnabled(ready)
        add_item(menu, _("Slides…"), partial(self.save_solution, slides=True)).setEnabled(ready)
        add_item(menu, _("Students’ page…"), self.save_page).setEnabled(ready)
        sheets = add_item(menu, _("Problem sheets or Moodle quiz…"), self.save_sheets)
        sheets.setEnabled(not self.busy)
        pictures, more = menu.addMenu(_("Save figure")), menu.addMenu(_("Export"))
        pictures.setEnabled(bool(figures(screen)))
        for name, text in figures(screen).items():
            add_item(pictures, _(text) + "…", partial(self.save_figure, name, _(text)))
        papers = menu.addMenu(_("Paper size"))
        for paper in get_args(Paper):
            add_item(
                papers,
                paper.capitalize(),
                partial(setattr, self, "paper", paper),
                paper == self.paper,
            )
        add_item(more, _("Data as CSV…"), self._save_data)
        if isinstance(screen, ReplayScreen | InterpretScreen):
            replay = screen.columns[0].state.replay
            topic = session.lesson.shown_topic() if isinstance(screen, InterpretScreen) else ""
            add_item(more, _("Tree as Newick…"), partial(self.save_newick, replay, topic))
            rows = partial(linkage_rows, replay)
            add_item(more, _("Linkage matrix as CSV…"), partial(self._save_rows, _("Merges"), rows))
        self.add_memberships(more)

    def add_memberships(self, menu: QMenu) -> None:
        rows = memberships(self._screen())
        add_item(
            menu,
            _("Save the memberships…"),
            lambda: self._save_rows(_("Memberships"), lambda: rows),
        ).setEnabled(bool(rows))
