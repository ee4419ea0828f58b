"""The buttons' icons, drawn so that they follow the theme and the size."""

from collections.abc import Callable

from PySide6.QtGui import QPaintEvent

from ui.common.controls import Button
from ui.common.window_style import painting, style_of
from ui.drawing.canvas import Points


def _bar(x: float, wide: float = 2.6) -> Points:
    return [(x, -7), (x + wide, -7), (x + wide, 7), (x, 7)]


_SHAPES: dict[str, list[Points]] = {
    "first": [_bar(-7), [(6, -7), (-4, 0), (6, 7)]],
    "last": [_bar(4.4), [(-6, -7), (4, 0), (-6, 7)]],
    "play": [[(-5, -8), (8, 0), (-5, 8)]],
    "pause": [_bar(-6, 4), _bar(2, 4)],
}
_STROKES: dict[str, list[Points]] = {
    "back": [[(3, -7), (-4, 0), (3, 7)]],
    "forward": [[(-3, -7), (4, 0), (-3, 7)]],
    "enlarge": [
        [(1.5, -5), (5, -5), (5, -1.5)],
        [(-1.5, 5), (-5, 5), (-5, 1.5)],
        [(-5, 5), (5, -5)],
    ],
    "close": [[(-4, -4), (4, 4)], [(-4, 4), (4, -4)]],
}


class IconButton(Button):
    def __init__(self, shape: str, hint: str, pressed: Callable[[], object], kind: str) -> None:
        super().__init__(pressed=pressed, kind=kind, hint=hint)
        self.shape = shape

    def show_shape(self, shape: str) -> None:
        if shape != self.shape:
            self.shape = shape
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        style, kind = style_of(self), self.property("kind")
        colour = {"main icon": style.theme.card, "icon": style.theme.ink}.get(
            kind, style.theme.quiet
        )
        size = self.height() / style.scale / (24 if kind == "small icon" else 34)
        centre = self.width() / 2 / style.scale, self.height() / 2 / style.scale
        with (
            painting(self) as canvas,
            canvas.within(*centre, scale=size, opacity=1 if self.isEnabled() else 0.3),
        ):
            for shape in _SHAPES.get(self.shape, []):
                canvas.path(shape, "", fill=colour)
            for stroke in _STROKES.get(self.shape, []):
                canvas.path(stroke, colour, 2.6 if kind == "icon" else 1.5)
