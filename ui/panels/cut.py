"""Choosing a cut: by number, by height, or on the plot of merge heights."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from app.files.tables.numerals import numeral
from app.language import N_
from app.lesson.lesson import Cut
from app.scenes.model import HeightPlot
from ui.common.controls import label, named, row
from ui.common.window_style import in_design_units, painting, room, style_of
from ui.drawing.heights import HeightsPicture


class HeightsPanel(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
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


class CutFields(QWidget):
    """Enter applies what was typed and gives the keys back to the replay."""

    chosen = Signal(object)

    def __init__(self, with_height: bool = True) -> None:
        super().__init__()
        self.clusters, self.level = QLineEdit(self), QLineEdit(self)
        self._plot: HeightPlot | None = None
        parts: list[QWidget] = []
        for field, name in ((self.clusters, N_("Clusters")), (self.level, N_("Height")))[
            : 1 + with_height
        ]:
            field.setProperty("kind", "small")
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.editingFinished.connect(lambda field=field: self._typed(field))
            named(field, name)
            parts += [label(name, "note"), field]
        self.level.setVisible(with_height)
        self.setLayout(row(*parts, spacing=6))

    def show_plot(self, plot: HeightPlot) -> None:
        self._plot = plot
        self.clusters.setText("" if plot.clusters is None else str(plot.clusters))
        self.level.setText("" if plot.cut is None else plot.height_text(plot.cut))

    def _typed(self, field: QLineEdit) -> None:
        modified, text = field.isModified(), field.text().strip()
        field.setModified(False)
        field.clearFocus()
        # Hiding the field ends its editing too, but then the user has moved on.
        if not modified or self._plot is None or not self.isVisible():
            return
        found = numeral(text)
        value = found and found.either_value()
        self.show_plot(self._plot)
        if not text:
            self.chosen.emit(None)
        elif value is not None and field is self.clusters:
            self.chosen.emit(Cut(min(max(round(value), 1), len(self._plot.heights) + 1)))
        elif value is not None:
            self.chosen.emit(Cut(height=max(value, 0)))
