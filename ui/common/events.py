"""Seeing the events that Qt has no handler for."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt

BRIEF_ABSENCES = (
    Qt.FocusReason.ActiveWindowFocusReason,
    Qt.FocusReason.PopupFocusReason,
    Qt.FocusReason.MenuBarFocusReason,
)
"""The focus will come back after these."""


class Interceptor(QObject):
    """Calls `handle` before the owner gets an event of these kinds. True keeps it from the owner.

    Overriding `event` would do, but then an error in any handler can crash PySide 6.12.
    """

    def __init__(
        self, owner: QObject, handle: Callable[[Any], object], *kinds: QEvent.Type
    ) -> None:
        super().__init__(owner)
        self._handle, self._kinds = handle, kinds
        owner.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() in self._kinds and bool(self._handle(event))


def claim_keys(widget: QObject, wanted: Callable[[Any], bool | None]) -> None:
    """Whether a key is the widget's, or the window's shortcut. None leaves that to the widget."""

    def decide(event: QEvent) -> bool:
        if (verdict := wanted(event)) is not None:
            event.setAccepted(verdict)
        return verdict is not None

    Interceptor(widget, decide, QEvent.Type.ShortcutOverride)
