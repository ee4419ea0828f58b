"""Theme, size, language and full screen."""

from collections.abc import Callable

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtWidgets import QApplication, QMainWindow

from app.language import language, set_language, supported
from ui.common.window_style import WindowStyle, refresh_followers
from ui.desktop.preferences import ZOOMS, Preferences
from ui.desktop.stylesheet import palette, stylesheet
from ui.drawing.theme import THEMES


def preferred_language(preferences: Preferences) -> str:
    return preferences.language or supported([*QLocale.system().uiLanguages(), ""][0])


class Appearance:
    def __init__(self, window: QMainWindow, preferences: Preferences) -> None:
        self._window, self._preferences = window, preferences
        self.language_changed: Callable[[], None] = lambda: None
        self.style: WindowStyle | None = None
        self._qt_words = QTranslator(window)
        self._load_qt_words()

    def apply(self) -> None:
        """A larger window shows the same picture larger, as a slide does."""
        window, preferences = self._window, self._preferences
        # A 720-line screen gives some lines to the window's frame, which must not shrink the text.
        tall = max(window.height() / 720, min(window.height() / 620, 1))
        fit = min(window.width() / 1280, tall)
        fit = max(0.85, int(fit * 20 + 0.3) / 20)
        style = WindowStyle(
            THEMES[preferences.theme],
            fit * preferences.zoom,
            preferences.animated,
            preferences.zoom,
        )
        if style != self.style:
            if self.style is None or style.theme != self.style.theme:
                QApplication.setPalette(palette(style.theme))
            self.style = window.window_style = style  # type: ignore[attr-defined]
            # The controls grow less than the lesson, or they would take its room.
            window.setStyleSheet(
                stylesheet(style.theme, fit * min(preferences.zoom, preferences.zoom**0.15))
            )
            refresh_followers(window)
            window.update()

    def change(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self._preferences, name, value)
        self.apply()

    def zoom(self, by: int) -> None:
        step = min(max(ZOOMS.index(self._preferences.zoom) + by, 0), len(ZOOMS) - 1)
        self.change(zoom=ZOOMS[step] if by else 1.0)

    def switch_theme(self) -> None:
        self.change(theme="light" if self._preferences.theme == "dark" else "dark")

    def switch_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def speak(self, code: str) -> None:
        self._preferences.language = code
        set_language(preferred_language(self._preferences))
        self._load_qt_words()
        refresh_followers(self._window)
        self.language_changed()

    def _load_qt_words(self) -> None:
        """For the file dialogs and the like."""
        QApplication.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._qt_words.load(f"qtbase_{language()}", folder):
            QApplication.installTranslator(self._qt_words)
