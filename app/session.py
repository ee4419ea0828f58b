"""The one state of the window, and the commands that change it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from algorithm.dataset import Dataset
from algorithm.leaf_order import MOST_FOR_OPTIMAL
from app.errors import InputError
from app.examples import in_current_language
from app.jobs import Immediate, Progress, Runner
from app.lesson.beats import Beat, Beats
from app.lesson.explanation import Explanation
from app.lesson.lesson import Cut, Lesson
from app.lesson.moment import Moment, Opened
from app.lesson.plots import projection
from app.lesson.replay import Replay
from app.lesson.results import Results, compute

Mode = Literal["replay", "compare", "practise"]

# Up to this many values a run takes a few frames, and a thread would only delay it.
_QUICK_ITEMS, _QUICK_VALUES = 300, 3_000


@dataclass(frozen=True)
class State:
    lesson: Lesson
    mode: Mode = "replay"
    explanation: Explanation = "formula"
    opened: Opened | None = None
    pointed: int | None = None
    held: bool = False
    path: Path | None = None
    """The lesson file, if there is one."""
    edited: bool = False
    """The data exists nowhere else."""
    loads: int = 0
    """Changes whenever other data is loaded, but not when the data is edited."""

    @property
    def methods(self) -> tuple[str, ...]:
        return self.lesson.compared if self.mode == "compare" else (self.lesson.method,)


def _raise(error: InputError) -> None:
    raise error


class Session:
    """`state` and `replays` always belong together: a change shows only once it is computed.

    Until then it is pending, later commands add to it, and failing or cancelling it loses nothing.
    """

    def __init__(self, lesson: Lesson, runner: Runner | None = None) -> None:
        self.changed: Callable[[], None] = lambda: None
        self.refused: Callable[[InputError], None] = _raise
        self._runner = runner or Immediate()
        self._pending: State | None = None
        self.state = State(lesson)
        self.results = compute(lesson, self.state.methods)
        self.replays = _replays(self.state, self.results, {})

    @property
    def replay(self) -> Replay:
        return self.replays[self.state.methods[0]]

    @property
    def wanted(self) -> State:
        return self._pending or self.state

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def moment(self, method: str | None = None) -> Moment:
        state = self.state
        if method:
            return Moment(self.replays[method], state.lesson)
        return Moment(self.replay, state.lesson, state.opened, state.pointed, state.held)

    def _show(self, state: State, results: Results, replays: dict[str, Replay]) -> None:
        self._pending = None
        self.state, self.results = state, results
        self.replays = _replays(state, results, replays)
        self.changed()

    def _go(self, state: State) -> None:
        pending, results, data = self._pending, self.results, state.lesson.data
        if pending and _needs(pending) == _needs(state):
            self._pending = state
            return
        try:
            for method in state.methods:
                state.lesson.check_method(method)
        except InputError as error:
            return self.refused(error)
        self._runner.cancel()
        if results.cover(state.lesson, state.methods):
            return self._show(state, results, self.replays)

        def job(progress: Progress) -> tuple[Results, dict[str, Replay]]:
            computed = compute(state.lesson, state.methods, results, progress)
            replays = _replays(state, computed, {})
            for replay in replays.values():
                # Whatever is slow to prepare is prepared here, off the window's thread.
                _ = replay.layout, replay.colours, projection(replay, state.lesson.axes)
            return computed, replays

        self._pending = state
        quick = len(data) <= _QUICK_ITEMS and (
            data.kind == "distances" or data.values.size <= _QUICK_VALUES
        )
        runner = Immediate() if quick else self._runner
        runner.start(job, lambda done: self._show(self.wanted, *done), self._fail)

    def _fail(self, error: InputError) -> None:
        self.cancel()
        self.refused(error)

    def cancel(self) -> None:
        self._runner.cancel()
        self._pending = None
        self.changed()

    def view(self, **changes: Any) -> None:
        """Change fields of the state."""
        self._go(replace(self.wanted, **changes))

    def adjust(self, **changes: Any) -> None:
        """Change fields of the lesson."""
        self.view(lesson=replace(self.wanted.lesson, **changes), pointed=None)

    def load(self, lesson: Lesson, path: Path | None = None, edited: bool = False) -> None:
        """Start afresh on other data."""
        old = self.wanted
        lesson = replace(lesson, compared=_comparable(lesson))
        self._go(State(lesson, old.mode, path=path, edited=edited, loads=old.loads + 1))

    def edit(self, data: Dataset) -> None:
        """Follow an edit, keeping the place as far as the number of items allows."""
        old = self.wanted.lesson
        lesson = replace(old, data=data, example="", ties=())
        if len(data) != len(old.data):
            beats = Beats(len(data))
            beat = Beat("join", min(old.beat.merge, beats.merges - 1)) if old.beat.in_merge else old.beat
            lesson = replace(lesson, cut=None, beat=beats.last if beat.stage == "tree" else beat)
        if len(data) > MOST_FOR_OPTIMAL and lesson.order == "optimal":
            lesson = replace(lesson, order="default")
        if len(data.columns) != len(old.data.columns):
            lesson = replace(lesson, axes=None)
        opened = self.wanted.opened if len(data) == len(old.data) else None
        self.view(lesson=lesson, edited=True, opened=opened, pointed=None, held=False)

    def saved(self, path: Path) -> None:
        self.state = replace(self.state, path=path, edited=False)
        self.changed()

    def retranslate(self) -> None:
        self.view(lesson=in_current_language(self.wanted.lesson))

    def set_mode(self, mode: Mode) -> None:
        lesson = self.wanted.lesson
        lesson = replace(lesson, compared=_comparable(lesson))
        self.view(mode=mode, lesson=lesson, opened=None, pointed=None, held=False)

    def set_metric(self, method: str | None = None, **changes: Any) -> None:
        lesson = self.wanted.lesson
        metric = replace(lesson.metric, **changes)
        lesson = replace(lesson, metric=metric, method=method or lesson.method, ties=())
        self.view(lesson=replace(lesson, compared=_comparable(lesson)), pointed=None)

    def set_scale(self, scale: str) -> None:
        """A cut at a height becomes the same clusters, since that height means something else."""
        cut = self.wanted.lesson.cut
        if cut and not self.busy:
            cut = Cut(self.replay.items - self.replay.kept_merges(cut))
        self.adjust(scale=scale, cut=cut)

    def go_to(self, beat: Beat, held: bool = False) -> None:
        lesson = replace(self.wanted.lesson, beat=beat)
        self.view(lesson=lesson, opened=None, pointed=None, held=held)

    def step(self, by: int, whole_merge: bool = False, ask_first: bool = False) -> None:
        """With `ask_first`, stepping forward onto an answer holds it back for one more step."""
        if self.busy:
            return
        beats, beat = self.replay.beats, self.state.lesson.beat
        if self.state.held and by > 0 and not whole_merge:
            return self.go_to(beat)
        beat = beats.moved_by_merge(beat, by) if whole_merge else beats.moved(beat, by)
        asks = ask_first and by > 0 and self.state.mode == "replay"
        self.go_to(beat, asks and beat.stage in ("find", "update"))

    def cut(self, cut: Cut | None) -> None:
        if not self.busy:
            lesson = replace(self.state.lesson, cut=cut, beat=self.replay.beats.last)
            self.view(lesson=lesson, opened=None, held=False)

    def follow_tie(self, pair: int) -> None:
        lesson = self.state.lesson
        if not self.busy:
            self.view(lesson=lesson.with_tie(lesson.beat.merge, pair), opened=None, pointed=None, held=False)

    def point_at(self, cluster: int | None) -> None:
        if not self.busy and cluster != self.state.pointed:
            self.view(pointed=cluster)

    def open_cell(self, row: int, column: int) -> None:
        """Show a cell's working or, if it is one of a tie, follow it."""
        moment = self.moment()
        tied = moment.replay.tied_pairs(moment.beat.merge) if moment.beat.stage == "find" else []
        for index, pair in enumerate(tied):
            if {row, column} == set(pair) != set(moment.pair):
                return self.follow_tie(index)
        if not self.busy:
            first = self.replay.tree.first
            new = moment.has_new_row and row == moment.union
            self.view(opened=Opened(int(first[row]), int(first[column]), new), held=False)


def _needs(state: State) -> tuple[object, ...]:
    lesson = state.lesson
    return id(lesson.data.values), lesson.metric, lesson.ties, state.methods


def _comparable(lesson: Lesson) -> tuple[str, ...]:
    """The compared methods, with any that the metric rules out replaced by one that works."""
    usable = lesson.usable_methods()
    spare = iter([method for method in usable if method not in lesson.compared])
    return tuple(method if method in usable else next(spare) for method in lesson.compared)


def _replays(state: State, results: Results, old: dict[str, Replay]) -> dict[str, Replay]:
    return {
        method: old[method]
        if method in old and old[method].suits(state.lesson, results, method)
        else Replay(state.lesson, results, method)
        for method in state.methods
    }
