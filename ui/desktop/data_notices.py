"""What the notice says about the data, and when any notice goes away."""

from dataclasses import replace

from app.explain.narration import counting_note, dominance
from app.language import _
from app.session.session import Session
from ui.common.notice import Notice
from ui.desktop.documents import Documents
from ui.drawing.fonts import missing_font_advice


class DataNotices:
    def __init__(self, session: Session, documents: Documents, notice: Notice) -> None:
        self._session, self._documents, self._notice = session, documents, notice
        self._document, self._introduced = session.document, -1
        self._place: object = None
        self._measured: object = None

    def follow(self) -> None:
        """A notice lasts until the user moves on, and each piece of advice is given once."""
        session, serial, lesson = self._session, self._session.document.serial, self._session.lesson
        place = serial, lesson.beat, lesson.topic, session.state.methods, session.view.mode
        if moved_on := place != self._place:
            self._place = place
            self._notice.hide()
        if session.document is not self._document:
            self._document = session.document
            self._notice.outdate()
        if moved_on and session.view.mode == "homework" and session.document.set_aside(True):
            text = _("Your earlier homework is kept whole, and comes back with its items.")
            self._notice.say(text)
        if session.replays and serial != self._introduced:
            self._introduced = serial
            self._introduce_data()
        if session.replays and self._measured != (serial, lesson.metric):
            self._measured = serial, lesson.metric
            narrated = session.view.mode == "replay" and lesson.beat.stage in ("distances", "tree")
            if not narrated and (advice := counting_note(session.replay)):
                self._notice.say(advice)

    def _introduce_data(self) -> None:
        if source := self._documents.source:
            description = "" if self._documents.previewed else source.reading.description
            if advice := dominance(self._session.replay):
                text, action = f"{description}\n{advice}".strip(), _("Standardize (z-scores)")
                self._notice.say(text, action, self._standardize)
            elif description:
                self._notice.say(description, _("Change…"), self._documents.read_again)
        self.check_fonts()

    def _standardize(self) -> None:
        self._notice.hide()
        self._session.set_metric(replace(self._session.lesson.metric, standardize=True))

    def check_fonts(self) -> None:
        if advice := missing_font_advice(self._session.lesson.data):
            self._notice.say(advice)
