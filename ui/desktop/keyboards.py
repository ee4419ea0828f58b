"""Keys as each keyboard has them."""

import sys

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

_DIGITS = "1234567890"
_MAC_NUMBER_ROW = (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)
_MAC_NAMES = {"Ctrl+Shift": "⇧⌘", "Ctrl+": "⌘", "Alt+": "⌥", "Shift+": "⇧"}


def number_row_digit(event: QKeyEvent) -> str:
    """The digit on the key, whatever it types. On AZERTY, 1 to 4 type & é " '."""
    if sys.platform == "darwin":
        return dict(zip(_MAC_NUMBER_ROW, _DIGITS, strict=True)).get(event.nativeVirtualKey(), "")
    first = 2 if sys.platform == "win32" else 10
    return dict(enumerate(_DIGITS, first)).get(event.nativeScanCode(), "")


def is_typing(event: QKeyEvent) -> bool:
    """Whether the focused widget keeps this key from shortcuts, asked as Qt asks it."""
    question = QKeyEvent(QEvent.Type.ShortcutOverride, event.key(), event.modifiers(), event.text())
    question.ignore()
    if focused := QApplication.focusWidget():
        QApplication.sendEvent(focused, question)
    return question.isAccepted()


def is_character(event: QKeyEvent) -> bool:
    """Part of a number or a name, which Space and the ? for help are not."""
    command = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    text = event.text().strip(" ?")
    return bool(text) and text.isprintable() and not event.modifiers() & command


def with_local_keys(hint: str) -> str:
    """On a Mac, Qt's Ctrl is the command key."""
    if sys.platform == "darwin":
        for name, sign in _MAC_NAMES.items():
            hint = hint.replace(name, sign)
    return hint
