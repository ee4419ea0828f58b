"""A cluster's number in a ring, the same in the tree and among the points."""

from PySide6.QtCore import QPointF, QRectF

from ui.drawing.canvas import CENTRE, Canvas
from ui.drawing.fonts import LEGIBLE, Font, width

_FONT = Font(LEGIBLE, True)


def moved_inside(spot: QRectF, area: QRectF) -> QRectF:
    left = min(max(spot.left(), area.left()), area.right() - spot.width())
    top = min(max(spot.top(), area.top()), area.bottom() - spot.height())
    return QRectF(left, top, spot.width(), spot.height())


def badge_at(number: int, at: QPointF) -> QRectF:
    wide = max(22, width(str(number), _FONT) + 8)
    return QRectF(at.x() - wide / 2, at.y() - 11, wide, 22)


def draw_badge(canvas: Canvas, number: int, spot: QRectF, colour: str) -> None:
    canvas.box(spot, canvas.theme.card, colour, 2, radius=11)
    canvas.text(spot.center().x(), spot.center().y(), str(number), _FONT, canvas.theme.ink, CENTRE)
