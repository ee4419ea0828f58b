"""A seeded monkey in the real window.

    python -m tests.ui.monkey ACTIONS [SEED]

It seldom waits for background work, so data, method, mode and language change in the middle of
playback, computation, practice and export. Now and then the disk is full or read-only, or the
window is killed. These are simulated, inside the one process.
"""

import io
import os
import random
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QSpinBox,
)

from algorithm.distances import initial_distances
from algorithm.history import History
from algorithm.methods import METHODS
from app.errors import InputError
from app.language import _
from app.practice.answers import read_answers
from app.scenes.tables import grid
from app.session.document import Document
from app.session.opening import open_file
from app.session.recovery import Recovered, encoded_recovery, read_recovery
from app.session.runs import is_quick
from app.session.saved_answers import AnswersFile
from app.session.screen import ReplayScreen
from tests.ui.driver import LEFT, Driver, submenu
from tests.ui.monkey_files import Disk, write_tables
from ui.classroom.class_window import ClassWindow

KEYS = (
    "Right "
    * 10
    + "Left Left Shift+Right Shift+Right Shift+Left PgDown Space Home End End Up Down "
    "Down Return Return "
    "1 2 3 4 5 6 7 T F D D S A R R C I I P H F2 F9 Tab Esc Esc Delete "
    "Ctrl+Right Ctrl+Down Alt+1 Alt+3 Alt+Left "
    "+ Ctrl++ Ctrl+- Ctrl+0 Ctrl+Z Ctrl+Y Ctrl+E Ctrl+N Ctrl+M Ctrl+O Ctrl+V Ctrl+S F11 ? "
    "Ctrl+Shift+R"
).split()
TEXTS = [
    "0",
    "1",
    "3",
    "14.1",
    "29.4",
    "40",
    "-2",
    "1e200",
    "(1+2)/2",
    "x",
    "A B",
    "C E",
    "1 2",
    "",
]
SIZES = [(1280, 720), (1024, 768), (1366, 768), (700, 520), (1920, 1080)]


def unsaved(document):
    data = document.lesson.data
    edited = document.revision != document.saved_revision and (data.labels, data.values.tobytes())
    draft = document.unfinished and document.draft.table.values.tobytes()
    return edited, draft, {each.exercise.entries for each in document.unsaved_answers}


