"""A grid as one of Qt's models, which is the form that screen readers understand."""

import numpy as np
from PySide6.QtCore import QObject, Qt

from algorithm.arrays import Ints
from app.language import N_, _
from app.scenes.model import Grid
from app.scenes.spoken import spoken_cell
from ui.common.table_model import Index, TableModel

_ROLE = Qt.ItemDataRole
_NO_KEYS: tuple[Ints, Ints] = np.arange(0), np.arange(0)
_MARKS = {"tie": N_("Tied"), "wrong": N_("Wrong")}


class GridModel(TableModel):
    """It knows only the grid, and so can tell nothing that the picture hides."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid: Grid | None = None
        self.keys = _NO_KEYS
        """Of the rows, and of the columns."""

    def use(self, grid: Grid | None) -> None:
        self.beginResetModel()
        self.grid = grid
        self.keys = (grid.with_new_row(grid.rows), grid.columns) if grid else _NO_KEYS
        self.shape = len(self.keys[0]), len(self.keys[1])
        self.endResetModel()

    def cell(self, index: Index) -> tuple[int, int]:
        return int(self.keys[0][index.row()]), int(self.keys[1][index.column()])

    def position(self, axis: int, key: int | None) -> int:
        """−1 if there is no such row or column."""
        return int(next(iter(np.flatnonzero(self.keys[axis] == key)), -1))

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> str | None:
        if self.grid is None or not index.isValid():
            return None
        if role in (_ROLE.DisplayRole, _ROLE.AccessibleTextRole):
            return spoken_cell(self.grid, *self.cell(index))
        if role == _ROLE.AccessibleDescriptionRole and (
            mark := self.grid.marks.get(self.cell(index))
        ):
            return _(_MARKS.get(mark, N_("Highlighted")))
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole
    ) -> str | None:
        grid, across = self.grid, orientation == Qt.Orientation.Horizontal
        if grid is None or not 0 <= section < len(self.keys[across]):
            return None
        key = int(self.keys[across][section])
        if role in (_ROLE.DisplayRole, _ROLE.AccessibleTextRole):
            return grid.column_name(key) if across else grid.row_name(key)
        if role == _ROLE.AccessibleDescriptionRole and grid.describe:
            return grid.describe(key) if grid.is_matrix or not across else None
        return None
