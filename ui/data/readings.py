"""The likely readings of a table side by side, each with a corner of the data that it gives."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QWidget

from algorithm.dataset import Dataset
from app.errors import InputError
from app.files.tables.doubt import Doubt
from app.files.tables.reading import Source
from app.language import _
from app.lesson.shortening import Name
from app.lesson.terms import shape
from ui.common.controls import Button, column, label, literal
from ui.common.window_style import style_of
from ui.drawing.fonts import Font, elided

_ROWS, _COLUMNS, _NAME_ROOM = 4, 4, 90


def _ends(count: int, most: int) -> list[int | None]:
    """The first few places and the last, where readings tend to differ. None stands for the gap."""
    return list(range(count)) if count <= most else [*range(most - 2), None, count - 1]


def _short(names: tuple[str, ...], place: int | None) -> str:
    return "…" if place is None else elided(Name(names[place], names), Font(15), _NAME_ROOM)


def _corner(data: Dataset) -> list[list[str]]:
    names = data.columns or data.labels
    columns = _ends(len(names), _COLUMNS)
    rows = [["", *(_short(names, c) for c in columns)]]
    for r in _ends(len(data), _ROWS):
        values = ("…" if c is None or r is None else f"{data.values[r, c]:.5g}" for c in columns)
        rows.append([_short(data.labels, r), *values])
    return rows


class Readings(QWidget):
    def __init__(self, choose: Callable[[Source], None]) -> None:
        super().__init__()
        self._choose, self._cards = choose, list[QFrame]()
        self.buttons: list[Button] = []
        self._layout = QHBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(12)

    def offer(self, readings: list[tuple[str, Source]]) -> None:
        for card in self._cards:
            card.hide()
            card.deleteLater()
        self.buttons = []
        self._cards = [self._card(text, source) for text, source in readings]
        self.setVisible(bool(readings))

    def _card(self, text: str, source: Source) -> QFrame:
        card, outcome, theme = QFrame(self), source.reading.outcome, style_of(self).theme
        card.setObjectName("reading")
        card.setStyleSheet(f"#reading {{ background: {theme.card}; border-radius: 8px }}")
        button = Button(pressed=partial(self._choose, source))
        button.setText(literal(text))
        self.buttons.append(button)
        summary, cells = label(kind="note", wrap=True), QGridLayout()
        cells.setHorizontalSpacing(14)
        cells.setVerticalSpacing(0)
        if isinstance(outcome, Doubt):
            summary.setText(_("One more question follows."))
        elif isinstance(outcome, InputError):
            summary.setText(str(outcome))
        else:
            summary.setText(shape(outcome))
            for r, row in enumerate(_corner(outcome)):
                for c, value in enumerate(row):
                    cell = label(kind="" if r and c else "note")
                    cell.setText(value)
                    cells.addWidget(cell, r, c, Qt.AlignmentFlag.AlignRight)
            cells.setColumnStretch(_COLUMNS + 1, 1)
        layout = column(button, summary, cells, None, spacing=6)
        layout.setContentsMargins(12, 12, 12, 10)
        card.setLayout(layout)
        self._layout.addWidget(card, 1)
        return card
