"""The list of keys, and the guide."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QScrollArea, QWidget

from app.explain.guide import sections
from app.explain.working import Line, Working
from app.language import N_, _
from ui.common.controls import Button, column, holder, label, row
from ui.common.window_style import style_of
from ui.desktop.keyboards import with_local_keys
from ui.panels.text import FormulaPanel

_KEYS = (
    ("→, ←, PgDn, PgUp", N_("One step forward or back")),
    ("PgDn, PgUp", N_("On the finished tree, one cluster more or fewer")),
    ("Shift+→, Shift+←", N_("One merge forward or back")),
    ("Home, End", N_("The data; the finished tree")),
    ("Space", N_("Play or pause")),
    ("1, 2, 3, 4", N_("Single, complete, average, Ward")),
    ("5, 6, 7", N_("Weighted, centroid, median")),
    ("T", N_("Follow another tied pair")),
    ("F, D, S", N_("Formula, definition, scales")),
    ("Ctrl+→ ← ↑ ↓", N_("Open a neighbouring cell")),
    ("↓, ↑", N_("Cut into more or fewer clusters")),
    ("A", N_("Ask before showing each answer")),
    (
        "R, C, I, P, H",
        N_("Replay, compare, interpret, practise, homework (while answering, with Ctrl+Shift)"),
    ),
    ("F2, F9", N_("Hint; check your work")),
    ("F1", N_("Guide")),
    ("F11", N_("Full screen")),
    ("Ctrl+ ＋, －, 0", N_("Larger, smaller or normal text")),
    ("Ctrl+D", N_("Dark theme")),
    ("Alt+1 … 5", N_("Enlarge one panel")),
    ("Esc", N_("Cancel, restore, or leave the full screen")),
    ("Tab, Enter", N_("Reach and press any control")),
    ("＋, －, 0", N_("Zoom the plot that has the focus")),
    ("Alt+→ ← ↑ ↓", N_("Pan, rotate or scroll it")),
    ("Ctrl+O, Ctrl+V", N_("Open a file; paste a table")),
    ("Ctrl+A, Ctrl+C", N_("In a table, select all; copy the selected cells")),
    ("Ctrl+N, Ctrl+M", N_("Type points; type a distance matrix")),
    ("Ctrl+E", N_("Edit the data")),
    ("Ctrl+Z", N_("Undo")),
    ("Ctrl+S", N_("Save the lesson, or your answers")),
    ("Ctrl+Q", N_("Quit")),
)


def _text(text: str, kind: str, wrap: bool = True) -> QWidget:
    result = label(kind=kind, wrap=wrap)
    result.setText(text)
    return result


def _show(parent: QWidget, title: str, page: QWidget, share: float) -> None:
    dialog, area = QDialog(parent), QScrollArea()
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page.setProperty("kind", "page")
    page.setContentsMargins(26, 16, 26, 20)
    area.setAccessibleName(title)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setWidget(page)
    # On macOS the dialog is a sheet, which has no title bar to close it by.
    foot = row(None, Button(N_("Close"), dialog.reject))
    foot.setContentsMargins(12, 0, 12, 8)
    dialog.setLayout(column(area, foot))
    dialog.resize(round(parent.width() * share), round(parent.height() * 0.86))
    dialog.open()


def show_keys(parent: QWidget) -> None:
    grid, half = QGridLayout(), (len(_KEYS) + 1) // 2
    grid.setHorizontalSpacing(18)
    for index, (keys, meaning) in enumerate(_KEYS):
        side, line = divmod(index, half)
        grid.addWidget(_text(with_local_keys(keys), "title", wrap=False), line, 2 * side)
        grid.addWidget(_text(with_local_keys(_(meaning)), "prose"), line, 2 * side + 1)
        grid.setColumnStretch(2 * side + 1, 1)
    _show(parent, _("Keys"), holder(grid), 0.86)


def _parts(parts: Iterable[str | Line], scale: float) -> list[QWidget]:
    widgets: list[QWidget] = []
    for part in parts:
        if isinstance(part, str):
            widgets.append(_text(part, "prose"))
        else:
            formula = FormulaPanel(centred=True)
            formula.show_working(Working("", (part,)))
            formula.setFixedHeight(round(66 * scale))
            widgets.append(formula)
    return widgets


def show_guide(parent: QWidget) -> None:
    page, scale = holder(layout := column(spacing=10)), style_of(parent).scale
    for section in sections():
        for widget in (_text(section.heading, "heading"), *_parts(section.parts, scale)):
            layout.addWidget(widget)
        if section.solution:
            solution = holder(column(*_parts(section.solution, scale)))
            reveal = Button(N_("Show the solution"), solution.show, "main")
            reveal.clicked.connect(reveal.hide)
            layout.addWidget(reveal, alignment=Qt.AlignmentFlag.AlignLeft)
            layout.addWidget(solution)
            solution.hide()
        layout.addSpacing(10)
    _show(parent, _("Guide"), page, 0.7)
