"""The frame around a panel: its title, its note and its own few controls."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from app.language import N_
from ui.panels.controls import ElidedLabel, column, row
from ui.panels.icons import IconButton
from ui.panels.look import refresh_followers


class Card(QFrame):
    enlarge = Signal()

    def __init__(self, body: QWidget, *controls: QWidget, title: QWidget | None = None) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        # The arrangement alone decides a card's size, whatever its text.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.body = body
        self.title = ElidedLabel("title")
        self.note = ElidedLabel("note", Qt.AlignmentFlag.AlignRight)
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.enlarger = IconButton(
            "enlarge", N_("Enlarge or restore this panel"), self.enlarge.emit, "small icon"
        )
        header = row(title or self.title, (self.note, 1), *controls, self.enlarger, spacing=4)
        layout = column(header, (body, 1), spacing=0)
        layout.setContentsMargins(12, 5, 8, 6)
        self.setLayout(layout)

    def magnify(self, on: bool) -> None:
        self.body.magnification = 1.5 if on else 1  # type: ignore[attr-defined]
        refresh_followers(self.body)

    def head(self, title: str, note: str = "") -> None:
        self.title.setText(title)
        self.note.setText(note)
        self.body.setAccessibleName(title)
