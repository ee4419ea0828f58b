"""The window: the workspace with its menus, what is dropped on it, and how it closes."""

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent

from app.language import _
from app.lesson.lesson import Lesson
from ui.common import dialogs
from ui.desktop.keyboards import is_typing
from ui.desktop.menus import Menus
from ui.desktop.preferences import Preferences
from ui.desktop.warm_up import WarmUp
from ui.desktop.workspace import Workspace


class Window(Workspace):
    def __init__(self, lesson: Lesson, preferences: Preferences) -> None:
        super().__init__(lesson, preferences)
        self.menus = Menus(self)
        self.toolbar.fill_data_menu = self.menus.data
        self.warm_up = WarmUp(self)
        self._may_close = False
        self.setAcceptDrops(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that no shortcut has taken. A table passes on even the one that begins a cell."""
        if is_typing(event) or not self.menus.press_digit(event):
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.documents.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.editor.table.commit()
        at_risk = self.session.document.has_unsaved_work or self.saving.busy or self.editor.busy
        if not self._may_close and (at_risk or self.exports.busy):
            event.ignore()
            self._ask_before_closing()
            return
        self.transport.pause()
        for worker in self.workers:
            worker.stop()
        self.warm_up.stop()
        self.recovery.end()
        self.preferences.save()

    def _ask_before_closing(self) -> None:
        def close() -> None:
            self._may_close = True
            self.close()

        if not self.exports.busy:
            self.saves.guard(close)
            return
        dialogs.ask(
            self,
            _("An export is still being written."),
            {
                _("Quit when it is done"): lambda: self.exports.when_done(self.close),
                _("Quit without it"): lambda: self.saves.guard(close),
            },
        )
