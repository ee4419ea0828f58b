"""Formulas as nested boxes, with real fractions and roots."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from ui.drawing.canvas import CENTRE, Canvas
from ui.drawing.fonts import Font, elided, width
from ui.drawing.theme import DASHES

SIZE = 28
_SCRIPT = 0.66
_STROKE = 1.6


class Box(NamedTuple):
    """Measured from the axis, on which fraction bars and the middles of digits lie."""

    width: float
    above: float
    below: float
    draw: Callable[[Canvas, float, float, str], None]


def _text(text: str, font: Font, after: float = 0) -> Box:
    def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
        canvas.text(x, y, text, font, colour)

    return Box(width(text, font) + after, 0.52 * SIZE, 0.56 * SIZE, draw)


def scaled(box: Box, scale: float, rise: float = 0) -> Box:
    def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
        with canvas.within(x, y - rise, scale):
            box.draw(canvas, 0, 0, colour)

    return Box(box.width * scale, box.above * scale + rise, box.below * scale - rise, draw)


class Boxes:
    """The printer for the screen and for PDF."""

    def letter(self, text: str) -> Box:
        italic = text.isascii() and text.isalpha()
        return _text(text, Font(SIZE, italic=italic), 2 * italic)

    def words(self, text: str) -> Box:
        return _text(elided(text, Font(SIZE), 24 * SIZE), Font(SIZE))

    def number(self, text: str) -> Box:
        return _text(text, Font(SIZE))

    def sign(self, text: str) -> Box:
        if text in " ,":
            return _text(text.strip(), Font(SIZE), 0.16 * SIZE)
        # Japanese fonts give some signs a full square; here they are all of a size.
        font = Font(round(SIZE * 0.74)) if width(text, Font(SIZE)) > 0.8 * SIZE else Font(SIZE)
        room = SIZE * {"×": 0.74, "+": 0.84, "−": 0.84}.get(text, 1.06)

        def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
            canvas.text(x + room / 2, y, text, font, colour, CENTRE)

        return Box(room, 0.4 * SIZE, 0.4 * SIZE, draw)

    def row(self, parts: Sequence[Box]) -> Box:
        offsets = [0, *accumulate(part.width for part in parts)]

        def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
            for part, offset in zip(parts, offsets, strict=False):
                part.draw(canvas, x + offset, y, colour)

        return Box(offsets[-1], max(p.above for p in parts), max(p.below for p in parts), draw)

    def fenced(self, part: Box, left: str, right: str) -> Box:
        return self.row([_fence(left, part), part, _fence(right, part)])

    def subscript(self, base: Box, script: Box) -> Box:
        return self.row([base, scaled(script, _SCRIPT, -0.27 * SIZE)])

    def power(self, base: Box, exponent: Box) -> Box:
        return self.row([base, scaled(exponent, _SCRIPT, min(base.above, SIZE) - 0.25 * SIZE)])

    def fraction(self, above: Box, below: Box) -> Box:
        room, gap = max(above.width, below.width) + 6, 0.1 * SIZE

        def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
            above.draw(canvas, x + (room - above.width) / 2 + 1, y - gap - above.below, colour)
            below.draw(canvas, x + (room - below.width) / 2 + 1, y + gap + below.above, colour)
            canvas.lines([(x + 2, y, x + room, y)], colour, _STROKE)

        heights = (gap + part.above + part.below for part in (above, below))
        return Box(room + 2, next(heights), next(heights), draw)

    def root(self, part: Box) -> Box:
        hook, top = 0.62 * SIZE, part.above + 0.1 * SIZE

        def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
            bottom = y + part.below - 3
            knee = bottom - min(0.36 * (top + part.below), 0.7 * SIZE)
            tick = [(x + 1, knee + 3), (x + 0.24 * hook, knee), (x + 0.52 * hook, bottom)]
            bar = [(x + hook - 1, y - top), (x + hook + part.width + 3, y - top)]
            canvas.path([*tick, *bar], colour, _STROKE)
            part.draw(canvas, x + hook + 1, y, colour)

        return Box(hook + part.width + 5, top + 1, part.below, draw)

    def coloured(self, part: Box, role: str) -> Box:
        def draw(canvas: Canvas, x: float, y: float, _colour: str) -> None:
            colour = canvas.theme.colour(role)
            part.draw(canvas, x, y, colour)
            if role in DASHES:
                under = y + 0.58 * SIZE
                canvas.lines([(x + 1, under, x + part.width - 1, under)], colour, 2.2, DASHES[role])

        return part._replace(below=max(part.below, 0.68 * SIZE * (role in DASHES)), draw=draw)


def _fence(text: str, part: Box) -> Box:
    if text in "|‖":
        bars = (4.0,) if text == "|" else (3.0, 7.0)

        def draw_bars(canvas: Canvas, x: float, y: float, colour: str) -> None:
            ends = [(x + at, y - part.above + 1, x + at, y + part.below - 2) for at in bars]
            canvas.lines(ends, colour, _STROKE)

        return part._replace(width=bars[0] + bars[-1], draw=draw_bars)
    glyph = _text(text, Font(SIZE))
    if part.above + part.below < 1.7 * SIZE:
        return glyph

    def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
        with canvas.within(x, y + (part.below - part.above) / 2 - 3):
            canvas.painter.scale(1, (part.above + part.below) / SIZE)
            glyph.draw(canvas, 0, 0, colour)

    return part._replace(width=glyph.width, draw=draw)
