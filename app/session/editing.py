"""The commands of the data editor. The lesson follows every edit."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from algorithm.dataset import Dataset, Kind
from app.draft import Draft, Edits
from app.lesson.beats import Beat
from app.lesson.lesson import Lesson
from app.session.document import Document
from app.session.session import Session
from app.session.state import State, View


def _edited(state: State, data: Dataset) -> State:
    """The place is kept, as far as the number of items allows."""
    old, view = state.lesson, replace(state.view, held=False)
    renamed = np.array_equal(data.values, old.data.values)
    if renamed:
        # Results are found by the identity of the values.
        data = replace(data, values=old.data.values)
    lesson = replace(old, data=data, example="", ties=old.ties if renamed else ())
    if len(data) != len(old.data):
        lesson, view = replace(lesson, cut=None), view.cleared()
    if len(data.columns) != len(old.data.columns):
        lesson = replace(lesson, axes=None)
    document = replace(state.document, code="", revision=state.document.revision + 1)
    return State(document).having(lesson.fitted(), view)


class Editing:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._edits = Edits(Draft.blank("points"))

    @property
    def edits(self) -> Edits:
        """The undo history, which begins again with a draft that came from elsewhere."""
        draft = self._session.document.draft
        if draft and draft is not self._edits.draft:
            self._edits = Edits(draft)
        return self._edits

    def open(self, kind: Kind | None = None) -> None:
        """On the present data or, given a kind, on a blank table."""
        draft = Draft.blank(kind) if kind else Draft(self._session.lesson.data)

        def command(state: State) -> State:
            lesson, old = state.lesson, state.view
            if lesson.beat.stage == "data":
                lesson = replace(lesson, beat=Beat("distances"))
            came_from = old.returns_to if state.document.draft else None
            view = replace(
                old, mode="replay", returns_to=old.mode if old.is_exercise else came_from
            )
            document = replace(state.document, draft=draft, draft_is_new=kind is not None)
            return State(document).having(lesson, view.cleared())

        self._session.do(command)

    def close(self) -> None:
        def command(state: State) -> State:
            view = replace(state.view, mode=state.view.returns_to or "replay", returns_to=None)
            return State(replace(state.document, draft=None), view.cleared())

        if self._session.document.draft:
            self._session.do(command)

    def change(self, edit: Callable[[Draft], Draft], continues: bool = False) -> None:
        """With `continues`, it is undone together with the edit before. May raise InputError."""
        if self._session.document.draft:
            self.edits.push(edit(self.edits.draft), continues)
            self._follow()

    def move_in_history(self, by: int) -> None:
        if self._session.document.draft and self.edits.can_move(by):
            self.edits.move(by)
            self._follow()

    def _follow(self) -> None:
        session, draft = self._session, self._edits.draft
        data = draft.data

        def command(state: State) -> State:
            state = replace(state, document=replace(state.document, draft=draft))
            return _edited(state, data) if data else state

        if data and session.document.draft_is_new:
            lesson = Lesson(data, method=session.lesson.method, beat=Beat("distances"))
            view = View(returns_to=session.view.returns_to)
            session.start_afresh(State(Document(lesson, revision=1, draft=draft), view))
        else:
            session.do(command)
