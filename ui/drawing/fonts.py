"""The system's fonts, and the size of text in them."""

import re
import sys
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QRawFont

from algorithm.dataset import Dataset
from app.language import _, joined
from app.lesson.shortening import Name

# A Japanese family is named so that kanji never take their Chinese forms.
_OWN_FAMILIES = {
    "win32": ["Segoe UI", "Yu Gothic UI", "Meiryo UI"],
    "darwin": ["Helvetica Neue", "Hiragino Sans"],
}
_FAMILIES = [*_OWN_FAMILIES.get(sys.platform, []), "Noto Sans CJK JP", "Noto Sans", "DejaVu Sans"]
_SANS_SERIF = re.compile("Sans$|^Arial$|^Tahoma$|Gothic$")

# How far below the middle of a line of digits its baseline lies, as a share of the size.
MIDDLE = 0.36

LEGIBLE = 16
"""The least size for anything that a picture is about."""


class Font(NamedTuple):
    size: int
    bold: bool = False
    italic: bool = False


@cache
def _families() -> list[str]:
    """With none of ours, Windows ignores the style hint and takes the first in the alphabet."""
    if any(map(QFontDatabase.hasFamily, _FAMILIES)):
        return _FAMILIES
    plain = (name for name in QFontDatabase.families() if _SANS_SERIF.search(name))
    return sorted(plain, key=len) or _FAMILIES


class _Made(threading.local):
    """Qt's fonts must not be shared between threads, and exports draw on their own."""

    def __init__(self) -> None:
        self.fonts: dict[Font, tuple[QFont, QFontMetricsF]] = {}

    def get(self, font: Font) -> tuple[QFont, QFontMetricsF]:
        if font not in self.fonts:
            made = QFont(_families())
            made.setStyleHint(QFont.StyleHint.SansSerif)
            made.setPixelSize(max(font.size, 1))
            made.setBold(font.bold)
            made.setItalic(font.italic)
            # Unhinted text is as wide as measured at every scale.
            made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
            made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
            # Substituted glyphs have no character, so in a PDF they could not be searched for.
            for feature in ("liga", "locl"):
                made.setFeature(QFont.Tag(feature), 0)
            self.fonts[font] = made, QFontMetricsF(made)
        return self.fonts[font]


_made = _Made()


def qt_font(font: Font) -> QFont:
    return _made.get(font)[0]


def metrics(font: Font) -> QFontMetricsF:
    return _made.get(font)[1]


@lru_cache(maxsize=8192)
def width(text: str, font: Font) -> float:
    return metrics(font).horizontalAdvance(text)


def ems(texts: Iterable[str], bold: bool = True) -> float:
    """The width of the widest, at a size of 1."""
    return max((width(text, Font(100, bold)) for text in texts), default=0) / 100


def elided(text: str, font: Font, room: float) -> str:
    """Names often differ only at one end, so it is the middle that goes, unless that tells."""
    if width(text, font) <= room:
        return text
    if isinstance(text, Name) and text.brief and width(text.brief, font) <= room:
        return text.brief
    ends = metrics(font).elidedText(text, Qt.TextElideMode.ElideMiddle, room)
    if not isinstance(text, Name) or text.is_told_by(ends):
        return ends
    telling = text.shortened(lambda shown: width(shown, font) <= room)
    return telling if width(telling, font) <= room else ends


def missing_font_advice(data: Dataset) -> str:
    """What to install if no font can draw the labels or the language; otherwise nothing."""
    text = "".join((_("Distance matrix"), *data.labels, *data.columns))
    unusual = sorted({c for c in set(text) if ord(c) > 0x2FF and c.isalpha()})[:200]
    system = QFontDatabase.WritingSystem.Any
    for character in unusual:
        if metrics(Font(14)).inFontUcs4(ord(character)):
            continue
        fonts = (QRawFont.fromFont(QFont(family)) for family in QFontDatabase.families(system))
        if not any(font.supportsCharacter(ord(character)) for font in fonts):
            lack = _("No installed font can draw “{character}” (U+{code}).")
            return joined(lack.format(character=character, code=f"{ord(character):04X}"), _remedy())
    return ""


def _remedy() -> str:
    return {
        "win32": _(
            "Add the language’s supplemental fonts in Windows’s Settings, under Optional features."
        ),
        "linux": _(
            "Install one that can; on Debian and Ubuntu, for Japanese: sudo apt install "
            "fonts-noto-cjk"
        ),
    }.get(sys.platform, _("Install one that can."))
