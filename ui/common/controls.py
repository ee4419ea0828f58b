"""Small controls that follow the language and keep users' text as text."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from app.language import _
from ui.common.window_style import Follower


def literal(text: str) -> str:
    """For buttons and menus, which would take & to mark a shortcut."""
    return text.replace("&", "&&")


class Button(QPushButton):
    """Enter presses it, since Space plays wherever the focus is. A click takes no focus."""

    def __init__(
        self,
        message: str = "",
        pressed: Callable[[], object] | None = None,
        kind: str = "",
        hint: str = "",
    ) -> None:
        super().__init__()
        self.setProperty("kind", kind)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(False)
        if message:
            Follower(self, lambda: self.setText(literal(_(message))))
        if hint:
            Follower(self, lambda: self.setToolTip(_(hint)))
        if hint and not message:
            named(self, hint)
        if pressed:
            self.clicked.connect(lambda: pressed())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Choice(Button):
    """One of several. It shows the state, and a click only asks for a change."""

    def __init__(self, message: str, pressed: Callable[[], object], kind: str = "segment") -> None:
        super().__init__(message, pressed, kind)
        self.setCheckable(True)

    def nextCheckState(self) -> None:
        pass


class MenuButton(Button):
    """Its menu is filled as it opens, and so is never out of date."""

    def __init__(self, name: str, fill: Callable[[QMenu], None], kind: str = "") -> None:
        super().__init__(kind=kind, hint=name)
        self.setMenu(menu := filled_on_opening(QMenu(self), fill))
        # The menu takes the pointer without telling the button that it has left.
        menu.aboutToHide.connect(lambda: self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))

    def show_text(self, text: str) -> None:
        self.setText(literal(text) + " ▾")


def filled_on_opening(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    def refill() -> None:
        menu.clear()
        submenu: QMenu
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        fill(menu)

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(refill)
    return menu


def add_item(
    menu: QMenu, text: str, chosen: Callable[[], object], checked: bool | None = None
) -> QAction:
    action = menu.addAction(literal(text))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: chosen())
    return action


def named(widget: QWidget, message: str) -> None:
    Follower(widget, lambda: widget.setAccessibleName(_(message)))


def label(message: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setProperty("kind", kind)
    result.setWordWrap(wrap)
    if message:
        Follower(result, lambda: result.setText(_(message)))
    return result


def selected(table: QTableView) -> tuple[set[int], set[int]]:
    """The rows and the columns that have a selected cell."""
    selection = table.selectionModel().selection()
    spans = [selection.at(index) for index in range(selection.count())]
    rows = {at for span in spans for at in range(span.top(), span.bottom() + 1)}
    return rows, {at for span in spans for at in range(span.left(), span.right() + 1)}


Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, stretch)
        else:
            layout.addLayout(item, stretch)
    return layout


def row(*parts: Part, spacing: int = 8) -> QBoxLayout:
    """None is a gap that stretches, and (part, n) stretches the part."""
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget
