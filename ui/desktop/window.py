"""The window: it puts the parts together, and has them follow the session."""

from functools import cached_property
from importlib import import_module

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QMainWindow, QStackedLayout

from app.errors import InputError
from app.examples import EXAMPLES
from app.explain.comparing import comparison_narration
from app.explain.narration import dominance, narration
from app.explain.sentence import Sentence, Span, say
from app.jobs import Progress
from app.language import _
from app.lesson.lesson import Lesson
from app.practice import prompts
from app.scenes.trees import height_plot
from app.session import Mode, Session
from ui.common.controls import column, holder, row
from ui.common.notice import Busy, Notice
from ui.common.window_style import refresh_followers
from ui.common.worker import Worker
from ui.data.editor import Editor
from ui.desktop.appearance import Appearance
from ui.desktop.documents import Documents
from ui.desktop.menus import Menus
from ui.desktop.preferences import Preferences
from ui.desktop.ties import TieChooser
from ui.desktop.toolbar import Toolbar
from ui.desktop.transport import Transport
from ui.drawing.fonts import missing_font_advice
from ui.export.clipboard import Clipboard
from ui.export.menu import Exports
from ui.modes.arrangement import Arrangement
from ui.modes.compare import CompareMode
from ui.modes.practise import PractiseMode
from ui.modes.replay import ReplayMode
from ui.panels.cut import CutFields
from ui.panels.text import SentencePanel
from ui.practice.answer_bar import AnswerBar
from ui.practice.desk import Desk


