"""What Qt needs under Wine 8. It goes into the tests' Python and the twin, never into a package.

Qt asks Windows for its colour scheme through WinRT, which Wine 8 lacks, and then exits with status
9. Wine's file dialogs block the tests.
"""

import sys


class _AdaptQt:
    """Waits for the widgets to be imported, so that commands without Qt still load none of it."""

    @staticmethod
    def find_spec(name: str, *_where: object) -> None:
        if name == "PySide6.QtWidgets":
            from PySide6 import QtCore, QtGui

            QtGui.QGuiApplication.setDesktopSettingsAware(False)
            QtCore.QCoreApplication.setAttribute(QtCore.Qt.AA_DontUseNativeDialogs)


sys.meta_path.insert(0, _AdaptQt)
