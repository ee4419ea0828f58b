"""What screen readers are told, and what they are not."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

# Qt has no switch for leaving a widget out of the accessible tree, but does skip one of this name.
_SKIPPED = "qt_rubberband"
_SHOWN_OR_HIDDEN = QEvent.Type.Show, QEvent.Type.Hide


def announce(widget: QWidget, text: str) -> None:
    """To be read out now, wherever the focus is."""
    if text:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Curtain(QObject):
    """Keeps widgets from screen readers while they are hidden.

    Qt lists hidden widgets too, and the replay's would give an exercise's answers away.
    """

    def cover(self, *widgets: QWidget) -> None:
        for widget in widgets:
            widget.installEventFilter(self)
            widget.setObjectName("" if widget.isVisible() else _SKIPPED)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (kind := event.type()) in _SHOWN_OR_HIDDEN:
            watched.setObjectName("" if kind == QEvent.Type.Show else _SKIPPED)
        return False
