"""The window's items for copying."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu

from app.draft import Draft
from app.files.spreadsheet import as_csv
from app.handouts import code_snippets
from app.handouts.latex_math import as_display
from app.jobs import Runner
from app.language import _, joined
from app.lesson.display_text import without_isolates
from app.scenes import tables
from app.scenes.model import Grid
from app.session.screen import InterpretScreen, ReplayScreen, Screen, figures, memberships
from ui.common.controls import add_item, selected
from ui.common.notice import Notice
from ui.data.draft_table import DraftTable, cell_text
from ui.panels.grid_view import GridView

_MOST_COPIED = 150
_NUMBER = re.compile(r"−?[0-9.]+(e−?[0-9]+)?")


def selecting_table() -> DraftTable | GridView | None:
    """The table with the focus, if cells are selected in it."""
    table = QApplication.focusWidget()
    if isinstance(table, DraftTable | GridView) and table.selectionModel().hasSelection():
        return table
    return None


def _for_spreadsheet(cell: str) -> str:
    """A spreadsheet takes the diagonal's mark, and a number with a true minus sign, for text."""
    if cell == tables.DIAGONAL:
        return "0"
    return cell.replace("−", "-") if _NUMBER.fullmatch(cell) else cell


def _named_rows(grid: Grid, most: int) -> list[list[str]]:
    in_full = replace(grid, column_name=grid.row_name) if grid.is_matrix else grid
    header, *body = tables.as_rows(in_full, most)
    return [header, *([name, *map(_for_spreadsheet, cells)] for name, *cells in body)]


def _as_table(rows: Iterable[Sequence[str]]) -> str:
    return as_csv(rows, "\t")


def _shown_cells(grid: Grid, named: bool) -> str:
    rows = _named_rows(grid, len(grid.rows) + len(grid.columns))
    return _as_table(rows if named else [row[1:] for row in rows[1:]])


def _typed_cells(draft: Draft, rows: list[int], columns: list[int]) -> str:
    return _as_table(
        [_for_spreadsheet(cell_text(draft, row - 1, column - 1)) for column in columns]
        for row in rows
    )


class Clipboard:
    """What is copied is made on a thread, since a table or a figure can be large."""

    def __init__(self, screen: Callable[[], Screen], runner: Runner, notice: Notice) -> None:
        self._screen, self._runner, self._notice = screen, runner, notice

    def _copy(self, make: Callable[[], str | QImage], remark: str = "") -> None:
        def put(made: str | QImage) -> None:
            if isinstance(made, str):
                QApplication.clipboard().setText(without_isolates(made))
            else:
                QApplication.clipboard().setImage(made)
            self._notice.say(joined(_("Copied."), remark))

        self._runner.start(lambda _progress: make(), put, self._notice.say)

    def _copy_table(self, grid: Grid) -> None:
        remark = _("Only the first {count} rows and columns are included.")
        cut_short = max(len(grid.rows), len(grid.columns)) > _MOST_COPIED
        self._copy(
            lambda: _as_table(_named_rows(grid, _MOST_COPIED)),
            remark.format(count=_MOST_COPIED) * cut_short,
        )

    def copy_selection(self) -> None:
        if not (table := selecting_table()):
            return
        model, (rows, columns) = table.model(), map(sorted, selected(table))
        whole = (len(rows), len(columns)) == (model.rowCount(), model.columnCount())
        extent = _(
            "Rows: {rows:,} of {all_rows:,}; columns: {columns:,} of {all_columns:,}."
        ).format(
            rows=len(rows),
            all_rows=model.rowCount(),
            columns=len(columns),
            all_columns=model.columnCount(),
        )
        if isinstance(table, DraftTable):
            make = partial(_typed_cells, table.draft, rows, columns)
        elif grid := table.cells.grid:
            keys = table.cells.keys
            part = replace(grid, rows=keys[0][rows], columns=keys[1][columns], new_row=None)
            make = partial(_shown_cells, part, named=whole)
        else:
            return
        self._copy(make, "" if whole else extent)

    def _copy_formula(self, screen: Screen) -> None:
        lines = [line for each in screen.columns for line in each["formula"].scene.lines]
        self._copy(partial(as_display, lines))

    def copy_figure(self, screen: Screen, name: str) -> None:
        from ui.export.figures import as_image, panels_drawing

        panels = [each[name] for each in screen.columns]
        self._copy(lambda: as_image(*panels_drawing(panels)))

    def add_memberships(self, menu: QMenu) -> None:
        rows = memberships(self._screen())
        copy = partial(self._copy, lambda: _as_table(rows() if rows else []))
        add_item(menu, _("Copy the memberships"), copy).setEnabled(bool(rows))

    def fill(self, menu: QMenu) -> None:
        screen = self._screen()
        if not (names := figures(screen)):
            return
        formula = partial(self._copy_formula, screen)
        add_item(menu, _("Copy the formula as LaTeX"), formula).setEnabled("formula" in names)
        submenu = menu.addMenu(_("Copy figure"))
        for name, text in names.items():
            add_item(submenu, _(text), partial(self.copy_figure, screen, name))
        if isinstance(screen, InterpretScreen):
            for grid in screen.columns[0].page.tables():
                text = _("Copy the table: {title}").format(title=grid.title)
                add_item(menu, text, partial(self._copy_table, grid))
            self.add_memberships(menu)
        elif len(screen.columns) == 1:
            grid = screen.columns[0]["matrix"].scene
            add_item(menu, _("Copy the matrix as a table"), partial(self._copy_table, grid))
        if isinstance(screen, ReplayScreen):
            replay = screen.columns[0].state.replay
            warning = code_snippets.tie_warning(replay)
            self.add_memberships(menu)
            for text, code in (
                (_("Copy the SciPy call"), code_snippets.scipy_call),
                (_("Copy the R call"), code_snippets.r_call),
            ):
                add_item(menu, text, partial(self._copy, partial(code, replay), warning))
