"""The window's items for exporting and copying. Each loads its writer when first used."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from app.errors import InputError
from app.files.disk import write_atomically
from app.files.spreadsheet import as_csv, csv_file, data_rows, linkage_rows, membership_rows
from app.jobs import Progress, Runner
from app.language import N_, _
from app.lesson import calls, grids
from app.session import Session
from ui.desktop import dialogs
from ui.desktop.notice import Notice
from ui.panels.controls import add_item

if TYPE_CHECKING:
    from app.handouts.document import Paper
    from app.handouts.panels import Panel

Writer = Callable[[Path, Progress], None]

_PANELS = {
    "dendrogram": N_("Dendrogram"),
    "matrix": N_("Matrix or table"),
    "formula": N_("Formula"),
    "points": N_("Points"),
    "heights": N_("Merge heights"),
}
_MOST_COPIED = 150


def local_paper() -> "Paper":
    countries = QLocale.Country
    return (
        "letter"
        if QLocale.system().territory()
        in (countries.UnitedStates, countries.Canada, countries.Mexico)
        else "a4"
    )


class Exports:
    def __init__(self, window: QWidget, session: Session, runner: Runner, notice: Notice) -> None:
        self._window, self._session, self._runner, self._notice = window, session, runner, notice

    def start(self, path: Path, job: Callable[[Progress], None]) -> None:
        if self._runner.busy:
            raise InputError(_("Another export is still running. Wait for it, or cancel it."))
        saved = _("Saved: {path}").format(path=path)
        self._runner.start(
            job, lambda _nothing: self._notice.say(saved), partial(dialogs.tell, self._window)
        )

    def _save(self, title: str, kinds: str, write: Writer) -> None:
        suffixes = [kind.rpartition("*")[2].rstrip(")") for kind in kinds.split(";;")]

        def chosen(path: Path) -> None:
            if path.suffix.lower() not in suffixes:
                raise InputError(
                    _("The file’s name must end in one of: {endings}").format(
                        endings=" ".join(suffixes)
                    )
                )
            self.start(path, partial(write, path))

        name = f"{self._session.state.lesson.title or _('Untitled')} - {title}"
        dialogs.choose_target(self._window, title, name, kinds, chosen)

    def _save_rows(self, title: str, rows: Callable[[], list[list[str]]]) -> None:
        self._save(
            title, "CSV (*.csv)", lambda path, _progress: write_atomically(path, csv_file(rows()))
        )

    def solution_writer(self, paper: "Paper", slides: bool) -> Writer:
        state, results = self._session.state, self._session.results

        def write(path: Path, progress: Progress) -> None:
            from ui.export.files import write_handout

            write_handout(path, state.lesson, state.methods, results, slides, paper, progress)

        return write

    def save_solution(self, paper: "Paper", slides: bool = False) -> None:
        kinds = "PDF (*.pdf)" if slides else "PDF (*.pdf);;HTML (*.html);;LaTeX (*.tex)"
        self._save(
            _("Slides") if slides else _("Worked solution"),
            kinds,
            self.solution_writer(paper, slides),
        )

    def _panels(self, name: str) -> Callable[[], list["Panel"]]:
        from app.handouts.panels import panels

        session, explanation = self._session, self._session.state.explanation
        moments = [replace(session.moment(), pointed=None)]
        if session.state.mode == "compare":
            moments = list(map(session.compared_moment, session.state.methods))
        return lambda: [panels(moment, explanation)[name] for moment in moments]

    def figure_writer(self, name: str) -> Writer:
        from ui.export.files import write_figure

        panels = self._panels(name)
        return lambda path, _progress: write_figure(path, panels())

    def save_figure(self, name: str) -> None:
        self._save(_(_PANELS[name]), "PNG (*.png);;SVG (*.svg)", self.figure_writer(name))

    def save_newick(self) -> None:
        from app.handouts.newick import as_newick

        replay = self._session.replay
        self._save(
            _("Tree"),
            "Newick (*.nwk)",
            lambda path, _progress: write_atomically(path, as_newick(replay).encode()),
        )

    def save_sheets(self) -> None:
        from ui.export.sheets_dialog import SheetsDialog

        SheetsDialog(self._window, self._session.state.lesson, local_paper(), self.start).open()

    def fill_saving(self, menu: QMenu) -> None:
        session, paper = self._session, local_paper()
        other: Paper = "a4" if paper == "letter" else "letter"
        add_item(menu, _("Worked solution…"), partial(self.save_solution, paper))
        add_item(menu, _("Slides…"), partial(self.save_solution, paper, slides=True))
        add_item(menu, _("Problem sheets…"), self.save_sheets)
        figures, more = menu.addMenu(_("Save figure")), menu.addMenu(_("Export"))
        for name, text in _PANELS.items():
            add_item(figures, _(text) + "…", partial(self.save_figure, name))
        add_item(
            more,
            _("Worked solution on {paper} paper…").format(paper=other.capitalize()),
            partial(self.save_solution, other),
        )
        add_item(more, _("Tree as Newick…"), self.save_newick)
        add_item(
            more,
            _("Linkage matrix as CSV…"),
            partial(self._save_rows, _("Merges"), partial(linkage_rows, session.replay)),
        )
        add_item(
            more,
            _("Data as CSV…"),
            partial(self._save_rows, _("Data"), partial(data_rows, session.state.lesson.data)),
        )
        self.fill_memberships(more, copying=False)

    def fill_memberships(self, menu: QMenu, copying: bool = True, saving: bool = True) -> None:
        replay, cut = self._session.replay, self._session.state.lesson.cut
        rows = partial(membership_rows, replay, replay.kept_merges(cut) if cut else 0)
        usable = cut is not None and self._session.state.mode == "replay"
        if copying:
            add_item(
                menu, _("Copy the memberships"), lambda: self._copy(as_csv(rows(), "\t"))
            ).setEnabled(usable)
        if saving:
            add_item(
                menu, _("Save the memberships…"), partial(self._save_rows, _("Memberships"), rows)
            ).setEnabled(usable)

    def _copy(self, text: str, remark: str = "") -> None:
        QApplication.clipboard().setText(text)
        self._notice.say(f"{_('Copied.')} {remark}")

    def copy_table(self) -> None:
        grid = grids.grid(self._session.moment())
        cut_short = max(len(grid.rows), len(grid.columns)) > _MOST_COPIED
        remark = _("Only the first {count} rows and columns are included.").format(
            count=_MOST_COPIED
        )
        rows = [
            [
                {grids.DIAGONAL: "0"}.get(cell, cell) if i and j else cell
                for j, cell in enumerate(row)
            ]
            for i, row in enumerate(grids.as_rows(grid, _MOST_COPIED))
        ]
        self._copy(as_csv(rows, "\t"), remark * cut_short)

    def copy_formula(self) -> None:
        from app.handouts.latex_math import as_display
        from app.lesson.working import Working

        scene = self._panels("formula")()[0].scene
        if isinstance(scene, Working):
            self._copy(as_display(scene.lines))

    def copy_figure(self, name: str) -> None:
        from ui.export.figures import as_image, panels_drawing

        QApplication.clipboard().setImage(as_image(*panels_drawing(self._panels(name)())))
        self._notice.say(_("Copied."))

    def fill_copying(self, menu: QMenu) -> None:
        replay = self._session.replay
        if self._session.state.is_exercise:
            return
        add_item(menu, _("Copy the matrix as a table"), self.copy_table)
        add_item(menu, _("Copy the formula as LaTeX"), self.copy_formula)
        figures = menu.addMenu(_("Copy figure"))
        for name, text in _PANELS.items():
            add_item(figures, _(text), partial(self.copy_figure, name))
        self.fill_memberships(menu, saving=False)
        add_item(
            menu,
            _("Copy the SciPy call"),
            lambda: self._copy(calls.scipy_call(replay), calls.tie_warning(replay)),
        )
        add_item(
            menu,
            _("Copy the R call"),
            lambda: self._copy(calls.r_call(replay), calls.tie_warning(replay)),
        )
