"""Formulas as nested boxes, with real fractions and roots."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from app.explain.notation import filled_lines
from ui.drawing.canvas import CENTRE, LEFT, Canvas, Points
from ui.drawing.fonts import Font, elided, width
from ui.drawing.theme import DASHES, Dashes

SIZE = 28
_SCRIPT = 2 / 3
_STROKE = 1.6


class Pen(NamedTuple):
    """Draws at a scale by choosing font sizes; scaling the painter would redraw every glyph."""

    canvas: Canvas
    x: float
    y: float
    colour: str
    scale: float = 1

    def moved(self, right: float, down: float = 0, factor: float = 1) -> "Pen":
        canvas, x, y, colour, scale = self
        return Pen(canvas, x + right * scale, y + down * scale, colour, scale * factor)

    def text(self, text: str, font: Font, align: float = LEFT) -> None:
        sized = Font(round(font.size * self.scale), font.bold, font.italic)
        self.canvas.text(self.x, self.y, text, sized, self.colour, align)

    def line(
        self,
        x0: float,
        y0: float,
        x1: float,
        y1: float,
        thickness: float = _STROKE,
        dashes: Dashes = (),
    ) -> None:
        canvas, x, y, colour, scale = self
        canvas.lines(
            [(x + x0 * scale, y + y0 * scale, x + x1 * scale, y + y1 * scale)],
            colour,
            thickness * scale,
            dashes,
        )

    def path(self, points: Points) -> None:
        canvas, x, y, colour, scale = self
        canvas.path(
            [(x + right * scale, y + down * scale) for right, down in points],
            colour,
            _STROKE * scale,
        )


class Box(NamedTuple):
    """Measured from the axis, on which fraction bars and the middles of digits lie."""

    width: float
    above: float
    below: float
    draw: Callable[[Pen], None]


@lru_cache(maxsize=1024)
def _text(text: str, font: Font, after: float = 0) -> Box:
    return Box(
        width(text, font) + after, 0.52 * SIZE, 0.56 * SIZE, lambda pen: pen.text(text, font)
    )


def scaled(box: Box, scale: float, rise: float = 0) -> Box:
    def draw(pen: Pen) -> None:
        box.draw(pen.moved(0, -rise, scale))

    return Box(box.width * scale, box.above * scale + rise, box.below * scale - rise, draw)


class Boxes:
    """The printer for the screen and for PDF."""

    def __init__(self, longest_name: float = 24 * SIZE) -> None:
        self._longest_name = max(longest_name, 4 * SIZE)

    def letter(self, text: str) -> Box:
        italic = text.isascii() and text.isalpha()
        return _text(text, Font(SIZE, italic=italic), 2 * italic)

    def words(self, text: str) -> Box:
        return _text(elided(text, Font(SIZE), self._longest_name), Font(SIZE))

    def number(self, text: str) -> Box:
        return _text(text, Font(SIZE))

    @staticmethod
    @cache
    def sign(text: str) -> Box:
        if text in " ,":
            return _text(text.strip(), Font(SIZE), 0.16 * SIZE)
        # Japanese fonts give some signs a full square; here they are all of a size.
        font = Font(round(SIZE * 0.74)) if width(text, Font(SIZE)) > 0.8 * SIZE else Font(SIZE)
        room = SIZE * {"×": 0.74, "+": 0.84, "−": 0.84}.get(text, 1.06)

        return Box(
            room, 0.4 * SIZE, 0.4 * SIZE, lambda pen: pen.moved(room / 2).text(text, font, CENTRE)
        )

    def row(self, parts: Sequence[Box]) -> Box:
        widths, aboves, belows, _draws = zip(*parts, strict=True)

        def draw(pen: Pen) -> None:
            for part in parts:
                part.draw(pen)
                pen = pen.moved(part.width)

        return Box(sum(widths), max(aboves), max(belows), draw)

    def folded(self, terms: Sequence[Box], room: float) -> Box:
        """Terms on as many lines as the room needs, centred on the axis."""
        lines = [self.row(line) for line in filled_lines(terms, lambda term: term.width, room)]
        if len(lines) == 1:
            return lines[0]
        half = sum(line.above + line.below + 2 for line in lines) / 2

        def draw(pen: Pen) -> None:
            pen = pen.moved(0, 1 - half)
            for line in lines:
                line.draw(pen.moved(0, line.above))
                pen = pen.moved(0, line.above + line.below + 2)

        return Box(max(line.width for line in lines), half, half, draw)

    def fenced(self, part: Box, left: str, right: str) -> Box:
        return self.row([_fence(left, part), part, _fence(right, part)])

    def subscript(self, base: Box, script: Box) -> Box:
        return self.row([base, scaled(script, _SCRIPT, -0.27 * SIZE)])

    def power(self, base: Box, exponent: Box) -> Box:
        return self.row([base, scaled(exponent, _SCRIPT, min(base.above, SIZE) - 0.25 * SIZE)])

    def fraction(self, above: Box, below: Box) -> Box:
        room, gap = max(above.width, below.width) + 6, 0.1 * SIZE

        def draw(pen: Pen) -> None:
            above.draw(pen.moved((room - above.width) / 2 + 1, -gap - above.below))
            below.draw(pen.moved((room - below.width) / 2 + 1, gap + below.above))
            pen.line(2, 0, room, 0)

        return Box(room + 2, gap + above.above + above.below, gap + below.above + below.below, draw)

    def root(self, part: Box) -> Box:
        hook, top, bottom = 0.62 * SIZE, part.above + 0.1 * SIZE, part.below - 3
        knee = bottom - min(0.36 * (top + part.below), 0.7 * SIZE)

        def draw(pen: Pen) -> None:
            pen.path([(1, knee + 3), (0.24 * hook, knee), (0.52 * hook, bottom), (hook - 1, -top)])
            pen.line(hook - 0.5, -top, hook + part.width + 3, -top)
            part.draw(pen.moved(hook + 1))

        return Box(hook + part.width + 5, top + 1, part.below, draw)

    def coloured(self, part: Box, role: str) -> Box:
        def draw(pen: Pen) -> None:
            pen = pen._replace(colour=pen.canvas.theme.colour(role))
            part.draw(pen)
            if role in DASHES:
                pen.line(1, 0.58 * SIZE, part.width - 1, 0.58 * SIZE, 2.2, DASHES[role])

        return Box(part.width, part.above, max(part.below, 0.68 * SIZE * (role in DASHES)), draw)


def _fence(text: str, part: Box) -> Box:
    if text in "|‖":
        bars = (4.0,) if text == "|" else (3.0, 7.0)

        def draw_bars(pen: Pen) -> None:
            for x in bars:
                pen.line(x, 1 - part.above, x, part.below - 2)

        return part._replace(width=bars[0] + bars[-1], draw=draw_bars)
    if part.above + part.below < 1.7 * SIZE:
        return _text(text, Font(SIZE))

    def draw(pen: Pen) -> None:
        middle, half = (part.below - part.above) / 2, (part.above + part.below) / 2 - 1
        curve = [(9 * (step / 6) ** 2 + 3, middle + half * step / 6) for step in range(-6, 7)]
        pen.path(curve if text == "(" else [(14 - x, y) for x, y in curve])

    return part._replace(width=14, draw=draw)
