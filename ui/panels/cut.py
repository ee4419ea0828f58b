"""Choosing a cut: by number, by height, or on the plot of merge heights."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from app.draft import cell_value
from app.language import N_
from app.lesson.lesson import Cut
from app.scenes.model import HeightPlot
from ui.common.controls import label, named, row
from ui.common.events import BRIEF_ABSENCES, claim_keys
from ui.common.window_style import in_design_units, painting, room, style_of
from ui.drawing.heights import HeightsPicture


class HeightsPanel(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.plot: HeightPlot | None = None

    def show_plot(self, plot: HeightPlot) -> None:
        self.plot = plot
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self, style_of(self).theme.card) as canvas:
            if self.plot:
                HeightsPicture(self.plot, room(self)).draw(canvas)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.plot:
            picture = HeightsPicture(self.plot, room(self))
            self.chosen.emit(Cut(picture.clusters_at(in_design_units(self, event.position()))))


class _Field(QLineEdit):
    """Typing replaces the value. Enter applies it, Esc drops it, and both give the keys back."""

    typed = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._value = ""
        self.setProperty("kind", "small")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.editingFinished.connect(self._finish)
        claim_keys(self, lambda event: event.key() == Qt.Key.Key_Escape or None)

    def show_value(self, value: str) -> None:
        self._value = value
        if not self.isModified() and value != self.text():
            self.setText(value)
            if self.hasFocus():
                self.selectAll()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not (self.isModified() or self.hasSelectedText()):
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in BRIEF_ABSENCES:
            super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        """The user has moved on, so what was half typed is dropped."""
        self.setText(self._value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self._finish()
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        modified, text = self.isModified(), self.text().strip()
        self.setText(self._value)
        self.clearFocus()
        if modified:
            self.typed.emit(text)


class CutFields(QWidget):
    chosen = Signal(object)

    def __init__(self, with_height: bool = True) -> None:
        super().__init__()
        self.clusters, self.level = _Field(self), _Field(self)
        parts: list[QWidget] = []
        for field, name in ((self.clusters, N_("Clusters")), (self.level, N_("Height")))[
            : 1 + with_height
        ]:
            field.typed.connect(lambda text, field=field: self._typed(field, text))
            named(field, name)
            parts += [label(name, "note"), field]
        self.level.setVisible(with_height)
        self.setLayout(row(*parts, spacing=6))

    def show_plot(self, plot: HeightPlot) -> None:
        self.clusters.show_value("" if plot.clusters is None else str(plot.clusters))
        self.level.show_value("" if plot.cut is None else plot.height_text(plot.cut))

    def _typed(self, field: _Field, text: str) -> None:
        if not text:
            self.chosen.emit(None)
        elif field is self.clusters:
            self.chosen.emit(Cut(max(round(cell_value(text)), 1)))
        else:
            self.chosen.emit(Cut(height=max(cell_value(text), 0)))
