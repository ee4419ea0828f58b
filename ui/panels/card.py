"""The frame around a panel: its title, its note and its own few controls."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from app.language import N_
from ui.common.controls import column, row
from ui.common.icons import IconButton
from ui.common.window_style import painting, refresh_followers, style_of
from ui.drawing.prose import draw_heading


class Heading(QWidget):
    """It paints its own words, so that new ones never move anything."""

    words = "", ""

    def paintEvent(self, event: QPaintEvent) -> None:
        # Like the controls beside it, it grows less with the zoom than the lesson does.
        self.magnification = min(1, style_of(self).zoom ** -0.6)
        scale = style_of(self).scale
        with painting(self) as canvas:
            draw_heading(
                canvas, *self.words, QRectF(0, 0, self.width() / scale - 4, self.height() / scale)
            )


class Card(QFrame):
    enlarge = Signal()

    def __init__(self, body: QWidget, *controls: QWidget, title: QWidget | None = None) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        # The arrangement alone decides a card's size, whatever its text.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.body = body
        self.heading = Heading()
        self.enlarger = IconButton(
            "enlarge", N_("Enlarge or restore this panel"), self.enlarge.emit, "small icon"
        )
        header = row(*filter(None, [title]), (self.heading, 1), *controls, self.enlarger, spacing=4)
        layout = column(header, (body, 1), spacing=0)
        layout.setContentsMargins(12, 5, 8, 6)
        self.setLayout(layout)

    def magnify(self, on: bool) -> None:
        self.body.magnification = 1.5 if on else 1  # type: ignore[attr-defined]
        refresh_followers(self.body)

    def head(self, title: str, note: str = "") -> None:
        if (title, note) != self.heading.words:
            self.heading.words = title, note
            self.heading.update()
            self.body.setAccessibleName(title)
