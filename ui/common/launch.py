"""Starting Qt, or saying what stands in the way instead of letting it abort."""

import ctypes
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from app.errors import InputError
from app.language import _
from resources import FOLDER

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def _library_advice(reason: object) -> str:
    if sys.platform != "linux":
        return _(
            "Qt cannot start, because a library is missing or damaged ({reason}). Install "
            "Dendrostep again. It needs Windows 10 or macOS 12, or later."
        ).format(reason=reason)
    return _(
        "Qt cannot start, because a system library is missing ({reason}). On Debian and Ubuntu, "
        "run scripts/setup from the source, or: sudo apt install {packages}"
    ).format(reason=reason, packages=" ".join((FOLDER / "debian-packages.txt").read_text().split()))


def _display_advice() -> str:
    return _(
        "There is no display to open the window on. Start Dendrostep from a desktop, or use a "
        "command that needs none, such as: dendrostep steps"
    )


def _why_no_platform(said: str) -> str:
    from PySide6.QtCore import QLibraryInfo

    if sys.platform != "linux":
        return _library_advice(said)
    plugin = Path(
        QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so"
    )
    try:
        if plugin.exists():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return _library_advice(error)
    return _display_advice()


def application(on_screen: bool) -> "QApplication":
    """The one application. Off screen it draws pictures with no display."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if on_screen and sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise InputError(_display_advice())
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(_library_advice(error)) from None
    if isinstance(existing := QApplication.instance(), QApplication):
        return existing

    def on_message(kind: QtMsgType, _context: object, text: str) -> None:
        # Qt aborts as soon as this returns.
        if kind == QtMsgType.QtFatalMsg:
            advice = _why_no_platform(text.partition("\n")[0])
            print(f"dendrostep: {advice}", file=sys.stderr, flush=True)
            if on_screen:
                _windows_alert(advice)
            os._exit(2)

    # Windows and macOS always have a display, and find their fonts only through it.
    platform = [] if on_screen or sys.platform != "linux" else ["-platform", "offscreen"]
    if not on_screen:
        # A picture is the same whatever the desktop's colours and fonts.
        QApplication.setDesktopSettingsAware(False)
    QApplication.setDesktopFileName("dendrostep")
    qInstallMessageHandler(on_message)
    result = QApplication(["dendrostep", "-style", "fusion", *platform])
    qInstallMessageHandler(None)
    return result


def switch_threads_promptly() -> None:
    """A worker thread then hands the interpreter back soon, so that the window stays smooth."""
    if sys.platform == "win32":
        # Python waits there in whole milliseconds: less is no wait, and a waiting thread spins. A
        # wait lasts until the timer's next tick, up to 16 ms away unless a finer one is asked for.
        ctypes.windll.winmm.timeBeginPeriod(1)
        sys.setswitchinterval(0.001)
    else:
        sys.setswitchinterval(0.0003)


def _windows_alert(text: str) -> None:
    """Windows's own message box, which works even if Qt does not."""
    if sys.platform == "win32":
        warning_icon = 0x30
        ctypes.windll.user32.MessageBoxW(None, text, "Dendrostep", warning_icon)


def alert(text: str) -> None:
    """A message for when the window could not open. It waits to be dismissed."""
    try:
        application(on_screen=True)
    except InputError:
        _windows_alert(text)
        return
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QMessageBox

    box = QMessageBox(QMessageBox.Icon.Warning, "Dendrostep", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
