"""A panel as a picture: on any canvas, as SVG, or as an image."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np
from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from app.explain.working import Working
from app.handouts.document import Figure
from app.lesson.display_text import xml_safe
from app.scenes.model import MOST_NAMED, Chart, Dendrogram, Grid, HeightPlot, Scatter
from app.scenes.panels import Panel
from ui.drawing.canvas import Canvas
from ui.drawing.charts.pictures import picture_of
from ui.drawing.dendrogram import DendrogramPicture
from ui.drawing.fonts import Font, elided, qt_font, width
from ui.drawing.formula import FormulaPicture
from ui.drawing.heights import HeightsPicture
from ui.drawing.leaf_names import room_for_names
from ui.drawing.points import PointsPicture
from ui.drawing.prose import draw_heading
from ui.drawing.table import draw_table
from ui.drawing.table_layout import TableLayout, room_for_table
from ui.drawing.theme import DASHES, LIGHT

Drawing = Callable[[Canvas], None]

_NOTE = Font(14)
_PIXELS_A_UNIT = 3
_300_DPI = round(300 / 0.0254)


def draw_scene(
    canvas: Canvas, scene: Grid | Working | Dendrogram | Scatter | HeightPlot | Chart, rect: QRectF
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
        case Chart():
            picture_of(scene, rect).draw(canvas)


def _draw_legend(canvas: Canvas, legend: Sequence[tuple[str, str]], rect: QRectF) -> float:
    """Along the bottom. Returns the height taken."""
    places, x, line = [], 0.0, 0
    for role, text in legend:
        text = elided(text, _NOTE, rect.width() - 34)
        if x and x + width(text, _NOTE) + 34 > rect.width():
            x, line = 0, line + 1
        places.append((role, text, rect.x() + x, line))
        x += width(text, _NOTE) + 48
    for role, text, x, own in places:
        y = rect.bottom() - 10 - 21 * (line - own)
        kind, _space, number = role.partition(" ")
        if kind in ("colour", "group"):
            canvas.markers(np.array([[x + 18, y]]), np.array([int(number)]), 5, kind == "group")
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
    legend = _draw_legend(canvas, panel.legend, inner)
    draw_scene(canvas, panel.scene, inner.adjusted(0, 0, 0, -legend))


def figure_drawing(figure: Figure) -> Drawing:
    def draw(canvas: Canvas) -> None:
        canvas.text(0, 10, figure.title, _NOTE, canvas.theme.quiet)
        top = 22 if figure.title else 0
        draw_scene(canvas, figure.scene, QRectF(0, top, figure.width, figure.height - top))

    return draw


def _in_full(panel: Panel) -> Panel:
    """A figure can grow, so it has no use for shortened names."""
    scene = panel.scene
    if isinstance(scene, Dendrogram) and scene.tree.items <= MOST_NAMED:
        scene = replace(scene, short_labels=())
    elif isinstance(scene, Grid) and scene.is_matrix:
        scene = replace(scene, column_name=scene.row_name, longest_name="")
    elif isinstance(scene, Scatter):
        scene = replace(scene, labels=scene.full_labels)
    return replace(panel, scene=scene)


def _size(panel: Panel, alone: bool) -> QSize:
    scene = panel.scene
    if isinstance(scene, Chart):
        return QSize(*scene.size)
    size = QSize(800, 500) if alone else QSize(360, 420)
    if isinstance(scene, Working) and alone:
        size.setHeight(max(260, 60 * len(scene.lines)))
    if isinstance(scene, Dendrogram) and scene.tree.items <= MOST_NAMED:
        along, deep = room_for_names(scene)
        wanted = QSize(deep, along) if scene.sideways else QSize(along, deep)
        size = size.expandedTo(wanted + QSize(24, 44 + 21 * len(panel.legend)))
    if isinstance(scene, Grid):
        size = size.expandedTo(room_for_table(scene).toSize() + QSize(24, 40))
    return size


def panels_drawing(panels: Sequence[Panel]) -> tuple[Drawing, QSize]:
    """Side by side, each large enough to name its items in full."""
    panels = [_in_full(panel) for panel in panels]
    size = reduce(QSize.expandedTo, (_size(panel, len(panels) == 1) for panel in panels))

    def draw(canvas: Canvas) -> None:
        for place, panel in enumerate(panels):
            draw_panel(canvas, panel, QRectF(place * size.width(), 0, size.width(), size.height()))

    return draw, QSize(size.width() * len(panels), size.height())


def as_image(drawing: Drawing, size: QSize) -> QImage:
    # A very large figure has fewer pixels to a unit, so that other programs can open it.
    scale = min(_PIXELS_A_UNIT, 16_000 / max(size.width(), size.height()))
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    # Unlike Qt, NumPy lets other threads run while it fills what may be 100 MB.
    np.frombuffer(image.bits(), np.uint32)[:] = QColor(LIGHT.card).rgb()
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        drawing(Canvas(painter, LIGHT))
    image.setDotsPerMeterX(_300_DPI)
    image.setDotsPerMeterY(_300_DPI)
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
    generator.setTitle(xml_safe(title))
    generator.setDescription("Dendrostep")
    with QPainter(generator) as painter:
        drawing(Canvas(painter, LIGHT))
    # The reader may not have the font that the text was measured in.
    family = f'font-family="{qt_font(_NOTE).family()}'
    return xml_safe(
        bytes(buffer.data().data())
        .decode()
        .replace(family, f"{family}, Segoe UI, Helvetica Neue, sans-serif")
    )