class Window(QMainWindow):
    def __init__(self, lesson: Lesson, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.setMinimumSize(640, 480)
        self.resize(
            QSize(preferences.width, preferences.height).boundedTo(self.screen().availableSize())
        )
        self.appearance = Appearance(self, preferences)
        self.appearance.apply()
        self.workers = runs, files, definitions, exporting = [Worker(self) for _job in range(4)]
        self.session = session = Session(lesson, runs)
        self.editor, self.desk = Editor(self, session), Desk(self, session, files)
        self.documents = Documents(self, session, files, preferences, self.editor, self.desk)
        self.notice, self.busy = Notice(), Busy([runs, files, exporting], self.cancel)
        self._cancellable = files, exporting
        self.exports = Exports(self, session, exporting, self.notice)
        self.clipboard = Clipboard(session, self.notice)
        self.narration, self.ties = SentencePanel(25, 52), TieChooser(session)
        self.shared_cut = CutFields(with_height=False)
        self.transport = Transport(session, preferences)
        self.menus = Menus(self)
        self.toolbar = Toolbar(session, self.menus.data, self.set_mode)
        self.replay = ReplayMode(
            session, definitions, self.editor, self.menus.tree, self.menus.memberships
        )
        self._compose()

        self._seen: tuple[int, object] = (-1, None)
        self._may_close = False
        session.changed, session.refused = self.refresh, self._refused
        self.desk.guard_data, self.documents.say = self.documents.guard, self.notice.say
        self.shared_cut.chosen.connect(session.cut)
        self.appearance.language_changed = self._retranslate
        self.warming = Worker(self)
        self.setAcceptDrops(True)
        self.refresh()
        self.narration.setFocus()

    def warm_up(self) -> None:
        """Load what the start did without, so that its first use does not freeze the window."""

        def load(progress: Progress) -> None:
            for module in (
                "scipy.spatial.distance",
                "scipy.cluster.hierarchy",
                "chardet",
                "clevercsv",
            ):
                progress(0)
                import_module(module)

        if self.isVisible():
            self.warming.start(load, lambda _nothing: None, self.notice.say)

    def _compose(self) -> None:
        self._modes, self._bars = QStackedLayout(), QStackedLayout()
        self._modes.addWidget(self.replay)
        self._bars.addWidget(self.transport)
        self._foot = QFrame()
        self._foot.setProperty("kind", "bar")
        self._foot.setLayout(foot := row(self._bars))
        foot.setContentsMargins(12, 4, 12, 3)
        stage = column(
            row((self.narration, 1), self.ties, self.shared_cut, self.busy),
            (self._modes, 1),
            spacing=0,
        )
        stage.insertWidget(1, self.notice)
        stage.setContentsMargins(10, 0, 10, 8)
        self.setCentralWidget(holder(column(self.toolbar, (stage, 1), self._foot, spacing=0)))

    # The other modes are built when first wanted, which keeps the start quick.

    @cached_property
    def compare(self) -> CompareMode:
        self._modes.addWidget(mode := CompareMode(self.session))
        refresh_followers(mode)
        return mode

    @cached_property
    def practise(self) -> PractiseMode:
        self._modes.addWidget(mode := PractiseMode(self.desk))
        refresh_followers(mode)
        return mode

    @cached_property
    def answer_bar(self) -> AnswerBar:
        self._bars.addWidget(bar := AnswerBar(self.desk))
        return bar

    @property
    def mode(self) -> Arrangement:
        state = self.session.state
        if state.is_exercise:
            return self.practise
        return self.compare if state.mode == "compare" else self.replay

    def _sentence(self) -> Sentence:
        session = self.session
        state = session.state
        if self.editor.is_open and self.editor.hides_results:
            return say(_("Type the problem’s data, then press Done. The answers stay hidden."))
        if self.editor.is_open and not self.editor.has_data:
            return say(_("Type your data. The tree appears as soon as there are two items."))
        if state.is_exercise:
            return prompts.prompt(self.desk.exercise)
        if state.mode == "compare":
            return comparison_narration(
                [session.compared_moment(method) for method in state.methods]
            )
        sentence = narration(session.moment())
        if state.lesson.example and state.lesson.beat.stage == "data":
            sentence += (Span("\n" + _(EXAMPLES[state.lesson.example].watch_for), "quiet"),)
        return sentence

    def refresh(self) -> None:
        session = self.session
        state, practising = session.state, session.state.is_exercise
        self.editor.refresh()
        self._follow_news()
        unsaved = " •" * self.documents.has_unsaved_data
        self.setWindowTitle(f"{state.lesson.title or _('Untitled')}{unsaved} – Dendrostep")
        self.toolbar.refresh()
        self.ties.refresh()
        self.narration.show_sentence(self._sentence())
        self._modes.setCurrentWidget(self.mode)
        self.mode.refresh()
        bar = self.answer_bar if practising else self.transport
        self._bars.setCurrentWidget(bar)
        bar.refresh()
        self._show_chrome()
        cutting = state.mode == "compare" and state.lesson.beat.stage == "tree"
        self.shared_cut.setVisible(cutting)
        if cutting:
            self.shared_cut.show_plot(height_plot(session.compared_moment(state.methods[0])))
        if practising:
            self.transport.pause()
            self.answer_bar.field.setFocus()

    def _follow_news(self) -> None:
        """A notice lasts until the user moves on; new data gets a fresh view."""
        state, (loads, place) = self.session.state, self._seen
        self._seen = state.loads, (state.lesson.beat, state.methods, state.mode)
        if self._seen[1] != place or state.loads != loads:
            self.notice.hide()
        if state.loads != loads:
            self.transport.pause()
            mode: Arrangement
            for mode in self.findChildren(Arrangement):
                mode.start_afresh()
            if source := self.documents.source:
                self.notice.say(source.reading.description, _("Change…"), self.documents.read_again)
                if advice := dominance(self.session.replay):
                    self.notice.say(
                        f"{source.reading.description}\n{advice}",
                        _("Standardize (z-scores)"),
                        self._standardize,
                    )
            self._check_fonts()

    def _standardize(self) -> None:
        self.notice.hide()
        self.session.set_metric(standardize=True)

    def _check_fonts(self) -> None:
        if advice := missing_font_advice(self.session.state.lesson.data):
            self.notice.say(advice)

    def _retranslate(self) -> None:
        self.notice.hide()
        self.session.retranslate()
        self._check_fonts()

    def _refused(self, error: InputError) -> None:
        draft = self.editor.draft.data if self.editor.is_open else None
        if draft and draft.values is not self.session.state.lesson.data.values:
            self.editor.refuse(error)
        else:
            self.notice.say(error)

    def set_mode(self, mode: Mode) -> None:
        def switch() -> None:
            self.session.set_mode(mode)
            if not self.session.wanted.is_exercise:
                self.narration.setFocus()

        self.editor.finish(switch) if self.editor.is_open and mode != "replay" else switch()

    def open_neighbour(self, down: int, right: int) -> None:
        if self.session.state.mode == "replay":
            self.replay.open_neighbour(down, right)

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
        elif self.session.state.opened:
            self.session.view(opened=None)
        elif self.isFullScreen():
            self.appearance.switch_full_screen()
        elif isinstance(QApplication.focusWidget(), QLineEdit):
            self.narration.setFocus()

    def _show_chrome(self) -> None:
        bare = self.isFullScreen()
        self.menuBar().setVisible(not bare)
        self.toolbar.setVisible(not bare)
        self._foot.setVisible(not bare or self.session.state.is_exercise)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._show_chrome()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.apply()
        if self.windowState() == Qt.WindowState.WindowNoState:
            self.preferences.width, self.preferences.height = self.width(), self.height()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.documents.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        def close() -> None:
            self._may_close = True
            self.close()

        self.editor.commit()
        if not self._may_close and (
            self.documents.has_unsaved_data or self.desk.has_unsaved_answers
        ):
            event.ignore()
            self.documents.guard(close)
            return
        self.transport.pause()
        for worker in (*self.workers, self.warming):
            worker.stop()
        self.preferences.save()
