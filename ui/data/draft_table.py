"""A draft as a spreadsheet: names in the first row and column, and a spare row to type into."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QTableView,
    QWidget,
)

from app.draft import Draft
from app.errors import InputError
from app.files.spreadsheet import exact
from app.language import N_
from app.lesson.shortening import Name
from app.session.editing import Edit
from ui.common.controls import named, selected
from ui.common.events import claim_keys
from ui.common.table_model import TOP, Index, TableModel
from ui.common.window_style import Follower, style_of
from ui.data.typed_table import TypedTable
from ui.drawing.fonts import Font, elided

Change = Callable[[Edit], bool]
InTurn = Callable[[Callable[[], object]], None]


def cell_text(draft: Draft, item: int, column: int) -> str:
    """−1 is the row or the column of names."""
    table = draft.table
    if item < 0 and not draft.is_matrix:
        return "".join(table.columns[column : column + 1])
    if item < 0 or column < 0:
        at = max(item, column)
        return "" if at < 0 else table.labels[at] if at < len(table) else next(draft.next_labels())
    if draft.is_matrix and item == column:
        return "0"
    inside = item < len(table) and column < table.values.shape[1]
    value = float(table.values[item, column]) if inside else np.nan
    return "" if np.isnan(value) else exact(value)


class _Model(TableModel):
    refused = Signal(str)

    def __init__(self, view: QTableView, change: Change, in_turn: InTurn) -> None:
        super().__init__(view)
        self._view, self._change, self._in_turn = view, change, in_turn
        self._typed: dict[tuple[int, int], str] = {}
        """Shown until the draft has it."""
        self.draft = Draft.blank("points")
        self.accepted = True
        self.grew = False
        """The last cell that was typed added an item."""
        self.filled_gap = False
        """The last cell that was typed had been empty."""
        self.has_diagonal = False
        """The user types the diagonal's zeros too."""
        self.shape = self._shape_of(self.draft)

    @staticmethod
    def _shape_of(draft: Draft) -> tuple[int, int]:
        return len(draft.table) + 2, draft.table.values.shape[1] + 1 + draft.is_matrix

    def show_draft(self, draft: Draft) -> None:
        """Without a reset, which would lose the current cell."""
        self.draft, shape = draft, self._shape_of(draft)
        for axis, kind in enumerate(("Rows", "Columns")):
            old, new = self.shape[axis], shape[axis]
            if old != new:
                change = "Insert" if new > old else "Remove"
                getattr(self, f"begin{change}{kind}")(TOP, min(old, new), max(old, new) - 1)
                self.shape = (new, self.shape[1]) if axis == 0 else shape
                getattr(self, f"end{change}{kind}")()
        self.dataChanged.emit(self.index(0, 0), self.index(shape[0] - 1, shape[1] - 1))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        item, column, roles = index.row() - 1, index.column() - 1, Qt.ItemDataRole
        if role in (roles.DisplayRole, roles.EditRole, roles.AccessibleTextRole):
            if (item, column) in self._typed:
                return self._typed[item, column]
            heading = role == roles.DisplayRole and min(item, column) < 0
            return self._heading(item, column) if heading else cell_text(self.draft, item, column)
        if role == roles.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        diagonal = self.draft.is_matrix and item == column
        if role == roles.BackgroundRole and (min(item, column) < 0 or diagonal):
            return QColor(style_of(self._view).theme.control)
        spare = item == len(self.draft.table) or column == self.draft.table.values.shape[1]
        return (
            QColor(style_of(self._view).theme.quiet)
            if role == roles.ForegroundRole and spare
            else None
        )

    def _heading(self, item: int, column: int) -> str:
        table, view = self.draft.table, self._view
        among = table.columns if item < 0 and not self.draft.is_matrix else table.labels
        name = Name(cell_text(self.draft, item, column), among)
        return elided(name, Font(view.font().pixelSize()), view.columnWidth(column + 1) - 8)

    def flags(self, index: Index) -> Qt.ItemFlag:
        corner = index.row() == index.column() == 0
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags if corner else flags | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        item, column, text = index.row() - 1, index.column() - 1, str(value).strip()

        def edit(draft: Draft) -> Draft:
            same = text == cell_text(draft, item, column)
            return draft if same else draft.with_typed(item, column, text)

        def taken_in() -> None:
            self._typed.pop((item, column), None)
            self.dataChanged.emit(cell := self.index(item + 1, column + 1), cell)

        try:
            if min(item, column) >= 0:
                # Tried on a blank table, so that a slip keeps the cursor however slow the edit.
                Draft.blank(self.draft.table.kind).with_typed(int(item != column), 0, text)
        except InputError as error:
            self.refused.emit(str(error))
            self.accepted = False
            return False
        items = len(self.draft.table)
        self.grew = max(item, column) >= items
        self.filled_gap = min(item, column) >= 0 and not cell_text(self.draft, item, column)
        self._typed[item, column] = text
        self.accepted = self._change(edit)
        # The table shrinks when its first zeros turn out to be the diagonal.
        self.has_diagonal |= (item == column and self.accepted) or len(self.draft.table) < items
        self._in_turn(taken_in)
        return self.accepted


