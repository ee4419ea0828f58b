"""How the controls look, in a theme and at a size."""

import re
from dataclasses import asdict
from string import Template

from PySide6.QtGui import QColor, QPalette

from resources import FOLDER
from ui.drawing.theme import Theme, mixed


def palette(theme: Theme) -> QPalette:
    result, role = QPalette(QColor(theme.control), QColor(theme.page)), QPalette.ColorRole
    colours = {
        theme.ink: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.card: (role.Base, role.ToolTipBase, role.HighlightedText),
        theme.control: (role.AlternateBase,),
        theme.quiet: (role.PlaceholderText,),
        theme.a: (role.Highlight, role.Link, role.Accent),
    }
    for colour, roles in colours.items():
        for each in roles:
            result.setColor(each, QColor(colour))
    for each in colours[theme.ink]:
        result.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.tint("quiet", 0.6)))
    return result


def stylesheet(theme: Theme, scale: float) -> str:
    text = Template((FOLDER / "window.qss").read_text(encoding="utf-8")).substitute(
        asdict(theme),
        hover=mixed(theme.control, theme.ink, 0.1),
        faint=theme.tint("quiet", 0.6),
        selected=theme.tint("a", 0.25),
    )
    return re.sub(r"(\d+)dp", lambda size: f"{max(1, round(int(size[1]) * scale))}px", text)
