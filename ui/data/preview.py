"""How a table was understood, with the means to overrule it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QCursor, QFont
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QMenu, QTableView, QWidget

from app.errors import InputError
from app.files.tables.doubt import Doubt
from app.files.tables.options import CellError, Options, Role
from app.files.tables.reading import Source
from app.files.tables.rows import cell_at
from app.jobs import Immediate, Runner
from app.language import N_, _
from app.lesson.preparation import layout_notes, preparation_notes
from ui.common.controls import Button, MenuButton, add_item, column, label, row, selected
from ui.common.dialogs import confirmation
from ui.common.events import Interceptor
from ui.common.notice import Busy
from ui.common.table_model import Index, TableModel
from ui.common.window_style import style_of
from ui.common.worker import Worker
from ui.data.readings import Readings
from ui.data.typed_table import TypedTable

_MOST_READINGS = 4
_ROLES: dict[Role, str] = {
    "label": N_("Labels"),
    "measurement": N_("Numbers"),
    "group": N_("Group"),
    "left out": N_("Left out"),
}
_CHOICES: dict[str, tuple[str, dict[str | None, str]]] = {
    "kind": (
        N_("Read as"),
        {
            "points": N_("Measurements"),
            "distances": N_("Distance matrix"),
            "squared": N_("Squared distances"),
            "similarities": N_("Similarities"),
            "pairs": N_("Distances between pairs"),
        },
    ),
    "delimiter": (
        N_("Separator"),
        {",": N_("Comma"), ";": N_("Semicolon"), "\t": N_("Tab"), " ": N_("Spaces")},
    ),
    "decimal": (N_("Decimal mark"), {".": "1.5", ",": "1,5"}),
    "encoding": (
        N_("Encoding"),
        {
            name: name
            for name in ("utf-8", "cp932", "euc-jp", "cp1252", "cp1251", "gb18030", "cp949")
        },
    ),
}

_SWITCHES = {
    "transpose": N_("Items are in columns"),
    "skip_incomplete": N_("Leave out items with a missing value"),
}
# Messages name the command line's options, for which the dialog has these controls.
_CONTROLS = {
    "--skip-incomplete": _SWITCHES["skip_incomplete"],
    "--transpose": _SWITCHES["transpose"],
    "--input points": _CHOICES["kind"][0],
    "--delimiter": _CHOICES["delimiter"][0],
    "--measure": _ROLES["measurement"],
}


class _Cells(TableModel):
    def __init__(self, dialog: "Preview") -> None:
        super().__init__(dialog)
        self._dialog, self._theme = dialog, style_of(dialog).theme
        self._body = set[int]()

    def reload(self) -> None:
        source = self._dialog.source
        self.beginResetModel()
        rows = source.sheet.rows
        self.shape = (
            len(rows),
            len(source.reading.roles) or max(map(len, islice(rows, 50)), default=0),
        )
        self._body = set(source.reading.body)
        self.endResetModel()

    def _role(self, column: int) -> Role:
        roles = self._dialog.source.reading.roles
        return roles[column] if column < len(roles) else "left out"

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            rows, header = self._dialog.source.sheet.rows, self._dialog.source.reading.header
            name = "" if header is None else cell_at(rows, header, section)[:14]
            return f"{section + 1}  {name}\n{_(_ROLES[self._role(section)])} ▾"
        if section == self._dialog.source.reading.header:
            return f"{section + 1}  {_('Header')} ▾"
        return f"{section + 1} ▾" if section in self._body else f"{section + 1}  {_('Left out')} ▾"

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        source, roles, theme = self._dialog.source, Qt.ItemDataRole, self._theme
        place, outcome = (index.row(), index.column()), source.reading.outcome
        header = place[0] == source.reading.header
        used = (header or place[0] in self._body) and self._role(place[1]) != "left out"
        if role in (roles.DisplayRole, roles.EditRole):
            return cell_at(source.sheet.rows, *place)
        if role == roles.ForegroundRole:
            return QColor(theme.ink if used else theme.quiet)
        if role == roles.BackgroundRole:
            bad = isinstance(outcome, CellError) and (outcome.row, outcome.column) == place
            return QColor(theme.tint("wrong", 0.25) if bad else theme.card if used else theme.page)
        if role == roles.FontRole:
            font = QFont(self._dialog.table.font())
            font.setBold(used and (header or self._role(place[1]) == "label"))
            font.setStrikeOut(not used)
            return font
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        """A correction made while the table is being read again would replace the one before."""
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags if self._dialog.worker.busy else flags | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if value != self.data(index):
            self._dialog.reread(
                partial(self._dialog.source.with_cell, index.row(), index.column(), str(value))
            )
        return True


class Preview(QDialog):
    def __init__(self, parent: QWidget, source: Source, use: Callable[[Source], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("How “{name}” was understood").format(name=source.title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.source, self.worker = source, Worker(self)
        self._runner: Runner = Immediate() if len(source.content) < 100_000 else self.worker
        self.accepted.connect(lambda: use(self.source))
        self.finished.connect(self.worker.stop)
        self.table, self._cells = TypedTable(), _Cells(self)
        self.table.setModel(self._cells)
        self.table.setAccessibleName(_("Preview"))
        self.table.setWordWrap(False)
        self.table.horizontalHeader().setDefaultSectionSize(round(132 * style_of(parent).scale))
        self.table.verticalHeader().setResizeContentsPrecision(50)
        self.table.horizontalHeader().sectionClicked.connect(
            partial(self._pop_up, self._fill_column_menu)
        )
        self.table.verticalHeader().sectionClicked.connect(
            partial(self._pop_up, self._fill_row_menu)
        )
        self.verdict = label(kind="prose", wrap=True)
        self.leave_out = Button(N_("Leave this row out"), self._leave_out_bad_row)
        self.rows = MenuButton(N_("Selected rows"), self._fill_row_menu)
        self.columns = MenuButton(N_("Selected columns"), self._fill_column_menu)
        self.rows.show_text(_("Selected rows"))
        self.columns.show_text(_("Selected columns"))
        self._buttons = confirmation(self, _("Open"))
        self.choices: dict[str, QComboBox] = {}
        choosers = (
            [self._chooser("sheet", _("Sheet"), {name: name for name in source.sheet.names})]
            if len(source.sheet.names) > 1
            else []
        )
        for option, (title, values) in _CHOICES.items():
            if option in ("kind", "decimal") or not source.sheet.names:
                choosers.append(
                    self._chooser(
                        option,
                        _(title),
                        {None: _("Automatic")} | {v: _(text) for v, text in values.items()},
                    )
                )
        self.switches = {option: QCheckBox(_(text)) for option, text in _SWITCHES.items()}
        for option, box in self.switches.items():
            box.clicked.connect(lambda on, option=option: self._overrule(**{option: on}))
        self.readings = Readings(self._show)
        busy = Busy([self.worker], self.worker.cancel)
        layout = column(
            row((self.verdict, 1), self.leave_out),
            self.readings,
            (self.table, 1),
            row(*choosers, None, spacing=14),
            row(*self.switches.values(), None, spacing=24),
            row(self.rows, self.columns, busy, (self._buttons, 1)),
            spacing=12,
        )
        layout.setContentsMargins(18, 14, 18, 14)
        self.setLayout(layout)
        self.resize(parent.width() * 9 // 10, parent.height() * 19 // 20)
        self._show(source)
        self._widen_labels()

    def _widen_labels(self) -> None:
        reading = self.source.reading
        if "label" in reading.roles and reading.body:
            column, rows = reading.roles.index("label"), self.source.sheet.rows
            names = (cell_at(rows, row, column) for row in reading.body[:5])
            needed = 1.3 * max(map(self.table.fontMetrics().horizontalAdvance, names))
            usual = self.table.columnWidth(column)
            self.table.setColumnWidth(column, max(usual, min(round(needed), 2 * usual)))

    def _chooser(self, option: str, title: str, values: dict[str | None, str]) -> Any:
        box = self.choices[option] = QComboBox()
        box.setAccessibleName(title)
        # Scrolling on past the table's edge must not change how it is read.
        Interceptor(box, lambda _event: True, QEvent.Type.Wheel)
        box.addItems(list(values.values()))
        for place, value in enumerate(values):
            box.setItemData(place, value)
        box.activated.connect(lambda index: self._overrule(**{option: list(values)[index]}))
        caption = label(kind="note")
        caption.setText(title)
        return column(caption, box, spacing=2)

    def _overrule(self, **changes: Any) -> None:
        options = Options() if "sheet" in changes else self.source.options
        self.reread(partial(self.source.with_options, replace(options, **changes)))

    def reread(self, change: Callable[[], Source]) -> None:
        self._buttons.buttons()[0].setEnabled(False)
        self.readings.offer([])
        self._runner.start(lambda _progress: change(), self._show, self._complain)

    def _complain(self, error: InputError) -> None:
        text = str(error)
        for option, control in _CONTROLS.items():
            text = text.replace(option, _("“{control}”").format(control=_(control)))
        self.verdict.setText(text)
        self.verdict.setStyleSheet(f"color: {style_of(self).theme.wrong}")

    def _show(self, source: Source) -> None:
        self.source, outcome = source, source.reading.outcome
        self._cells.reload()
        notes = [source.reading.description]
        if not isinstance(outcome, InputError):
            notes += layout_notes(outcome) + preparation_notes(outcome)
        self.verdict.setText("\n".join(notes))
        self.verdict.setStyleSheet("")
        self.readings.offer([])
        for option, box in self.choices.items():
            current = source.sheet.name if option == "sheet" else getattr(source.options, option)
            box.setCurrentIndex(max(0, box.findData(current)))
        for option, switch in self.switches.items():
            switch.setChecked(getattr(source.options, option))
        self.leave_out.setVisible(
            isinstance(outcome, CellError) and source.reading.kind == "points"
        )
        main = self._buttons.buttons()[0]
        main.setEnabled(not isinstance(outcome, InputError))
        main.setFocus()
        if isinstance(outcome, Doubt):
            self._ask(outcome)
        elif isinstance(outcome, InputError):
            self._complain(outcome)
        colour = style_of(self).theme.tint("wrong", 0.25)
        sheet = f"selection-background-color: {colour}" * isinstance(outcome, CellError)
        # Even the same sheet would make the headers measure hundreds of sections again.
        if sheet != self.table.styleSheet():
            self.table.setStyleSheet(sheet)
        if isinstance(outcome, CellError):
            index = self._cells.index(outcome.row, outcome.column)
            self.table.select_only(index)
            self.table.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)
            self.table.setFocus()

    def _ask(self, doubt: Doubt) -> None:
        self.verdict.setText(_("{reason} Which reading is right?").format(reason=doubt))
        source = self.source

        def read_each(_progress: object) -> list[tuple[str, Source]]:
            return [
                (each.text, source.with_options(source.options.overruled_by(each.options)))
                for each in doubt.candidates[:_MOST_READINGS]
            ]

        self._runner.start(read_each, self.readings.offer, self._complain)

    def _pop_up(self, fill: Callable[[QMenu], None], _section: int) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu)
        menu.popup(QCursor.pos())

    def _leave_out_bad_row(self) -> None:
        if isinstance(bad := self.source.reading.outcome, CellError):
            self._overrule(skipped_rows=self.source.options.skipped_rows | {bad.row})

    def _fill_row_menu(self, menu: QMenu) -> None:
        rows, options = selected(self.table)[0], self.source.options
        skipped, kept = options.skipped_rows - rows, options.kept_rows - rows
        overrule = partial(self._overrule, skipped_rows=skipped, kept_rows=kept)
        for text, choose, usable in (
            (_("Leave out"), partial(overrule, skipped_rows=skipped | rows), bool(rows)),
            (_("Use as items"), partial(overrule, kept_rows=kept | rows), bool(rows)),
            (
                _("Use as the header"),
                partial(overrule, header=min(rows, default=0)),
                len(rows) == 1,
            ),
        ):
            add_item(menu, text, choose).setEnabled(usable)

    def _fill_column_menu(self, menu: QMenu) -> None:
        columns, roles = selected(self.table)[1], self.source.options.roles
        for role, text in _ROLES.items():
            kept = {column: each for column, each in roles.items() if not each == role == "label"}
            item = add_item(
                menu, _(text), partial(self._overrule, roles=kept | dict.fromkeys(columns, role))
            )
            item.setEnabled(len(columns) == 1 or (bool(columns) and role != "label"))
