"""What would spoil a screen from the back row: text that is clipped, overlaps, or is too small."""

import re

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QWidget

from tests.ui.layout.recording import drawn_in
from ui.common.window_style import style_of
from ui.panels.card import Heading
from ui.panels.cut import HeightsPanel
from ui.panels.dendrogram import DendrogramPanel
from ui.panels.points import PointsPanel
from ui.panels.table import TablePanel
from ui.panels.text import FormulaPanel, SentencePanel
from ui.panels.timeline import Timeline

LEGIBLE = 16
_PANELS = (TablePanel, DendrogramPanel, PointsPanel, HeightsPanel, FormulaPanel, SentencePanel)
_CONTROLS = (QAbstractButton, QLabel, QLineEdit, Heading, Timeline)


def clipped(drawn, bounds):
    for each in drawn:
        room = bounds & each.clip if each.clip else bounds
        # Rectangles of ink are rounded outwards to whole pixels.
        if not room.adjusted(-1.5, -1.5, 1.5, 1.5).contains(each.ink):
            yield f"clipped: {each.text!r}"


def overlapping(drawn):
    boxes = np.array([each.ink.getCoords() for each in drawn]).reshape(-1, 4)
    low, high = boxes[:, :2], boxes[:, 2:]
    shared = np.minimum(high[:, None], high) - np.maximum(low[:, None], low)
    slack = np.array([max(2, each.size / 8) for each in drawn]).reshape(-1, 1, 1)
    for i, j in np.argwhere(np.triu((shared > slack).all(axis=2), 1)):
        yield f"overlapping: {drawn[i].text!r} and {drawn[j].text!r}"


def _without_scripts(drawn):
    """A subscript or an exponent is two thirds of the text before it, as in print."""
    base = 0
    for each in drawn:
        if re.search(r"\w|\)", each.text) and abs(each.size - base * 2 / 3) > 0.9:
            base = each.size
            yield each


def too_small(panel, drawn):
    """A beat is about its sentence, its working, and whatever has the colour of a role."""
    theme = style_of(panel).theme
    if isinstance(panel, FormulaPanel):
        drawn = _without_scripts(drawn)
    elif not isinstance(panel, SentencePanel | TablePanel):
        roles = theme.a, theme.b, theme.merged, theme.new, theme.wrong
        drawn = [each for each in drawn if each.colour in roles]
    return (f"{each.size:.0f} px: {each.text!r}" for each in drawn if each.size < LEGIBLE - 0.01)


def _shortened(drawn):
    """Only a name may lose its middle, and never a number."""
    pattern = r"[−\d.]+…[\d.]+"
    return (f"shortened: {each.text!r}" for each in drawn if re.fullmatch(pattern, each.text))


def _unnamed(tree, drawn):
    """Each cluster that the beat is about has names in its colour beside the tree."""
    scene, picture = tree.dendrogram, tree.picture
    scale, texts = style_of(tree).scale, [each.text for each in drawn]
    left, bottom = picture.area.left() * scale, picture.area.bottom() * scale
    beyond = [
        each
        for each in drawn
        if (each.ink.right() < left if scene.sideways else each.ink.top() > bottom)
    ]
    for cluster, role in scene.roles.items():
        if role != "new" or len(scene.roles) == 1:
            colour = style_of(tree).theme.colour(role)
            if not any(each.colour == colour for each in beyond):
                yield f"unnamed: cluster {cluster} among {texts}"


def _look(widget):
    """Whatever decides how a control is drawn."""
    words = widget.words if isinstance(widget, Heading) else getattr(widget, "text", str)()
    return widget, words, widget.visibleRegion().boundingRect().getRect(), style_of(widget)


def faults(window, passed=None):
    """Of every visible panel and control. `passed` remembers the controls that had none."""
    passed = set() if passed is None else passed
    for widget in window.findChildren(QWidget):
        if not isinstance(widget, _PANELS + _CONTROLS) or not widget.isVisible():
            continue
        if (look := isinstance(widget, _CONTROLS) and _look(widget)) in passed:
            continue
        surface = widget.viewport() if hasattr(widget, "viewport") else widget
        drawn = drawn_in(surface)
        found = [
            *clipped(drawn, QRectF(surface.visibleRegion().boundingRect())),
            *overlapping(drawn),
            *_shortened(drawn),
            *(too_small(widget, drawn) if isinstance(widget, _PANELS) else ()),
            *(_unnamed(widget, drawn) if isinstance(widget, DendrogramPanel) else ()),
        ]
        if look and not found:
            passed.add(look)
        yield from (f"{type(widget).__name__}: {fault}" for fault in found)
