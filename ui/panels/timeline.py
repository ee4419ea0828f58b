"""The timeline: every beat, with a tick where each merge begins."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSlider

from app.language import N_, _
from app.lesson.beats import Beat, Beats
from ui.common.controls import named
from ui.common.window_style import Follower, in_design_units, painting, style_of
from ui.drawing.axes import Axis
from ui.drawing.canvas import CENTRE
from ui.drawing.fonts import Font, width

_FONT = Font(14)


@lru_cache(maxsize=2)
def _marks(
    beats: Beats, axis: Axis, data: str, tree: str, merge_name: str
) -> list[tuple[float, str]]:
    """The ticks, each with the longest name that leaves its neighbours clear."""
    merges = list(range(1, beats.merges + 1))
    if beats.merges > 12:
        ticks = Axis(0, beats.merges, axis.start, axis.end).ticks(70)
        merges = sorted({max(1, int(float(text))) for _x, text in ticks})
    marks = [(axis.start, data), (axis.end, tree)]
    for merge in merges:
        x = axis.place(float(beats.index(Beat("find", merge - 1))))
        names = [merge_name.format(number=merge)] * (beats.merges <= 5) + [str(merge)]
        clear = (
            name
            for name in names
            if all(abs(x - at) > width(name + other, _FONT) / 2 + 5 for at, other in marks)
        )
        marks.append((x, next(clear, "")))
    return marks


class Timeline(QSlider):
    scrubbed = Signal(object)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._beats = Beats(2)
        self.actionTriggered.connect(lambda: self.scrubbed.emit(self._beats[self.sliderPosition()]))
        named(self, N_("Timeline"))
        Follower(self, self._follow_style)

    def _follow_style(self) -> None:
        """As a control, it grows less with the zoom than the lesson does."""
        self.magnification = min(1, style_of(self).zoom ** -0.7)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(100, round(38 * style_of(self).scale))

    def show_beat(self, beats: Beats, beat: Beat) -> None:
        self._beats = beats
        self.setRange(0, len(beats) - 1)
        self.setValue(beats.index(beat))

    def axis(self) -> Axis:
        return Axis(0, self.maximum(), 26, max(60, self.width() / style_of(self).scale - 26))

    def paintEvent(self, event: QPaintEvent) -> None:
        axis, theme = self.axis(), style_of(self).theme
        at = axis.place(float(self.value()))
        with painting(self) as canvas:
            canvas.box(QRectF(axis.start, 10, axis.end - axis.start, 4), theme.rule, radius=2)
            canvas.box(QRectF(axis.start, 10, at - axis.start, 4), theme.ink, radius=2)
            for x, text in _marks(self._beats, axis, _("Data"), _("Tree"), _("Merge {number}")):
                canvas.box(
                    QRectF(x - 1.5, 6, 3, 12), theme.ink if x <= at else theme.quiet, radius=1.5
                )
                canvas.text(x, 29, text, _FONT, theme.quiet, CENTRE)
            ring = theme.a if self.hasFocus() else theme.card
            canvas.box(QRectF(at - 9, 3, 18, 18), theme.ink, ring, 2.5, radius=9)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = round(self.axis().value(in_design_units(self, event.position()).x()))
        self.scrubbed.emit(self._beats[min(max(index, 0), self.maximum())])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)
