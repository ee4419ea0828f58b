"""The window's items for copying."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu, QTableView

from app.files.spreadsheet import as_csv
from app.handouts import code_snippets
from app.handouts.latex_math import as_display
from app.language import _
from app.lesson.display_text import without_isolates
from app.scenes import tables
from app.scenes.model import Grid
from app.session.screen import InterpretScreen, ReplayScreen, Screen, figures, memberships
from ui.common.controls import add_item, selected
from ui.common.notice import Notice
from ui.panels.grid_view import GridView

_MOST_COPIED = 150
_NUMBER = re.compile(r"−?[0-9.]+(e−?[0-9]+)?")


def selecting_table() -> QTableView | None:
    """The table with the focus, if cells are selected in it."""
    table = QApplication.focusWidget()
    return (
        table if isinstance(table, QTableView) and table.selectionModel().hasSelection() else None
    )


def _for_spreadsheet(cell: str) -> str:
    """A spreadsheet takes the diagonal's mark, and a number with a true minus sign, for text."""
    if cell == tables.DIAGONAL:
        return "0"
    return cell.replace("−", "-") if _NUMBER.fullmatch(cell) else cell


def _named_rows(grid: Grid, most: int) -> list[list[str]]:
    header, *body = tables.as_rows(grid, most)
    return [header, *([name, *map(_for_spreadsheet, cells)] for name, *cells in body)]


class Clipboard:
    def __init__(self, screen: Callable[[], Screen], notice: Notice) -> None:
        self._screen, self._notice = screen, notice

    def _copy(self, text: str, remark: str = "") -> None:
        QApplication.clipboard().setText(without_isolates(text))
        self._notice.say(f"{_('Copied.')} {remark}")

    def _copy_table(self, grid: Grid) -> None:
        remark = _("Only the first {count} rows and columns are included.")
        cut_short = max(len(grid.rows), len(grid.columns)) > _MOST_COPIED
        self._copy(
            as_csv(_named_rows(grid, _MOST_COPIED), "\t"),
            remark.format(count=_MOST_COPIED) * cut_short,
        )

    def copy_selection(self) -> None:
        if not (table := selecting_table()):
            return
        model, (rows, columns) = table.model(), map(sorted, selected(table))
        whole = (len(rows), len(columns)) == (model.rowCount(), model.columnCount())
        if isinstance(table, GridView) and (grid := table.cells.grid):
            keys = table.cells.keys
            part = replace(grid, rows=keys[0][rows], columns=keys[1][columns], new_row=None)
            named = _named_rows(part, len(rows) + len(columns))
            cells = named if whole else [row[1:] for row in named[1:]]
        else:
            cells = [
                [_for_spreadsheet(model.index(r, c).data() or "") for c in columns] for r in rows
            ]
        extent = _(
            "Rows: {rows:,} of {all_rows:,}; columns: {columns:,} of {all_columns:,}."
        ).format(
            rows=len(rows),
            all_rows=model.rowCount(),
            columns=len(columns),
            all_columns=model.columnCount(),
        )
        self._copy(as_csv(cells, "\t"), "" if whole else extent)

    def _copy_formula(self, screen: Screen) -> None:
        lines = [line for each in screen.columns for line in each["formula"].scene.lines]
        self._copy(as_display(lines))

    def _copy_figure(self, screen: Screen, name: str) -> None:
        from ui.export.figures import as_image, panels_drawing

        panels = [each[name] for each in screen.columns]
        QApplication.clipboard().setImage(as_image(*panels_drawing(panels)))
        self._notice.say(_("Copied."))

    def add_memberships(self, menu: QMenu) -> None:
        rows = memberships(self._screen())
        item = add_item(menu, _("Copy the memberships"), lambda: self._copy(as_csv(rows, "\t")))
        item.setEnabled(bool(rows))

    def fill(self, menu: QMenu) -> None:
        screen = self._screen()
        if not (names := figures(screen)):
            return
        formula = partial(self._copy_formula, screen)
        add_item(menu, _("Copy the formula as LaTeX"), formula).setEnabled("formula" in names)
        submenu = menu.addMenu(_("Copy figure"))
        for name, text in names.items():
            add_item(submenu, _(text), partial(self._copy_figure, screen, name))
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
                add_item(menu, text, lambda code=code: self._copy(code(replay), warning))  # type: ignore[misc]
