"""The class as two lists: its students, and its commonest mistakes."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from app.classroom.gradebook import Gradebook
from app.language import N_, _
from app.lesson.shortening import Name
from app.practice import feedback
from app.practice.report import Status
from app.practice.script_report import percent
from ui.common.window_style import Follower, as_tooltip, style_of
from ui.drawing.fonts import Font, elided

_ORDER, _ROW = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1

# From what needs the lecturer most, with the role that colours it.
_STATUSES: dict[Status, tuple[str, str]] = {
    "unreadable": (N_("Unreadable"), "quiet"),
    "wrong": (N_("Mistakes"), "wrong"),
    "unclear": (N_("Unclear"), "b"),
    "incomplete": (N_("Incomplete"), "a"),
    "right": (N_("All right"), "right"),
}


def _cell(text: str, order: str | float, colour: str = "") -> QStandardItem:
    item = QStandardItem(text)
    item.setData(order, _ORDER)
    if colour:
        item.setForeground(QColor(colour))
    if text[:1].isdecimal() and not isinstance(order, str):
        item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return item


class _List(QTableView):
    chosen = Signal(int)
    """A row's place before any sorting."""

    def __init__(self, parent: QWidget, book: Gradebook) -> None:
        super().__init__(parent)
        self.book, self.items = book, QStandardItemModel(self)
        self.items.setSortRole(_ORDER)
        self.setModel(self.items)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setStyleSheet("QTableView::item { padding: 0 5px; }")
        self.setWordWrap(False)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setResizeContentsPrecision(50)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.selectionModel().currentRowChanged.connect(self._moved)
        Follower(self, self._fill)

    def _contents(self) -> tuple[Sequence[str], list[list[QStandardItem]]]:
        raise NotImplementedError

    def _fill(self) -> None:
        (headers, rows), current = self._contents(), self.currentIndex().data(_ROW)
        self.items.setRowCount(0)
        self.items.setHorizontalHeaderLabels(headers)
        for number, cells in enumerate(rows):
            for cell in cells:
                cell.setData(number, _ROW)
            self.items.appendRow(cells)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setDefaultSectionSize(round(27 * style_of(self).scale))
        if current is not None:
            self.selectRow(current)
        if self.isSortingEnabled():
            self.items.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())

    def _moved(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(index.data(_ROW))


class StudentList(_List):
    def __init__(self, parent: QWidget, book: Gradebook) -> None:
        super().__init__(parent, book)
        self.setSortingEnabled(True)
        self._mistake: tuple[str, ...] = ()
        self.items.layoutChanged.connect(self._hide_others)
        Follower(self, self._hide_others)

    def _contents(self) -> tuple[Sequence[str], list[list[QStandardItem]]]:
        theme, rows = style_of(self).theme, []
        problems = tuple({grade.problem for grade in self.book.grades})
        for grade in self.book.grades:
            word, role = _STATUSES[grade.status]
            settings = _(", ").join(self.book.departures(grade))
            student = f"⚠ {grade.student}" if grade.signed else grade.student
            problem = f"⚠ {settings}" if settings else Name(grade.problem, problems)
            cells = [
                _cell(student, grade.student.casefold(), theme.b if grade.signed else ""),
                _cell(elided(problem, Font(15), 110), problem, theme.b if settings else ""),
                _cell(_(word), list(_STATUSES).index(grade.status), theme.colour(role)),
                _cell(f"{percent(grade.score)}%" if grade.report else "", grade.score),
            ]
            for cell in cells:
                cell.setToolTip(as_tooltip(self.book.warning(grade)))
            rows.append(cells)
        return (_("Student"), _("Problem"), _("Result"), _("Score")), rows

    def keep_to(self, mistake: tuple[str, ...]) -> None:
        """Only those who made it, or with none, everybody."""
        self._mistake = mistake
        self._hide_others()
        shown = (row for row in range(self.items.rowCount()) if not self.isRowHidden(row))
        self.selectRow(next(shown))

    def _hide_others(self) -> None:
        for row in range(self.items.rowCount()):
            grade = self.book.grades[self.items.index(row, 0).data(_ROW)]
            self.setRowHidden(row, self._mistake not in ((), *grade.mistakes_on_the_way))


class MistakeList(_List):
    """Its first row is the whole class."""

    def _contents(self) -> tuple[Sequence[str], list[list[QStandardItem]]]:
        counts = [(feedback.kind_names(kinds), n) for kinds, n in self.book.commonest_mistakes()]
        rows = [(_("(Show everyone)"), len(self.book.grades)), *counts]
        headers = _("Commonest mistakes"), _("Students")
        return headers, [[_cell(name, name), _cell(str(n), n)] for name, n in rows]

    def mistake(self, row: int) -> tuple[str, ...]:
        return self.book.commonest_mistakes()[row - 1][0] if row else ()
