"""A cluster's number in a ring, the same in the tree and among the points."""

from PySide6.QtCore import QPointF, QRectF

from ui.drawing.canvas import CENTRE, Canvas
from ui.drawing.fonts import LEGIBLE, Font, width

_FONT = Font(LEGIBLE, True)


def moved_inside(spot: QRectF, area: QRectF) -> QRectF:
    left = min(max(spot.left(), area.left()), area.right() - spot.width())
    top = min(max(spot.top(), area.top()), area.bottom() - spot.height())
    return QRectF(left, top, spot.width(), spot.height())


def draw_badge(
    canvas: Canvas, number: int, at: QPointF, colour: str, area: QRectF, taken: list[QRectF]
) -> None:
    """Unless its place is taken; otherwise it takes it."""
    wide = max(22, width(str(number), _FONT) + 8)
    spot = moved_inside(QRectF(at.x() - wide / 2, at.y() - 11, wide, 22), area)
    if spot.adjusted(-12, -12, 12, 12).contains(at) and not any(map(spot.intersects, taken)):
        canvas.box(spot, canvas.theme.card, colour, 2, radius=11)
        middle = spot.center()
        canvas.text(middle.x(), middle.y(), str(number), _FONT, canvas.theme.ink, CENTRE)
        taken.append(spot)
