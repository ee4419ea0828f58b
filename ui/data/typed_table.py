"""How the editor's and the preview's tables take typing."""

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QObject
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QTableView, QWidget

from ui.common.events import BRIEF_ABSENCES
from ui.common.table_model import Index


class _Delegate(QStyledItemDelegate):
    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """An earlier edit that arrives late must not replace what is being typed."""
        if not (isinstance(editor, QLineEdit) and editor.isModified()):
            super().setEditorData(editor, index)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """A look at a menu or another window leaves the cell open, or half a number would count."""
        brief = isinstance(event, QFocusEvent) and event.reason() in BRIEF_ABSENCES
        return not brief and super().eventFilter(editor, event)


class TypedTable(QTableView):
    """What is typed goes into the one cell that is marked, or nowhere."""

    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(_Delegate(self))
        self.setTabKeyNavigation(False)

    def keyboardSearch(self, search: str) -> None:
        """From a locked cell Qt would jump to another, which the next key would overwrite."""

    def select_only(self, index: QModelIndex) -> None:
        """`setCurrentIndex` adds to the selection while a shortcut's Ctrl is still down."""
        flag = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.selectionModel().setCurrentIndex(index, flag)