def _is_typing(event: QKeyEvent) -> bool:
    """In the table, plain keys are typing and not the replay's shortcuts."""
    modifier, key = Qt.KeyboardModifier, event.key()
    command = event.modifiers() & (modifier.ControlModifier | modifier.AltModifier)
    windows = key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp, Qt.Key.Key_Escape)
    return not (command or windows or Qt.Key.Key_F1 <= key <= Qt.Key.Key_F12)


class DraftTable(TypedTable):
    def __init__(self, change: Change, in_turn: InTurn) -> None:
        super().__init__()
        self._change, self._model = change, _Model(self, change, in_turn)
        self.refused = self._model.refused
        self.setModel(self._model)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.setEditTriggers(
            self.EditTrigger.AnyKeyPressed
            | self.EditTrigger.DoubleClicked
            | self.EditTrigger.EditKeyPressed
        )
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        named(self, N_("Edit the data"))
        Follower(self, self._size_cells)
        claim_keys(self, _is_typing)

    @property
    def draft(self) -> Draft:
        return self._model.draft

    def _size_cells(self) -> None:
        scale = style_of(self).scale
        self.horizontalHeader().setDefaultSectionSize(
            round((50 if self.draft.is_matrix else 92) * scale)
        )
        self.verticalHeader().setDefaultSectionSize(round(32 * scale))

    def show_draft(self, draft: Draft) -> None:
        self._model.show_draft(draft)
        self._size_cells()

    def begin(self) -> None:
        self._model.has_diagonal = False
        draft = self.draft
        self.go_to(
            *draft.first_gap or (int(draft.is_matrix) if draft.data else len(draft.table), 0)
        )
        self.setFocus()

    def go_to(self, item: int, column: int) -> None:
        self.select_only(self._model.index(item + 1, column + 1))

    @property
    def typed_into(self) -> QWidget:
        return self.indexWidget(self.currentIndex()) or self

    def commit(self) -> bool:
        """Take in a cell that is still being typed. False if it is refused."""
        if (editor := self.indexWidget(self.currentIndex())) is not None:
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
            return self._model.accepted
        return True

    def current_cell(self) -> tuple[int, int]:
        """Item and column, where −1 is the names."""
        return max(self.currentIndex().row(), 0) - 1, max(self.currentIndex().column(), 0) - 1

    def selected_items(self) -> list[int]:
        rows = {row - 1 for row in selected(self)[0]}
        return [item for item in sorted(rows) if 0 <= item < len(self.draft.table)]

    def _advance(self, typed: bool) -> None:
        """In reading order, keeping to the triangle that is being typed."""
        (item, column), draft = self.current_cell(), self.draft
        items, columns = draft.table.values.shape
        if column < 0 and draft.is_matrix:
            item += 1
        elif not draft.is_matrix and typed and self._model.filled_gap and item < items:
            # Whoever fills in empty cells does not mean to type over the others.
            item, column = draft.gap_after(item, column) or (items, 0)
        elif not draft.is_matrix and (item, column) == (-1, columns - 1):
            item, column = draft.first_gap or (0, 0)
        elif not draft.is_matrix or item < 0:
            item, column = (
                (item, column + 1) if column + 1 < columns + draft.is_matrix else (item + 1, 0)
            )
        elif column <= item:
            goes_on = column + 1 < item + (self._model.has_diagonal and item < items)
            item, column = (item, column + 1) if goes_on else (item + 1, 0)
        else:
            # The first row adds items, unless they were named first. Enter alone closes it.
            goes_on = column + 1 < items or (
                item == 0 and typed and (self._model.grew or items < 3)
            )
            item, column = (item, column + 1) if goes_on else (item + 1, item + 2)
        self.go_to(min(item, items), min(column, self._model.columnCount() - 2))

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        hints = QAbstractItemDelegate.EndEditHint
        onward = hint in (hints.SubmitModelCache, hints.EditNextItem)
        super().closeEditor(editor, hints.NoHint)
        if onward and self._model.accepted:
            self._advance(typed=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.indexWidget(self.currentIndex()) is not None:
            # The cell's editor passes Enter on while it is still closing.
            super().keyPressEvent(event)
            return
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._advance(typed=False)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._delete()
        else:
            super().keyPressEvent(event)

    def _delete(self) -> None:
        """On a name it removes the item; on values it empties them."""
        selection = self.selectionModel().selection()
        blocks = [
            (
                slice(max(span.top() - 1, 0), span.bottom()),
                slice(max(span.left() - 1, 0), span.right()),
            )
            for span in map(selection.at, range(selection.count()))
        ]
        blocks = [block for block in blocks if self.draft.table.values[block].size]
        if self.current_cell()[1] < 0 and (items := self.selected_items()):
            self._change(lambda draft: draft.without_items(items))
        elif blocks:
            self._change(lambda draft: draft.emptied(blocks))
