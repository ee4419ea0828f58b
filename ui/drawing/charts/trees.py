"""Two trees face to face, and a tree with its branch lengths."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from algorithm.arrays import Floats
from algorithm.cophenetic import branch_ends
from app.lesson.beat_state import Cell
from app.scenes.meaning.charts import Phylogram, Tanglegram
from app.scenes.model import Dendrogram
from ui.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas
from ui.drawing.charts.parts import NOTE, Picture, RowNames, SideTree, row_at
from ui.drawing.dendrogram import DendrogramPicture
from ui.drawing.fonts import Font, elided, width

_MOST_SMOOTH, _MOST_LINKS = 600, 500


def _strokes(canvas: Canvas, segments: Floats, colour: str, thickness: float) -> None:
    if len(segments) > _MOST_SMOOTH:
        canvas.hairlines(segments, colour)
    elif len(segments):
        canvas.lines(segments.tolist(), colour, thickness)


class _Side(SideTree):
    def draw_shared(self, canvas: Canvas, title: str, shared: NDArray[np.bool_]) -> None:
        area, theme, font = self.area, canvas.theme, Font(15, True)
        title = elided(title, font, area.width() + 60)
        canvas.text(area.center().x(), area.top() - 12, title, font, theme.ink, CENTRE)
        for x, text in self.heights.ticks(width(self.scene.height_text(self.scene.top), NOTE) + 16):
            canvas.text(x, area.bottom() + 12, text, NOTE, theme.quiet, CENTRE)
        segments, owners = self._segments
        bold = min(max(self.spacing / 4, 1.2), 4)
        _strokes(canvas, segments[~shared[owners]], theme.tint("quiet", 0.7), max(bold / 3, 1))
        _strokes(canvas, segments[shared[owners]], theme.ink, bold)
        if self.scene.cut is not None:
            canvas.lines(
                [self._across(self.heights.place(self.scene.cut))], theme.wrong, 1.5, (3, 2)
            )


class TanglegramPicture(Picture):
    def __init__(self, scene: Tanglegram, rect: QRectF) -> None:
        self.scene, (left, right) = scene, scene.trees
        area = rect.adjusted(4, 22, -4, -22)
        self._names = [self._row_names(tree, area) for tree in scene.trees]
        wide = (area.width() * 0.8 - 2 * self._names[0].width - 20) / 2
        self._sides = (
            _Side(left, QRectF(area.left(), area.top(), wide, area.height()), True),
            _Side(right, QRectF(area.right() - wide, area.top(), wide, area.height()), False),
        )

    @staticmethod
    def _row_names(tree: Dendrogram, area: QRectF) -> RowNames:
        room = area.height(), area.width() * 0.17
        return RowNames(tree.labels, tree.short_labels, tree.layout.order, *room)

    def at(self, point: QPointF) -> Cell | None:
        left, right = self._sides
        side = left if point.x() < (left.area.right() + right.area.left()) / 2 else right
        row = row_at(side.leaves, point.y(), len(self.scene.colours))
        return None if row is None else (int(side.scene.layout.order[row]), 0)

    def name_at(self, cell: Cell) -> str:
        return self.scene.trees[0].labels[cell[0]]

    def draw(self, canvas: Canvas) -> None:
        scene, (left, right) = self.scene, self._sides
        self._draw_links(canvas)
        for side, title, shared, names, edge, align in zip(
            self._sides,
            scene.titles,
            scene.shared,
            self._names,
            (left.area.right() + 5, right.area.left() - 5),
            (LEFT, RIGHT),
            strict=True,
        ):
            side.draw_shared(canvas, title, shared)
            row = None if scene.opened is None else int(side.scene.layout.start[scene.opened])
            names.draw(canvas, side.leaves, edge, align, row)

    def _draw_links(self, canvas: Canvas) -> None:
        scene, theme, (left, right) = self.scene, canvas.theme, self._sides
        count, margin = len(scene.colours), self._names[0].width + 10
        ys = [side.leaves.place(side.scene.layout.x[:count]) for side in self._sides]
        xs = [np.full(count, x) for x in (left.area.right() + margin, right.area.left() - margin)]
        links = np.column_stack([xs[0], ys[0], xs[1], ys[1]])
        if scene.opened is not None:
            canvas.lines([links[scene.opened].tolist()], theme.pointed, 9)
        items = left.scene.layout.order[:: count // _MOST_LINKS + 1]
        shades = scene.colours[items] % len(theme.palette)
        in_shared = scene.shared[0][left.scene.tree.parent[items]]
        for shade in np.unique(shades).tolist():
            colour = theme.of_number(shade)
            if left.spacing < 3:
                canvas.hairlines(links[items[shades == shade]], colour)
                continue
            for bold in (False, True):
                chosen = links[items[(shades == shade) & (in_shared == bold)]]
                _strokes(canvas, chosen, colour, min(max(left.spacing / 4, 1.2), 4) if bold else 1)


class PhylogramPicture(DendrogramPicture, Picture):
    def __init__(self, scene: Phylogram, rect: QRectF) -> None:
        super().__init__(scene.tree, rect)
        self._opened, tree = scene.opened, scene.tree
        tops, feet = branch_ends(tree.tree, tree.heights)
        self._lengths, along = tops - feet, self.leaves.place(tree.layout.x[:-1])
        self._stems = np.column_stack(
            [self.heights.place(feet), along, self.heights.place(tops), along]
        )

    def at(self, point: QPointF) -> Cell | None:
        """As in the table of lengths."""
        x0, y, x1, _y = self._stems.T
        away = np.hypot(np.clip(point.x(), x0, x1) - point.x(), y - point.y())
        return (int(away.argmin()), 2) if away.min() <= 20 else None

    def _draw_heights(self, canvas: Canvas, taken: list[QRectF]) -> None:
        """Lengths instead, the opened and the longest first, wherever there is room."""
        theme, opened = canvas.theme, self._opened
        size = int(min(max(self.spacing * 0.4, 12), 20))
        longest = (-self._lengths).argsort()[: 240 if self.spacing >= 14 else 12].tolist()
        for cluster in dict.fromkeys(longest if opened is None else [opened, *longest]):
            x0, y, x1, _y = stem = self._stems[cluster].tolist()
            text = self.scene.height_text(self._lengths[cluster])
            font = Font(max(size, 16), True) if cluster == opened else Font(size)
            spot = QRectF(0, 0, width(text, font) + 4, font.size)
            spot.moveCenter(QPointF((x0 + x1) / 2, y - font.size / 2 - 3))
            if cluster == opened:
                canvas.box(spot, theme.card, radius=3)
                canvas.lines([stem], theme.new, self.thickness + 2)
            elif spot.width() > x1 - x0 or any(map(spot.intersects, taken)):
                continue
            colour = theme.new if cluster == opened else theme.quiet
            canvas.text(spot.center().x(), spot.center().y(), text, font, colour, CENTRE)
            taken.append(spot)
