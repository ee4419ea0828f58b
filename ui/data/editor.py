"""The data editor, beside which the matrix, formula and tree follow live."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QLocale, QObject
from PySide6.QtWidgets import QMenu

from algorithm.dataset import Kind
from app.draft import Draft, cell_value
from app.errors import InputError
from app.jobs import Runner
from app.language import N_, _, joined
from app.session.editing import Edit, Editing
from app.session.session import Session
from ui.common import dialogs
from ui.common.controls import Button, MenuButton, add_item, column, holder, label, row
from ui.data.draft_table import DraftTable
from ui.panels.card import Card

_QUICK_PASTE = 5000


def _has_names(lines: Sequence[str], top: int, left: int) -> bool:
    """Whether a header or a column of labels would land on numbers."""
    try:
        for line in lines[top < 0 :][:2]:
            for text in line.split("\t")[left < 0 :][:2]:
                cell_value(text, ".")
    except InputError:
        return True
    return False


class Editor(QObject):
    def __init__(self, parent: QObject, session: Session, runner: Runner) -> None:
        super().__init__(parent)
        self._session, self._editing = session, Editing(session, runner)
        self._shown: Draft | None = None
        self.plotted = 0
        """How many items the plot shows, which lags while a run is computed."""
        self.table = DraftTable(self._apply, self._editing.in_turn)
        self.status = label(kind="note", wrap=True)
        self.table.refused.connect(self.status.setText)
        self.undo = Button(N_("Undo"), lambda: self.move_in_history(-1), "tab")
        self.redo = Button(N_("Redo"), lambda: self.move_in_history(1), "tab")
        self._menu = MenuButton(N_("Add or remove"), self._fill_menu, "tab")
        self.done = Button(N_("Done"), self.finish, "main")
        self.card = Card(
            holder(column((self.table, 1), row((self.status, 1), self.done))),
            self.undo,
            self.redo,
            self._menu,
        )

    @property
    def draft(self) -> Draft:
        return self._editing.edits.draft

    @property
    def is_open(self) -> bool:
        return self._session.document.draft is not None

    @property
    def busy(self) -> bool:
        return self._editing.busy

    @property
    def has_data(self) -> bool:
        return not self._session.document.draft_is_new and self.draft.data is not None

    @property
    def _stray_zero(self) -> str:
        """Unless the data came with one."""
        return "" if self._editing.edits.first.stray_zero else self.draft.stray_zero

    def commit(self, then: Callable[[], object]) -> None:
        """Go on once the document holds all that has been typed, even into a cell still open."""
        self.table.commit()
        self._editing.in_turn(then)

    def open(self, kind: Kind | None = None) -> None:
        """On the present data or, given a kind, on a blank table."""
        self._editing.open(kind)
        self.table.begin()

    def finish(self, then: Callable[[], None] = lambda: None) -> None:
        def close() -> None:
            self._editing.close()
            then()

        def check() -> None:
            if problem := self._session.document.unfinished:
                names = self.draft.left_out if self.has_data else []
                text = _("What is unfinished will be left out.")
                if len(names) > 1:
                    text = _("{count} unfinished items will be left out: {names}.").format(
                        count=len(names), names=", ".join(names[:8] + ["…"] * (len(names) > 8))
                    )
                choices = {_("Leave it out"): close}
                dialogs.ask(self.card, joined(problem, text), choices, risky=len(names) > 1)
            elif self._stray_zero:
                dialogs.ask(self.card, self._stray_zero, {_("Keep it"): close}, risky=True)
            else:
                close()

        if self.table.commit():
            self._editing.in_turn(check)

    def change(self, edit: Edit, continues: bool = False, slow: bool = False) -> bool:
        """The cell that is being typed goes first."""
        return self.table.commit() and self._apply(edit, continues, slow)

    def _apply(self, edit: Edit, continues: bool = False, slow: bool = False) -> bool:
        try:
            self._editing.change(edit, continues, slow)
        except InputError as error:
            self.status.setText(str(error))
            return False
        return self.is_open

    def move_in_history(self, by: int) -> None:
        self.table.commit()
        before = self.draft
        self._editing.move_in_history(by)
        if before.place and by < 0 and self.draft is not before:
            self.table.go_to(*before.place)

    def _by_column(self, coordinates: Sequence[float]) -> dict[int, float]:
        axes = self._session.lesson.axes or range(len(self.draft.table.columns))
        return dict(zip(axes, coordinates, strict=False))

    def add_point(self, coordinates: Sequence[float]) -> None:
        """Measurements that the plot does not show begin at their mean."""
        shown = self._by_column(coordinates)

        def added(draft: Draft) -> Draft:
            means = (float(f"{mean:.4g}") for mean in np.nanmean(draft.table.values, axis=0))
            item = len(draft.table)
            return draft.with_values([(item, c, shown.get(c, m)) for c, m in enumerate(means)])

        self.change(added)

    def move_point(self, item: int, coordinates: Sequence[float], begins: bool) -> None:
        cells = self._by_column(coordinates).items()
        self._change_point(
            item, lambda d, row: d.with_values([(row, *c) for c in cells]), not begins
        )

    def remove_point(self, item: int) -> None:
        self._change_point(item, lambda d, row: d.without_items([row]) if d.complete[2:] else d)

    def _change_point(
        self, item: int, edit: Callable[[Draft, int], Draft], continues: bool = False
    ) -> None:
        """Only if the plot's items are still the draft's."""
        count = self.plotted
        self.change(
            lambda d: edit(d, d.complete[item]) if item < len(d.complete) == count else d, continues
        )

    def paste(self, text: str) -> bool:
        """A block of cells goes in from the current one on. False for a whole table."""
        lines = text.rstrip("\r\n").splitlines()
        top, left = self.table.current_cell()
        if len(lines) > 1 and (not self.has_data or _has_names(lines, top, left)):
            return False
        decimal = "," if QLocale.system().decimalPoint() == "," else "."
        slow = len(text) > _QUICK_PASTE
        self.change(lambda draft: draft.with_pasted(lines, top, left, decimal), slow=slow)
        return True

    def _add_measurement(self) -> None:
        def mark_it() -> None:
            self.table.go_to(0, len(self.draft.table.columns) - 1)

        if self.change(Draft.with_new_column):
            self._editing.in_turn(mark_it)

    def _fill_menu(self, menu: QMenu) -> None:
        items, (_item, measurement) = self.table.selected_items(), self.table.current_cell()
        add_item(
            menu,
            _("Remove the selected items"),
            lambda: self.change(lambda d: d.without_items(items)),
        ).setEnabled(bool(items))
        if not self.draft.is_matrix:
            columns = len(self.draft.table.columns)
            add_item(menu, _("Add a measurement"), self._add_measurement)
            remove = add_item(
                menu,
                _("Remove this measurement"),
                lambda: self.change(lambda d: d.without_column(measurement)),
            )
            remove.setEnabled(columns > 1 and 0 <= measurement < columns)

    def refresh(self) -> None:
        earlier, self._shown = self._shown, self.draft if self.is_open else None
        if not self.is_open:
            return
        if self.draft is not earlier:
            self.table.show_draft(self.draft)
        if earlier is None:
            # It may have been restored, and not opened.
            self.table.begin()
        self.card.head(_("Edit the data"))
        self._menu.show_text(_("More"))
        self.undo.setEnabled(self._editing.edits.can_move(-1))
        self.redo.setEnabled(self._editing.edits.can_move(1))
        if folded := self.draft.folded:
            help_text = _(
                "Read as the upper triangle of {count} items, so Done finishes it. If this is only "
                "the first row, press Enter and go on."
            ).format(count=len(folded.table))
        elif self.draft.table.preparation.similarity or self.draft.table.preparation.squared:
            help_text = _("These are the distances that were worked out from the file’s numbers.")
        elif self.draft.is_matrix and self.draft.table.values[1:2, :1].tolist() == [[0]]:
            help_text = _("The first distance is 0. The diagonal’s zeros need not be typed.")
        elif self.draft.is_matrix:
            help_text = _(
                "Type one triangle, pressing Enter after each distance; the other mirrors it."
            )
        elif self.has_data and not self._session.view.returns_to:
            help_text = _(
                "On the plot: drag a point, double-click to add one, right-click to remove one."
            )
        else:
            help_text = _("Type each value and press Enter. A new row appears as you go.")
        gap = self.draft.gap if self.has_data else ""
        self.status.setText(self._stray_zero or gap or help_text)
