"""The commands of the data editor. The lesson follows every edit."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from algorithm.dataset import Dataset, Kind
from algorithm.measurements import Metric
from app.draft import Draft, Edits
from app.errors import InputError
from app.examples import example
from app.jobs import Immediate, Runner
from app.language import _
from app.lesson.beats import Beat
from app.lesson.lesson import Cut, Lesson, TieChoice
from app.session.document import Document
from app.session.session import Session
from app.session.state import State, View

Edit = Callable[[Draft], Draft]

# An edit copies the table, and a larger one would take more than a frame.
_MOST_AT_ONCE = 1_000_000


class _Choices(NamedTuple):
    """What an edit may take from a lesson, with the metric under which the ties arose."""

    ties: tuple[TieChoice, ...]
    axes: tuple[int, ...] | None
    cut: Cut | None
    metric: Metric


def _edited(state: State, data: Dataset, revision: int, earlier: _Choices | None) -> State:
    """The place and the cut are kept, as far as the number of items allows.

    `earlier` are the choices from when the lesson last had this data.
    """
    old, view = state.lesson, replace(state.view, held=False)
    lesson = replace(old, data=data, example="")
    earlier = earlier or _Choices((), None, None, old.metric)
    if data.values is not old.data.values:
        lesson = replace(lesson, ties=earlier.ties if earlier.metric == old.metric else ())
    if state.document.code:
        lesson = replace(lesson, title=_("{title} (edited)").format(title=old.title))
    if len(data) != len(old.data):
        lesson, view = replace(lesson, cut=earlier.cut or old.cut), view.cleared()
    if len(data.columns) != len(old.data.columns):
        lesson = replace(lesson, axes=earlier.axes)
    document = replace(state.document, code="", revision=revision)
    return State(document).having(lesson.fitted(), view)


class Editing:
    """A large table is edited on a thread, and whatever follows an edit waits its turn."""

    def __init__(self, session: Session, runner: Runner | None = None) -> None:
        self._session, self._runner = session, runner or Immediate()
        self._edits = Edits(Draft.blank("points"))
        self._queue: deque[Callable[[], object]] = deque()
        self._drag: object = None
        self._renamed: WeakKeyDictionary[Draft, Dataset] = WeakKeyDictionary()
        """The data of drafts that changed no value, with the earlier array, which finds results."""
        self._revisions: WeakKeyDictionary[Draft, int] = WeakKeyDictionary()
        """So that undoing returns to the revision that was saved."""
        self._choices: dict[tuple[int, int], _Choices] = {}
        """By serial and revision, so that undoing brings them back."""
        self._left_at: tuple[int, int] | None = None
        """The document's serial and revision after the last edit, from which Undo may go on."""
        self._newest = 0
        self._saved: Document | None = None
        """As it was before the first edit that is not saved."""

    @property
    def edits(self) -> Edits:
        """The undo history, which begins again with a draft that came from elsewhere."""
        draft = self._session.document.draft
        if draft and draft is not self._edits.draft:
            self._edits = Edits(draft)
            self._revisions[draft] = self._session.document.revision
        return self._edits

    @property
    def busy(self) -> bool:
        return self._runner.busy or bool(self._queue)

    def in_turn(self, *actions: Callable[[], object]) -> None:
        """At once, or as soon as the edits so far are in the document."""
        self._queue += actions
        while self._queue and not self._runner.busy:
            self._queue.popleft()()

    def open(self, kind: Kind | None = None) -> None:
        """On the present data or, given a kind, on a blank table in place of unsaved work."""
        if kind:
            self._discard()
        draft = Draft.blank(kind) if kind else self._resumed()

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

    def _resumed(self) -> Draft:
        """The present data, from which Undo leads back through its earlier edits."""
        document, edits = self._session.document, self._edits
        draft = Draft(document.lesson.data, is_full=True)
        if self._left_at != (document.serial, document.revision) or not edits.can_move(-1):
            return draft
        if edits.draft.gap or edits.draft.folded:
            edits.push(draft)
            self._revisions[draft] = document.revision
        return edits.draft

    def _discard(self) -> None:
        """Back to the data as it was saved or, if it never was, to the first example."""
        session, saved = self._session, self._saved
        document = session.document
        if document.revision == document.saved_revision:
            kept = {key: each for key, each in document.answers.items() if not each.is_unsaved}
            session.change_document(lambda old: replace(old, answers=kept))
        elif saved and saved.serial == document.serial:
            session.change_document(lambda old: replace(old, answers={}))
            earlier = self._choices.get((saved.serial, saved.revision))
            session.do(lambda state: _edited(state, saved.lesson.data, saved.revision, earlier))
        else:
            lesson = replace(example("students"), method=document.lesson.method)
            session.load(Document(lesson), session.view.returns_to)

    def close(self) -> None:
        def command(state: State) -> State:
            view = replace(state.view, mode=state.view.returns_to or "replay", returns_to=None)
            return State(replace(state.document, draft=None), view.cleared())

        if self._session.document.draft:
            self._session.do(command)

    def change(self, edit: Edit, continues: bool = False, slow: bool = False) -> None:
        """With `continues`, it is undone together with the edit before.

        A bad edit raises InputError or, if it went to the thread, is refused through the session.
        """
        draft = self._session.document.draft
        if draft and (slow or self.busy or draft.table.values.size > _MOST_AT_ONCE):
            # Of a drag, only the latest place need wait.
            if continues and self._queue and self._queue[-1] is self._drag:
                self._queue.pop()
            step = partial(self._start, edit, continues)
            self._drag = step if continues else None
            self.in_turn(step)
        elif draft:
            self._take(self._applied(edit, draft, self._session.lesson.data), continues)

    def _start(self, edit: Edit, continues: bool) -> None:
        def ended(outcome: Draft | InputError) -> None:
            if isinstance(outcome, InputError):
                self._session.refused(outcome)
            elif self._session.document.draft is draft:
                self._take(outcome, continues)
            self.in_turn()

        old = self._session.lesson.data
        if draft := self._session.document.draft:
            self._runner.start(lambda _progress: self._applied(edit, draft, old), ended, ended)

    def _applied(self, edit: Edit, draft: Draft, old: Dataset) -> Draft:
        """With all that takes a look at every cell done."""
        draft = edit(draft)
        if (data := draft.data) and np.array_equal(data.values, old.values):
            self._renamed[draft] = replace(data, values=old.values)
        return draft

    def _take(self, draft: Draft, continues: bool) -> None:
        if draft is not self.edits.draft:
            self.edits.push(draft, continues)
            self._follow()

    def move_in_history(self, by: int) -> None:
        def move() -> None:
            if self._session.document.draft and self.edits.can_move(by):
                self.edits.move(by)
                self._follow()

        self.in_turn(move)

    def _follow(self) -> None:
        session, draft = self._session, self._edits.draft
        data = self._renamed.get(draft, draft.data)
        document = session.document
        if document.revision == document.saved_revision:
            self._saved = document
        self._newest = max(self._newest, document.revision) + 1
        revision = self._revisions.setdefault(draft, self._newest)
        old = document.lesson
        left = _Choices(old.ties, old.axes, old.cut, old.metric)
        self._choices[document.serial, document.revision] = left
        earlier = self._choices.get((document.serial, revision))

        def command(state: State) -> State:
            state = replace(state, document=replace(state.document, draft=draft))
            return _edited(state, data, revision, earlier) if data else state

        if data and document.draft_is_new:
            lesson = Lesson(data, method=session.lesson.method, beat=Beat("distances"))
            view = View(returns_to=session.view.returns_to)
            session.start_afresh(State(Document(lesson, revision=revision, draft=draft), view))
        else:
            session.do(command)
        now = session.document
        self._left_at = None if now.draft_is_new else (now.serial, now.revision)