class Monkey:
    def __init__(self, seed, folder):
        self.draw, self.folder = random.Random(seed), folder
        self.tables = write_tables(folder)
        self.disk, self.user = Disk(folder), Driver()
        self.gave_up_work, self.kills = False, 0

    def visible(self, kind):
        within = self.user.dialog or self.user.window
        return [w for w in within.findChildren(kind) if w.isVisible() and w.isEnabled()]

    def key(self):
        self.user.press(self.draw.choice(KEYS), wait=False)

    def typing(self):
        for character in self.draw.choice(TEXTS):
            QTest.keyClicks(QApplication.focusWidget() or self.user.window, character)
        self.user.press("Return", wait=False)

    def from_menu(self, menu):
        menu.aboutToShow.emit()
        actions = [
            a
            for a in menu.actions()
            if a.isEnabled() and not a.isSeparator() and "Q" not in a.text()
        ]
        if actions:
            action = self.draw.choice(actions)
            self.from_menu(deeper) if (deeper := submenu(menu, action)) else action.trigger()

    def menu(self):
        bar = self.user.window.menuBar()
        self.from_menu(submenu(bar, self.draw.choice(bar.actions())))

    def button(self):
        if buttons := self.visible(QAbstractButton):
            button = self.draw.choice(buttons)
            menu = getattr(button, "menu", lambda: None)()
            self.from_menu(menu) if menu else QTest.mouseClick(button, LEFT)

    def mouse(self):
        window = self.user.window
        start, end = (
            QPoint(self.draw.randrange(window.width()), self.draw.randrange(window.height()))
            for _end in "ab"
        )
        widget = window.childAt(start)
        if widget is None or isinstance(widget, QAbstractButton) or widget is window.menuBar():
            return
        start, end, kind = (
            widget.mapFrom(window, start),
            widget.mapFrom(window, end),
            self.draw.random(),
        )
        QTest.mouseMove(window.windowHandle(), widget.mapTo(window, start))
        if kind < 0.5:
            QTest.mouseClick(widget, LEFT if kind < 0.45 else Qt.MouseButton.RightButton, pos=start)
        elif kind < 0.6:
            QTest.mouseDClick(widget, LEFT, pos=start)
            QTest.mouseRelease(widget, LEFT, pos=start)
        elif kind < 0.8:
            QTest.mousePress(widget, LEFT, pos=start)
            QTest.mouseMove(widget, end)
            QTest.mouseRelease(widget, LEFT, pos=end)
        else:
            turn = QPoint(0, self.draw.choice([-600, 240, 2400]))
            plain = (
                Qt.MouseButton.NoButton,
                Qt.KeyboardModifier.NoModifier,
                Qt.ScrollPhase.NoScrollPhase,
            )
            QApplication.sendEvent(
                widget, QWheelEvent(QPointF(start), QPointF(start), QPoint(), turn, *plain, False)
            )

    def answer(self):
        """A likelier answer than the keys would give, so that exercises get finished."""
        window = self.user.window
        if window.is_answering:
            window.answer_bar.field.setFocus()
            self.user.press(
                "Right Return", wait=False
            ) if window.answering.exercise.task == "pick" else self.typing()

    def other(self):
        QApplication.clipboard().setText(self.draw.choice([*self.tables, "1\t2", ""]))
        self.user.window.resize(*self.draw.choice(SIZES))
        self.user.window.appearance.speak(self.draw.choice(["en", "ja"]))

    def trouble(self):
        self.disk.trouble = self.draw.choice([*Disk.TROUBLES, None, None, None, None])

    def kill(self):
        """A moment after the last change, as a crash would. The next start must restore it all."""
        user, self.disk.trouble = self.user, None
        recovery = user.window.recovery
        user.window.cancel()
        user.settle()
        while recovery.timer.isActive() or recovery.worker.busy:
            time.sleep(0.005)
            user.settle()
        before = unsaved(user.session.document)
        user.dispose()
        recovery._lock.unlock()
        self.user, self.kills = Driver(), self.kills + 1
        if self.user.dialog:
            self.user.click(_("Restore"))
        restored = unsaved(self.user.session.document)
        assert restored == before, f"{before} came back as {restored}"

    def close(self):
        self.user.press("Ctrl+Q", wait=False)

    def in_dialog(self, dialog):
        if isinstance(dialog, QMessageBox):
            assert not dialog.detailedText(), dialog.detailedText()
            button = self.draw.choice(dialog.buttons())
            self.gave_up_work |= button.text() in map(
                _, ("Discard changes", "Discard answers", "Leave it out")
            )
            QTest.mouseClick(button, LEFT)
        elif self.draw.random() < 0.15:
            dialog.reject()
        elif isinstance(dialog, QFileDialog):
            self.choose_file(dialog)
        elif isinstance(dialog, ClassWindow) and self.draw.random() < 0.7:
            self.user.press(self.draw.choice(["Down", "Up", "Tab", "Right", "Return"]), wait=False)
        elif self.draw.random() < 0.5:
            self.draw.choice([self.button, self.typing])()
        else:
            for box in self.visible(QSpinBox):
                box.setValue(min(box.value(), 6))
            mains = [b for b in self.visible(QAbstractButton) if b.property("kind") == "main"]
            QTest.mouseClick(mains[0], LEFT) if mains else dialog.reject()

    def choose_file(self, dialog):
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.folder
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen:
            path = self.draw.choice(
                sorted(
                    p for p in self.folder.iterdir() if p.suffix in (".csv", ".dendrostep", ".zip")
                )
            )
        else:
            path = self.folder / (
                f"saved{self.draw.randrange(20)}"
                + self.draw.choice(dialog.nameFilters()).rpartition("*")[2][:-1]
            )
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def act(self):
        user, window = self.user, self.user.window
        before, table = window.session.document, window.documents.source
        if user.dialog:
            self.in_dialog(user.dialog)
        else:
            weights = {
                self.key: 45,
                self.typing: 6,
                self.menu: 9,
                self.button: 12,
                self.mouse: 18,
                self.answer: 8,
                self.other: 1.5,
                self.close: 0.3,
                self.trouble: 0.6,
                self.kill: 0.4,
            }
            self.draw.choices(list(weights), list(weights.values()))[0]()
        if user is not self.user:
            return
        # A students' page takes seconds, so an export is seldom waited for.
        user.settle(wait=self.draw.random() < (0.003 if window.exports.busy else 0.1))
        self.check_saves(before, window.session.document)
        if window.session.document is not before:
            self.check_it_reads_back()
        if window.isFullScreen() and self.draw.random() < 0.1:
            window.showNormal()
        if isinstance(popup := QApplication.activePopupWidget(), QMenu):
            popup.close()
        if not window.isVisible() or window.session.document.serial != before.serial:
            # A pasted table that is read again, in whatever way, is still in the window.
            now = window.documents.source if window.isVisible() else None
            read_again = table and now and now.content == table.content
            rest = replace(before, saved_revision=before.revision) if read_again else before
            kept = self.gave_up_work or self.is_on_disk(rest)
            assert kept, f"work was lost: {before}, {window.isVisible()=}, dialog {user.dialog}"
            self.gave_up_work = False
        if window.isVisible():
            self.check_nothing_is_stale()
        else:
            user.dispose()
            self.user = Driver()

    def check_saves(self, before, now):
        """Whatever is newly marked as saved is in a file."""
        if before.serial != now.serial:
            return
        if before.saved_revision != now.saved_revision == now.revision:
            assert self.is_on_disk(replace(now, answers={}, saved_revision=-1))
        for key, answers in now.answers.items():
            if (
                key in before.answers
                and before.answers[key].saved != answers.saved == answers.content
            ):
                assert self.is_on_disk(
                    Document(now.lesson).with_answers(replace(answers, saved=()))
                ), f"{answers.path}: {answers.exercise.entries}"

    def check_it_reads_back(self):
        """A kill tries one state in hundreds. This tries the copy of every small one."""
        window = self.user.window
        document = window.session.document
        if len(document.lesson.data) > 100 and self.draw.random() > 0.05:
            return
        answers = [window.answering.updated(each) for each in document.answers_to_recover]
        copy = encoded_recovery(Recovered(window.session.state, {}), answers)
        before, restored = (
            unsaved(document),
            unsaved(read_recovery(io.BytesIO(copy)).state.document),
        )
        assert restored == before, f"{before} came back as {restored}"

    def is_on_disk(self, document):
        """Read back from the files, whatever the window believes."""
        found = []
        for path in [*self.folder.glob("*.csv"), *self.folder.glob("*.dendrostep")]:
            with suppress(InputError):
                found.append(open_file(path).found)
        saved = [each for each in found if isinstance(each, Document)]
        entries = [answers.exercise.entries for each in saved for answers in each.answers.values()]
        for file in (each for each in found if isinstance(each, AnswersFile)):
            # On large data an exercise has only the first few items.
            for answers in document.unsaved_answers:
                with suppress(InputError):
                    rows = read_answers(file.sheet, answers.exercise.question.lesson.data.labels)
                    entries.append(tuple(entry for _row, entry in rows))
        values = document.lesson.data.values
        edited = document.revision != document.saved_revision
        return all(each.exercise.entries in entries for each in document.unsaved_answers) and (
            not edited or any(np.array_equal(each.lesson.data.values, values) for each in saved)
        )

    def check_nothing_is_stale(self):
        window = self.user.window
        session = window.session
        assert session.busy == window.workers[0].busy
        if not session.replays:
            assert session.busy or session.stop
            return
        lesson, replay = session.lesson, session.replay
        assert (replay.data, replay.metric, tuple(session.replays)) == (
            lesson.data,
            lesson.metric,
            session.state.methods,
        )
        if isinstance(window.shown, ReplayScreen):
            assert window.replay.tree.dendrogram.tree is replay.tree
            assert (
                window.replay.table.table.grid.rows.tolist()
                == grid(session.beat_state()).rows.tolist()
            )
        if is_quick(lesson.data) and self.draw.random() < 0.05:
            name = replay.method.name
            fresh = History(
                initial_distances(lesson.data, lesson.metric), METHODS[name], lesson.choices(name)
            )
            assert (fresh.linkage() == replay.history.linkage()).all()

    def run(self, actions):
        try:
            for _action in range(actions):
                self.act()
        finally:
            self.disk.trouble = None
            self.user.dispose()


def main(actions, seed=0):
    errors = []
    sys.excepthook = lambda *error: errors.append("".join(traceback.format_exception(*error)))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        os.chdir(folder)
        started, monkey = time.monotonic(), Monkey(seed, Path(folder))
        try:
            monkey.run(actions)
        except Exception:
            errors.append(traceback.format_exc())
    print(*{error[-300:]: error for error in errors}.values(), sep="\n")
    seconds = time.monotonic() - started
    print(f"{actions} actions, {monkey.kills} kills: {len(errors)} errors in {seconds:.0f} s")
    return bool(errors)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
