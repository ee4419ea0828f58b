"""A panel as a picture: on any canvas, as SVG, or as an image."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from app.explain.working import Working
from app.handouts.document import Figure
from app.scenes.model import Dendrogram, Grid, HeightPlot, Scatter
from app.scenes.panels import Panel
from ui.drawing.canvas import Canvas
from ui.drawing.dendrogram import DendrogramPicture
from ui.drawing.fonts import Font, elided, qt_font, width
from ui.drawing.formula import FormulaPicture
from ui.drawing.heights import HeightsPicture
from ui.drawing.points import PointsPicture
from ui.drawing.prose import draw_heading
from ui.drawing.table import draw_table
from ui.drawing.table_layout import TableLayout
from ui.drawing.theme import DASHES, LIGHT

Drawing = Callable[[Canvas], None]

_NOTE = Font(14)
_PIXELS_A_UNIT = 3


def draw_scene(
    canvas: Canvas, scene: Grid | Working | Dendrogram | Scatter | HeightPlot, rect: QRectF
) -> None:
    match scene:
        case Grid():
            table = TableLayout(scene, rect, 34)
            table.scroll_to_focus()
            draw_table(canvas, table)
        case Working():
            FormulaPicture(scene, rect, canvas.theme).draw(canvas)
        case Dendrogram():
            DendrogramPicture(scene, rect).draw(canvas)
        case Scatter():
            PointsPicture(scene, rect).draw(canvas)
        case HeightPlot():
            HeightsPicture(scene, rect).draw(canvas)


def _draw_legend(canvas: Canvas, legend: Sequence[tuple[str, str]], rect: QRectF) -> float:
    """Along the bottom. Returns the height taken."""
    places, x, line = [], 0.0, 0
    for role, text in legend:
        text = elided(text, _NOTE, 220)
        if x and x + width(text, _NOTE) + 34 > rect.width():
            x, line = 0, line + 1
        places.append((role, text, rect.x() + x, line))
        x += width(text, _NOTE) + 48
    for role, text, x, own in places:
        y = rect.bottom() - 10 - 21 * (line - own)
        if role.startswith("colour "):
            canvas.markers(np.array([[x + 18, y]]), np.array([int(role.split()[1])]), 5)
        elif role:
            canvas.lines([(x, y, x + 24, y)], canvas.theme.colour(role), 2.5, DASHES.get(role, ()))
        canvas.text(x + 30, y, text, _NOTE, canvas.theme.ink)
    return 21 * (line + 1) + 4 if legend else 0


def draw_panel(canvas: Canvas, panel: Panel, rect: QRectF) -> None:
    inner = rect.adjusted(12, 30, -10, -8)
    canvas.box(rect, canvas.theme.card, radius=10)
    draw_heading(
        canvas, panel.title, panel.note, QRectF(inner.left(), rect.top(), inner.width(), 34)
    )
    draw_scene(
        canvas, panel.scene, inner.adjusted(0, 0, 0, -_draw_legend(canvas, panel.legend, inner))
    )


def figure_drawing(figure: Figure) -> Drawing:
    def draw(canvas: Canvas) -> None:
        canvas.text(0, 10, figure.title, _NOTE, canvas.theme.quiet)
        draw_scene(
            canvas,
            figure.scene,
            QRectF(
                0, 22 * bool(figure.title), figure.width, figure.height - 22 * bool(figure.title)
            ),
        )

    return draw


def panels_drawing(panels: Sequence[Panel]) -> tuple[Drawing, QSize]:
    """Side by side, each at a size that suits it."""
    scene = panels[0].scene
    size = (
        QSize(800, 260 if isinstance(scene, Working) else 500)
        if len(panels) == 1
        else QSize(360, 420)
    )
    if isinstance(scene, Dendrogram) and scene.sideways:
        size.setHeight(min(max(500, 90 + 17 * scene.tree.items), 2200))

    def draw(canvas: Canvas) -> None:
        for place, panel in enumerate(panels):
            draw_panel(canvas, panel, QRectF(place * size.width(), 0, size.width(), size.height()))

    return draw, QSize(size.width() * len(panels), size.height())


def as_image(drawing: Drawing, size: QSize) -> QImage:
    image = QImage(size * _PIXELS_A_UNIT, QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.card))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_PIXELS_A_UNIT, _PIXELS_A_UNIT)
        drawing(Canvas(painter, LIGHT))
    image.setDotsPerMeterX(11811)
    image.setDotsPerMeterY(11811)
    return image


def as_png(drawing: Drawing, size: QSize) -> bytes:
    buffer = QBuffer()
    as_image(drawing, size).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def as_svg(drawing: Drawing, size: QSize, title: str) -> str:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(size)
    generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
    generator.setResolution(96)
    generator.setTitle(title)
    generator.setDescription("Dendrostep")
    with QPainter(generator) as painter:
        drawing(Canvas(painter, LIGHT))
    # The reader may not have the font that the text was measured in.
    family = f'font-family="{qt_font(_NOTE).family()}'
    return (
        bytes(buffer.data().data())
        .decode()
        .replace(family, f"{family}, Segoe UI, Helvetica Neue, sans-serif")
    )
