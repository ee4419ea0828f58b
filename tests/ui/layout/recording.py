"""Records every piece of text that Qt is asked to draw, below all of the product's own code."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPaintDevice, QPaintEngine, QPainter, QRegion
from PySide6.QtWidgets import QWidget

_METRICS = QPaintDevice.PaintDeviceMetric
_FONTS = {}


@dataclass(frozen=True)
class Drawn:
    text: str
    ink: QRectF
    """The rectangle that its strokes cover, in pixels."""
    size: float
    colour: str
    clip: QRectF | None
    """What the painter was clipped to."""


@cache
def _ink(font_key, text):
    return QFontMetricsF(_FONTS[font_key]).tightBoundingRect(text)


class _Engine(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.drawn = []

    def drawTextItem(self, at, item):
        painter, text, font = self.painter(), item.text(), item.font()
        if not text.strip(" \xa0\u3000\u2028\u2068\u2069"):
            return
        if (key := font.key()) not in _FONTS:
            _FONTS[key] = QFont(font)
        transform = painter.deviceTransform()
        # A slanted letter leans over its subscript without touching it.
        lean = font.pixelSize() / 4 * font.italic()
        ink = transform.mapRect(_ink(key, text).translated(at).adjusted(0, 0, -lean, 0))
        size = font.pixelSize() * abs(transform.determinant()) ** 0.5
        clip = transform.mapRect(painter.clipBoundingRect()) if painter.hasClipping() else None
        self.drawn.append(Drawn(text, ink, size, painter.pen().color().name(), clip))

    def type(self):
        return QPaintEngine.Type.User

    def begin(self, *_ignored):
        return True

    end = begin

    def updateState(self, *_ignored):
        pass

    drawPath = drawPixmap = drawTiledPixmap = drawImage = updateState
    drawPolygon = drawLines = drawRects = drawEllipse = drawPoints = updateState


class _Device(QPaintDevice):
    def __init__(self, width, height):
        super().__init__()
        self.engine = _Engine()
        self._metrics = {
            _METRICS.PdmWidth: width,
            _METRICS.PdmHeight: height,
            _METRICS.PdmDevicePixelRatio: 1,
            _METRICS.PdmDevicePixelRatioScaled: int(self.devicePixelRatioFScale()),
            _METRICS.PdmDepth: 32,
        }

    def paintEngine(self):
        return self.engine

    def metric(self, metric):
        return self._metrics.get(metric, 96)


def drawn_by(draw, width, height):
    """`draw` is given a painter."""
    device = _Device(width, height)
    with QPainter(device) as painter:
        draw(painter)
    return device.engine.drawn


def drawn_in(widget):
    """By the widget itself, without its children."""

    def draw(painter):
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))

    return drawn_by(draw, widget.width(), widget.height())
