"""The window's items for copying."""

from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from app.explain.working import Working
from app.files.spreadsheet import as_csv
from app.handouts import code_snippets
from app.handouts.latex_math import as_display
from app.language import _
from app.scenes import tables
from app.session import Session
from ui.common.controls import add_item
from ui.common.notice import Notice
from ui.export.shown import PANELS, memberships, panels_named

_MOST_COPIED = 150


class Clipboard:
    def __init__(self, session: Session, notice: Notice) -> None:
        self._session, self._notice = session, notice

    def _copy(self, text: str, remark: str = "") -> None:
        QApplication.clipboard().setText(text)
        self._notice.say(f"{_('Copied.')} {remark}")

    def _copy_table(self) -> None:
        grid = tables.grid(self._session.moment())
        header, *body = tables.as_rows(grid, _MOST_COPIED)
        rows = [
            [name, *("0" if cell == tables.DIAGONAL else cell for cell in cells)]
            for name, *cells in body
        ]
        remark = _("Only the first {count} rows and columns are included.").format(
            count=_MOST_COPIED
        )
        self._copy(
            as_csv([header, *rows], "\t"),
            remark * (max(len(grid.rows), len(grid.columns)) > _MOST_COPIED),
        )

    def _copy_formula(self) -> None:
        scenes = (panel.scene for panel in panels_named(self._session, "formula")())
        self._copy(
            as_display(
                [line for scene in scenes if isinstance(scene, Working) for line in scene.lines]
            )
        )

    def _copy_figure(self, name: str) -> None:
        from ui.export.figures import as_image, panels_drawing

        QApplication.clipboard().setImage(
            as_image(*panels_drawing(panels_named(self._session, name)()))
        )
        self._notice.say(_("Copied."))

    def add_memberships(self, menu: QMenu) -> None:
        rows = memberships(self._session)
        add_item(
            menu, _("Copy the memberships"), lambda: self._copy(as_csv(rows, "\t"))
        ).setEnabled(bool(rows))

    def fill(self, menu: QMenu) -> None:
        state, replay = self._session.state, self._session.replay
        if state.is_exercise:
            return
        add_item(menu, _("Copy the formula as LaTeX"), self._copy_formula)
        figures = menu.addMenu(_("Copy figure"))
        for name, text in PANELS.items():
            add_item(figures, _(text), partial(self._copy_figure, name))
        if state.mode == "replay":
            warning = code_snippets.tie_warning(replay)
            add_item(menu, _("Copy the matrix as a table"), self._copy_table)
            self.add_memberships(menu)
            add_item(
                menu,
                _("Copy the SciPy call"),
                lambda: self._copy(code_snippets.scipy_call(replay), warning),
            )
            add_item(
                menu,
                _("Copy the R call"),
                lambda: self._copy(code_snippets.r_call(replay), warning),
            )
