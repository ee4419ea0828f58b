"""The theme, size and language that every widget follows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStackedLayout, QStackedWidget, QWidget

from ui.drawing.canvas import Canvas
from ui.drawing.theme import LIGHT, Theme

Widget = TypeVar("Widget", bound=QWidget)


@dataclass(frozen=True)
class WindowStyle:
    theme: Theme = LIGHT
    scale: float = 1.0
    """Pictures are designed for 1280×720, and drawn this much larger."""
    animated: bool = True
    zoom: float = 1.0
    """The part of the scale that the user asked for."""


def style_of(widget: QWidget) -> WindowStyle:
    """The style of the window that the widget belongs to, larger inside an enlarged panel."""
    owner: QWidget | None = widget
    factor = 1.0
    while owner is not None and "window_style" not in vars(owner):
        factor *= vars(owner).get("magnification", 1)
        owner = owner.parentWidget()
    style: WindowStyle = vars(owner)["window_style"] if owner is not None else WindowStyle()
    return style if factor == 1 else replace(style, scale=style.scale * factor)


class Follower(QObject):
    """Runs `apply` now, and again whenever its window's language or style changes."""

    def __init__(self, owner: QObject, apply: Callable[[], object]) -> None:
        super().__init__(owner)
        self.apply = apply
        apply()


def refresh_followers(window: QWidget) -> None:
    follower: Follower
    for follower in window.findChildren(Follower):
        follower.apply()


def added(stack: QStackedLayout | QStackedWidget, widget: Widget) -> Widget:
    """A widget that is made late takes on its window's style as it joins it."""
    stack.addWidget(widget)
    refresh_followers(widget)
    return widget


def room(widget: QWidget, least_height: float = 100) -> QRectF:
    """The widget's rectangle in design units, never too small to draw in."""
    scale = style_of(widget).scale
    return QRectF(
        0, 0, max(widget.width() / scale, 140), max(widget.height() / scale, least_height)
    )


def in_design_units(widget: QWidget, point: QPointF) -> QPointF:
    return point * (1 / style_of(widget).scale)


@contextmanager
def painting(widget: QWidget, background: str = "") -> Iterator[Canvas]:
    style = style_of(widget)
    with QPainter(widget) as painter:
        if background:
            painter.fillRect(widget.rect(), QColor(background))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(style.scale, style.scale)
        yield Canvas(painter, style.theme)


def as_tooltip(text: str) -> str:
    """Qt takes a tooltip for markup whenever it looks like it."""
    return f"<qt>{escape(text)}</qt>" if text else ""


class Transition(QVariantAnimation):
    """Only decorates: the new state is already in place, and the next change cuts it short."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setDuration(280)
        self.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.valueChanged.connect(self._repaint)

    def _repaint(self) -> None:
        self._widget.update()

    def restart(self, wanted: bool) -> None:
        self.stop()
        if wanted and style_of(self._widget).animated and self._widget.isVisible():
            self.start()

    @property
    def done(self) -> float:
        return float(self.currentValue()) if self.state() == self.State.Running else 1.0
