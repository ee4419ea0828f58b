"""The window's parts, put together and following the session's screen."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QMainWindow,
    QMenu,
    QStackedLayout,
    QWidget,
)

from algorithm.dataset import Kind
from app.files.disk import readable
from app.language import _
from app.lesson.lesson import Lesson
from app.lesson.terms import method_title
from app.scenes.trees import height_plot
from app.session.commentary import Commentary
from app.session.saving import Saving
from app.session.screen import (
    CompareScreen,
    EmptyScreen,
    ExerciseScreen,
    InterpretScreen,
    ReplayScreen,
    Screen,
    screen,
)
from app.session.session import Session
from app.session.state import Mode
from ui.common.controls import column, holder, label, row
from ui.common.events import claim_keys
from ui.common.notice import Busy, Notice
from ui.common.saves import Saves
from ui.common.speech import Curtain, announce
from ui.common.window_style import added
from ui.common.worker import Worker
from ui.data.editor import Editor
from ui.desktop.appearance import Appearance
from ui.desktop.data_notices import DataNotices
from ui.desktop.documents import Documents
from ui.desktop.keyboards import is_character
from ui.desktop.preferences import Preferences
from ui.desktop.recovery import Recovery
from ui.desktop.ties import TieChooser
from ui.desktop.toolbar import Toolbar
from ui.desktop.transport import Transport
from ui.export.clipboard import Clipboard
from ui.export.menu import Exports
from ui.modes.arrangement import Arrangement
from ui.modes.replay import ReplayMode
from ui.panels.card import Card
from ui.panels.cut import CutFields
from ui.panels.text import FormulaPanel, SentencePanel

if TYPE_CHECKING:
    from app.session.answering import Answering
    from ui.modes.compare import CompareMode
    from ui.modes.interpret import InterpretMode, TopicBar
    from ui.modes.practise import PractiseMode
    from ui.practice.actions import ExerciseActions
    from ui.practice.answer_bar import AnswerBar

# What a window manager may add around a window, which it tells only once that is shown.
_FRAME = QSize(8, 44)


class Workspace(QMainWindow):
    def __init__(self, lesson: Lesson, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.setMinimumSize(640, 480)
        room = self.screen().availableSize() - _FRAME
        self.resize(QSize(preferences.width, preferences.height).boundedTo(room))
        self.appearance = Appearance(self, preferences)
        self.appearance.apply()
        self.workers = runs, reading, details, exporting, copying, writing, marking, editing = [
            Worker(self) for _job in range(8)
        ]
        self.session = session = Session(lesson, runs, details, marking)
        session.asking = preferences.ask_first
        self.saving = Saving(session, writing)
        parts = self, session, lambda: self.answering, self.saving
        self.saves = saves = Saves(*parts)
        self.documents = Documents(*parts, saves, reading, preferences)
        self.recovery = Recovery(*parts, saves)
        self.editor, self.notice = Editor(self, session, editing), Notice()
        self.busy = Busy([each for each in self.workers if each is not details], self.cancel)
        self.reading = reading
        self._cancellable = reading, exporting, copying
        self.shown: Screen = EmptyScreen()
        self.exports = Exports(self, session, lambda: self.shown, exporting, self.notice)
        self.clipboard = Clipboard(lambda: self.shown, copying, self.notice)
        self.narration, self.ties = SentencePanel(25, 52), TieChooser(session)
        self.method_name = label(kind="method")
        self.shared_cut = CutFields(with_height=False)
        self.transport = Transport(session, preferences)
        self.toolbar = Toolbar(session, self.set_mode)
        self.replay = ReplayMode(session, self.editor, self._fill_members_menu)
        self._compose()
        self._commentary = Commentary()
        self._data_notices = DataNotices(session, self.documents, self.notice)
        self._drawn_for: tuple[object, ...] = ()
        self._blink = QTimer(self, singleShot=True)
        self._blink.timeout.connect(self._end_blink)
        self._serial = -1
        session.changed, session.refused = self.refresh, self.notice.warn
        self.saves.after_typing, self.saves.saved = self.editor.commit, self._saved
        self.shared_cut.chosen.connect(session.cut)
        self.appearance.language_changed = self._retranslate
        claim_keys(self, self._takes_typing)
        self.refresh()
        self._modes.currentChanged.connect(self._rest_focus)
        self._rest_focus()

    def _compose(self) -> None:
        self._modes, self._bars = QStackedLayout(), QStackedLayout()
        self._curtain = Curtain(self)
        self._curtain.cover(self.notice, self.ties, self.shared_cut, self.transport)
        self._modes.currentChanged.connect(self._cover_panels)
        self._modes.addWidget(self.replay)
        self._bars.addWidget(self.transport)
        self._foot = QFrame()
        self._foot.setProperty("kind", "bar")
        self._foot.setLayout(foot := row(self._bars))
        foot.setContentsMargins(12, 4, 12, 3)
        remarks = (self.notice, 3), self.ties, self.shared_cut, self.busy, self.method_name
        stage = column(row((self.narration, 2), *remarks), (self._modes, 1), spacing=0)
        stage.setContentsMargins(10, 0, 10, 8)
        self.setCentralWidget(holder(column(self.toolbar, (stage, 1), self._foot, spacing=0)))

    def _cover_panels(self) -> None:
        for kind in (Card, FormulaPanel, SentencePanel):
            self._curtain.cover(*self.mode.findChildren(kind))

    # The other modes are built when first wanted, which keeps the start quick.

    @cached_property
    def compare(self) -> "CompareMode":
        from ui.modes.compare import CompareMode

        return added(self._modes, CompareMode(self.session))

    @cached_property
    def interpret(self) -> "InterpretMode":
        from ui.modes.interpret import InterpretMode

        return added(self._modes, InterpretMode(self.session))

    @cached_property
    def topic_bar(self) -> "TopicBar":
        from ui.modes.interpret import TopicBar

        return added(self._bars, TopicBar(self.session))

    @cached_property
    def answering(self) -> "Answering":
        from app.session.answering import Answering

        return Answering(self.session)

    @cached_property
    def exercise_actions(self) -> "ExerciseActions":
        from ui.practice.actions import ExerciseActions

        open_answers = self.documents.open_answers
        return ExerciseActions(self, self.answering, self.saves, self.reading, open_answers)

    @cached_property
    def practise(self) -> "PractiseMode":
        from ui.modes.practise import PractiseMode

        return added(self._modes, PractiseMode(self.exercise_actions))

    @cached_property
    def answer_bar(self) -> "AnswerBar":
        from ui.practice.answer_bar import AnswerBar

        return added(self._bars, AnswerBar(self.exercise_actions))

    @property
    def mode(self) -> Arrangement:
        """The arrangement in view."""
        return cast(Arrangement, self._modes.currentWidget())

    @property
    def is_answering(self) -> bool:
        return isinstance(self.shown, ExerciseScreen)

    def refresh(self) -> None:
        # First, since the editor may take the focus from a field, which then changes the session.
        self.editor.refresh()
        session = self.session
        document, view = session.document, session.view
        self.shown = shown = screen(session, self.answering if view.is_exercise else None)
        self.recovery.follow()
        self._follow_data()
        self._data_notices.follow()
        self.setWindowTitle(f"{self._name()}{' •' * document.has_unsaved_work} – Dendrostep")
        self.toolbar.refresh()
        self.ties.show_screen(shown)
        if not self._is_passing(shown):
            self._show(shown)
        elif view.is_exercise:
            return
        steps = self.topic_bar if view.mode == "interpret" else self.transport
        bar = self.answer_bar if self.is_answering else steps
        self._bars.setCurrentWidget(bar)
        bar.refresh()
        self.transport.setEnabled(not view.is_exercise)
        self._show_chrome()
        if bar is not self.transport or view.is_exercise:
            self.transport.pause()
        if self.is_answering:
            self.answer_bar.field.setFocus()
        # Qt moves nested widgets a level at a time, and would paint after each.
        for _level in range(3):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _name(self) -> str:
        """The lesson's title and, unless that says it, the file that Save writes over."""
        document = self.session.document
        title = document.lesson.title or _("Untitled")
        path = self.answering.answers.path if self.saves.saves_answers else document.path
        return f"{title} ({readable(path.name)})" if path and path.stem != title else title

    def _is_passing(self, shown: Screen) -> bool:
        """So that nothing flickers, the last pictures stay while the same data is clustered anew,
        and for a blink while other data is, or while answers are marked anew.
        """
        waiting = isinstance(shown, EmptyScreen) and shown.remedy == "wait"
        serial, *layout = self._drawing_for()
        if not waiting or layout != list(self._drawn_for[1:]):
            return False
        exercise, same = self.session.view.is_exercise, serial == self._drawn_for[0]
        if exercise and not (same and self.session.replays):
            return False
        if (exercise or not same) and not self._blink.isActive():
            self._blink.start(400 if exercise else 150)
        return True

    def _end_blink(self) -> None:
        self._drawn_for = ()
        self.refresh()

    def _drawing_for(self) -> tuple[object, ...]:
        return self.session.document.serial, self.session.view.mode, self.editor.is_open

    def _show(self, shown: Screen) -> None:
        self._drawn_for = self._drawing_for()
        self._blink.stop()
        self.narration.show_sentence(shown.sentence)
        announce(self.narration, self._commentary.news(shown))
        match shown:
            case ExerciseScreen():
                self._modes.setCurrentWidget(self.practise)
                self.practise.show_panels(shown.columns[0])
            case CompareScreen():
                self._modes.setCurrentWidget(self.compare)
                self.compare.show_panels(shown.columns)
                self.shared_cut.show_plot(shown.columns[0].heights.scene)
            case InterpretScreen():
                self._modes.setCurrentWidget(self.interpret)
                self.interpret.show_panels(shown.columns[0])
                self.shared_cut.show_plot(height_plot(shown.columns[0].state.finished))
            case ReplayScreen():
                self._modes.setCurrentWidget(self.replay)
                self.replay.show_panels(shown.columns[0])
            case EmptyScreen():
                self._modes.setCurrentWidget(self.replay)
                self.replay.show_nothing(shown)
        finished = self.session.lesson.beat.stage == "tree"
        compared = finished and isinstance(shown, CompareScreen)
        self.shared_cut.setVisible(compared or isinstance(shown, InterpretScreen))

    def _follow_data(self) -> None:
        """New data gets a fresh view."""
        if (serial := self.session.document.serial) != self._serial:
            self._serial = serial
            self.transport.pause()
            for index in range(self._modes.count()):
                cast(Arrangement, self._modes.widget(index)).start_afresh()

    def _saved(self, path: Path) -> None:
        self.preferences.remember(path)
        self.notice.say(_("Saved: {path}").format(path=readable(path)))

    def _fill_members_menu(self, menu: QMenu) -> None:
        self.clipboard.add_memberships(menu)
        self.exports.add_memberships(menu)

    def _retranslate(self) -> None:
        self.notice.hide()
        self.session.retranslate()
        self._data_notices.check_fonts()

    def edit_data(self) -> None:
        self.editor.finish() if self.editor.is_open else self.editor.open()

    def type_data(self, kind: Kind) -> None:
        self.saves.guard(partial(self.editor.open, kind))

    def set_mode(self, mode: Mode) -> None:
        def switch() -> None:
            self.session.set_mode(mode)
            self._rest_focus()

        self.editor.finish(switch) if self.editor.is_open and mode != "replay" else switch()

    def _keys_home(self) -> QWidget:
        """Where typing is expected or, if it is not, where every key is a shortcut."""
        if self.is_answering:
            return self.answer_bar.field
        table = self.editor.table
        return table.typed_into if table.isVisible() else self.narration

    def _rest_focus(self) -> None:
        self._keys_home().setFocus()

    def _takes_typing(self, event: QKeyEvent) -> bool | None:
        """After a click elsewhere, a digit must not change the method in place of being typed."""
        if not is_character(event) or self._keys_home() is self.narration:
            return None
        self._rest_focus()
        return True

    def focusNextPrevChild(self, next: bool) -> bool:
        """Qt also calls this for a focused control that goes away, and might choose a field."""
        focused = self.focusWidget()
        if focused is None or (focused.isVisible() and focused.isEnabled()):
            return super().focusNextPrevChild(next)
        self._rest_focus()
        return True

    def open_neighbour(self, down: int, right: int) -> None:
        if isinstance(self.shown, ReplayScreen):
            self.replay.open_neighbour(down, right)
        elif isinstance(self.shown, InterpretScreen) and self.shown.columns[0].is_complete:
            self.session.open_number(*self.shown.columns[0].page.neighbour(down, right))

    def enlarge(self, number: int) -> None:
        for card in self.mode.cards[number : number + 1]:
            self.mode.enlarge(card)
            card.body.setFocus()

    def cancel(self) -> None:
        for worker in self._cancellable:
            worker.cancel()
        self.session.cancel()

    def escape(self) -> None:
        """Undoes the most recent kind of thing."""
        if self.busy.isVisible() or self.session.busy:
            self.cancel()
        elif self.notice.isVisible():
            self.notice.hide()
        elif self.mode.enlarged:
            self.mode.enlarge(None)
        elif self.session.view.opened:
            self.session.close_cell()
        elif self.isFullScreen():
            self.appearance.switch_full_screen()

    def _show_chrome(self) -> None:
        bare = self.isFullScreen()
        self.menuBar().setVisible(not bare)
        self.toolbar.setVisible(not bare)
        # Without the toolbar, nothing else says from afar which method this is.
        self.method_name.setText(method_title(self.session.lesson.method))
        self.method_name.setVisible(bare and self.session.view.mode != "compare")
        self._foot.setVisible(not bare or self.session.view.is_exercise)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self.notice.outdate()
            self._show_chrome()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.apply()
        if self.windowState() == Qt.WindowState.WindowNoState:
            self.preferences.width, self.preferences.height = self.width(), self.height()
