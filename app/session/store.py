"""Applies commands to the state, so that the outcome never depends on how long a run takes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from app.errors import InputError
from app.jobs import Immediate, Runner
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.lesson.results import Unclusterable
from app.session.document import Document
from app.session.runs import Replays, Run, Runs, Stop
from app.session.state import State

Command = Callable[[State], State]
"""A pure function, since it may be applied a second time."""


class _NotComputed(Exception):
    pass


def _raise(error: InputError) -> None:
    raise error


def _run_of(state: State) -> Run:
    return Run(state.lesson, state.methods)


class Store:
    """Every command takes effect at once, unless it asks for results that are not there yet.

    That one waits, and later ones go ahead without it. When its results come, it and all those
    are applied again in order, just as if the run had taken no time.
    """

    def __init__(
        self,
        lesson: Lesson,
        runner: Runner | None = None,
        detail_runner: Runner | None = None,
        marking: Runner | None = None,
    ) -> None:
        self.marking = marking or Immediate()
        """Marks an answer, and then puts it in the document."""
        self.changed: Callable[[], None] = lambda: None
        self.refused: Callable[[InputError], None] = _raise
        self.runs = Runs(runner or Immediate(), detail_runner or Immediate(), self._resume)
        self._state = self._before_waiting = State(Document(lesson))
        self.replays: Replays = {}
        """For the state's methods. Empty until they are computed."""
        self._waiting: list[Command] = []
        self._on_settling: list[Callable[[State], None]] = []
        self._follow()

    @property
    def state(self) -> State:
        """Never one from before an answer that is still being marked."""
        self.marking.wait()
        return self._state

    @property
    def replay(self) -> Replay:
        return self.replays[self.state.methods[0]]

    @property
    def busy(self) -> bool:
        return self.runs.running is not None

    @property
    def stop(self) -> Stop | None:
        """Why there are no results, if none are coming."""
        return None if self.replays or self.busy else self.runs.stop(_run_of(self.state))

    def replays_for(self, state: State) -> Replays:
        """For use inside a command, which waits if they are not there."""
        if (replays := self.runs.replays(_run_of(state))) is None:
            raise _NotComputed
        return replays

    def do(self, *commands: Command) -> None:
        """If any raises InputError, none takes effect."""
        before = self.state, self._before_waiting, list(self._waiting)
        try:
            self._apply(commands)
        except InputError as error:
            self._state, self._before_waiting, self._waiting = before
            self.refused(error)
            return
        if _run_of(self.state) != _run_of(before[0]):
            self.runs.forget_stops()
        self._follow()

    def start_afresh(self, state: State) -> None:
        """Replace the document, and drop the commands that waited on the old one."""
        self._settled()
        serial = self.state.document.serial + 1
        self._waiting = []
        self.do(lambda _old: State(replace(state.document, serial=serial), state.view))

    def _apply(self, commands: Sequence[Command]) -> None:
        for command in commands:
            state, waits = self.state, bool(self._waiting)
            try:
                self._state = _consistent(command(state))
            except _NotComputed:
                stop = self.runs.stop(_run_of(state))
                waits = waits or not (stop and isinstance(stop.error, Unclusterable))
            if waits:
                self._before_waiting = self._before_waiting if self._waiting else state
                self._waiting.append(command)

    def _resume(self) -> None:
        self.marking.wait()
        if commands := self._waiting:
            self._state, self._waiting = self._before_waiting, []
            self._apply(commands)
        self._follow()

    def _follow(self) -> None:
        awaited = [_run_of(self._before_waiting)] if self._waiting else []
        self.runs.want(*awaited, _run_of(self.state))
        self.replays = {} if self.busy else self.runs.replays(_run_of(self.state)) or {}
        self._settle_unless_waiting()
        self.changed()

    def when_settled(self, then: Callable[[State], None]) -> None:
        """Once no command is waiting for a run that is under way."""
        self._on_settling.append(then)
        self._settle_unless_waiting()

    def _settle_unless_waiting(self) -> None:
        if not (self._waiting and self.busy):
            self._settled()

    def _settled(self) -> None:
        while self._on_settling:
            self._on_settling.pop(0)(self.state)

    def cancel(self) -> None:
        self.runs.cancel(_run_of(self.state))
        self._follow()

    def compute_again(self) -> None:
        self.runs.forget_stops()
        self._resume()


def _consistent(state: State) -> State:
    if not state.view.is_exercise:
        return state
    return replace(state, document=state.document.asked_again(state.view.mode == "homework"))
