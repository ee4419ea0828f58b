"""Works the real window with real keys and clicks."""

import os
import sys
import time

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit, QMenu

from app.explain.sentence import plain
from app.scenes.tables import as_rows
from ui.commands.parser import parser_for
from ui.commands.window import open_window, report_errors
from ui.common.window_style import style_of
from ui.common.worker import Worker

LEFT = Qt.MouseButton.LeftButton


class Driver:
    def __init__(self, *words, size=(1280, 720)):
        self.window = open_window(parser_for("window").parse_args([str(word) for word in words]))
        self._hook = sys.excepthook
        report_errors(self.window)
        self.window.resize(*size)
        self.window.appearance.change(animated=False)
        self.session, self.replay = self.window.session, self.window.replay
        self.settle()

    def settle(self, wait=True):
        """Let events, and unless told otherwise background work, run their course."""
        progress, deadline = None, 0
        while True:
            for _round in range(3):
                QApplication.processEvents()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if not (wait and any(worker.busy for worker in self.window.findChildren(Worker))):
                break
            if progress != (now := [each.fraction for each in self.window.findChildren(Worker)]):
                progress, deadline = now, time.monotonic() + 60
            assert time.monotonic() < deadline, f"the work stands still at {progress}"
            time.sleep(0.002)
        front = self.dialog or self.window
        # With no window manager, nothing gives the focus back after a menu or a dialog.
        unfocused = QApplication.focusWindow() is not front.windowHandle()
        if front.isVisible() and unfocused and not QApplication.activePopupWidget():
            front.activateWindow()
            QApplication.processEvents()

    def dispose(self):
        sys.excepthook = self._hook
        self.window.recovery.timer.stop()
        for worker in self.window.findChildren(Worker):
            worker.stop()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def dialog(self):
        return next((d for d in reversed(self.window.findChildren(QDialog)) if d.isVisible()), None)

    @property
    def lesson(self):
        return self.session.lesson

    @property
    def said(self):
        return plain(self.window.narration.sentence)

    @property
    def matrix(self):
        return as_rows(self.window.mode.table.table.grid, 20)

    @property
    def keyboard(self):
        """Keys go to the window, as a keyboard's do, and Qt finds the widget that gets them."""
        return (self.dialog or self.window).windowHandle()

    def press(self, keys, wait=True):
        for key in keys.split():
            QTest.keySequence(self.keyboard, QKeySequence(key))
            self.settle(wait)

    def type(self, *entries):
        """Each entry followed by Enter."""
        for entry in entries:
            for character in entry:
                QTest.keyClick(self.keyboard, character)
            self.press("Return")

    def click(self, button):
        """A button, or the visible one whose text begins so."""
        if isinstance(button, str):
            buttons = (self.dialog or self.window).findChildren(QAbstractButton)
            button = next(b for b in buttons if b.isVisible() and b.text().startswith(button))
        assert button.isVisible()
        QTest.mouseClick(button, LEFT)
        self.settle()

    def choose(self, menu, *path):
        """Items of a menu, or of the menu bar's menu of that name, by how their text begins."""
        if isinstance(menu, str):
            bar = self.window.menuBar()
            menu = submenu(bar, next(action for action in bar.actions() if menu in action.text()))
        for text in path:
            menu.popup(self.window.pos())
            action = next(action for action in menu.actions() if action.text().startswith(text))
            assert action.isEnabled()
            if not (deeper := submenu(menu, action)):
                QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            menu.close()
            menu = deeper
        self.settle()

    def name_file(self, path):
        assert isinstance(self.dialog, QFileDialog)
        self.dialog.findChild(QLineEdit, "fileNameEdit").setText(os.path.abspath(path))
        self.dialog.accept()
        self.settle()

    def at(self, panel, point):
        return (QPointF(point) * style_of(panel).scale).toPoint()

    def click_at(self, panel, point, button=LEFT):
        QTest.mouseClick(surface(panel), button, pos=self.at(panel, point))
        self.settle()

    def hover(self, panel, point):
        QTest.mouseMove(
            self.window.windowHandle(), surface(panel).mapTo(self.window, self.at(panel, point))
        )
        self.settle()

    def drag(self, panel, start, end):
        QTest.mousePress(surface(panel), LEFT, pos=self.at(panel, start))
        for share in (0.3, 0.6, 1):
            QTest.mouseMove(surface(panel), self.at(panel, start + (end - start) * share))
        QTest.mouseRelease(surface(panel), LEFT, pos=self.at(panel, end))
        self.settle()

    def cell(self, row, column):
        table = self.window.mode.table.table
        return QPointF(dict(table.xs)[column], dict(table.ys)[row])


def surface(panel):
    """The widget that paints and takes the mouse."""
    return panel.viewport() if hasattr(panel, "viewport") else panel


def submenu(owner, action):
    """In PySide 6.8, QAction.menu gives the menu away to be deleted."""
    return next((menu for menu in owner.findChildren(QMenu) if menu.menuAction() is action), None)


def pixels(widget, colour):
    """How many of the widget's pixels are of this colour."""
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return int((np.frombuffer(image.constBits(), np.uint32) == QColor(colour).rgb()).sum())
