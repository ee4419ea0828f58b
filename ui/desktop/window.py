"""The window: the workspace with its menus, what is dropped on it, and how it closes."""

from importlib import import_module

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent

from app.jobs import Progress
from app.language import _
from app.lesson.lesson import Lesson
from ui.common import dialogs
from ui.common.worker import Worker
from ui.desktop.menus import Menus
from ui.desktop.preferences import Preferences
from ui.desktop.workspace import Workspace

_LOADED_LATER = ("scipy.spatial.distance", "chardet", "clevercsv")


class Window(Workspace):
    def __init__(self, lesson: Lesson, preferences: Preferences) -> None:
        super().__init__(lesson, preferences)
        self.menus = Menus(self)
        self.toolbar.fill_data_menu = self.menus.data
        self.warming = Worker(self)
        self._may_close = False
        self.setAcceptDrops(True)

    def warm_up(self) -> None:
        """Load what the start did without, so that its first use does not freeze the window."""

        def load(progress: Progress) -> None:
            for module in _LOADED_LATER:
                progress(0)
                import_module(module)

        if self.isVisible():
            self.warming.start(load, lambda _nothing: None, self.notice.say)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that no shortcut and no field has taken come here."""
        if not self.menus.press_digit(event):
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.documents.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.editor.commit()
        at_risk = self.session.document.has_unsaved_work or self.saving.busy
        if not self._may_close and (at_risk or self.exports.busy):
            event.ignore()
            self._ask_before_closing()
            return
        self.transport.pause()
        for worker in (*self.workers, self.warming):
            worker.stop()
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
