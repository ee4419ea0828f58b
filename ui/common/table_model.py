"""What the models of the matrix, the editor and the preview have in common."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex

Index = QModelIndex | QPersistentModelIndex

TOP = QModelIndex()


class TableModel(QAbstractTableModel):
    shape = 0, 0

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self.shape[0]

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self.shape[1]
