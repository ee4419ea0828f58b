"""The one state of the window, and the commands that change it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from algorithm.cut import largest_gap
from algorithm.dataset import Dataset
from app.errors import InputError
from app.examples import in_current_language
from app.explain.explanation import Explanation
from app.jobs import Immediate, Progress, Runner
from app.lesson.beat_state import BeatState, Opened
from app.lesson.beats import Beat
from app.lesson.lesson import Cut, Lesson
from app.lesson.replay import Replay
from app.lesson.results import Results, compute
from app.scenes.points import projection

Mode = Literal["replay", "compare", "practise", "homework"]


def is_quick(data: Dataset, runs: int = 1) -> bool:
    """Whether a run takes so few frames that a thread would only delay it."""
    return len(data) * runs <= 300 and (data.kind == "distances" or data.values.size <= 30_000)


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
    def is_exercise(self) -> bool:
        """The student works, and the replay's answers stay out of sight."""
        return self.mode in ("practise", "homework")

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

    def compared_moment(self, method: str) -> BeatState:
        """Compared trees are cut into the same number of clusters; at first, the widest gap's."""
        lesson, last = self.state.lesson, self.replays[self.state.methods[-1]]
        kept = last.kept_merges(lesson.cut) if lesson.cut else largest_gap(last.heights)
        return BeatState(self.replays[method], replace(lesson, cut=Cut(last.items - kept)))

    def moment(self) -> BeatState:
        state = self.state
        return BeatState(self.replay, state.lesson, state.opened, state.pointed, state.held)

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
            self.refused(error)
            return
        self._runner.cancel()
        if results.cover(state.lesson, state.methods):
            self._show(state, results, self.replays)
            return

        def job(progress: Progress) -> tuple[Results, dict[str, Replay]]:
            computed = compute(state.lesson, state.methods, results, progress)
            replays = _replays(state, computed, {})
            for replay in replays.values():
                # Whatever is slow to prepare is prepared here, off the window's thread.
                _ = replay.layout, replay.colours, replay.beats, replay.widest
                projection(replay, state.lesson.axes)
            return computed, replays

        self._pending = state
        runner = Immediate() if is_quick(data, len(state.methods)) else self._runner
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
        self.view(lesson=replace(self.wanted.lesson, **changes).fitted(), pointed=None)

    def load(
        self,
        lesson: Lesson,
        path: Path | None = None,
        edited: bool = False,
        mode: Mode | None = None,
    ) -> None:
        """Start afresh on other data."""
        old = self.wanted
        lesson = replace(lesson, compared=lesson.comparable())
        self._go(State(lesson, mode or old.mode, path=path, edited=edited, loads=old.loads + 1))

    def keep_data(self) -> None:
        """Work on the data that is on screen calls off the loading of other data."""
        if self.wanted.loads != self.state.loads:
            self.cancel()

    def edit(self, data: Dataset) -> None:
        """Follow an edit, keeping the place as far as the number of items allows."""
        self.keep_data()
        old = self.wanted.lesson
        renamed = np.array_equal(data.values, old.data.values)
        lesson = replace(old, data=data, example="", ties=old.ties if renamed else ())
        if len(data) != len(old.data):
            lesson = replace(lesson, cut=None)
        if len(data.columns) != len(old.data.columns):
            lesson = replace(lesson, axes=None)
        opened = self.wanted.opened if len(data) == len(old.data) else None
        self.view(lesson=lesson.fitted(), edited=True, opened=opened, pointed=None, held=False)

    def saved(self, lesson: Lesson, path: Path) -> None:
        now = self.wanted.lesson
        if now.data is lesson.data:
            self.view(lesson=replace(now, title=lesson.title), path=path, edited=False)

    def retranslate(self) -> None:
        self.view(lesson=in_current_language(self.wanted.lesson))

    def set_mode(self, mode: Mode) -> None:
        lesson = self.wanted.lesson
        lesson = replace(lesson, compared=lesson.comparable())
        self.view(mode=mode, lesson=lesson, opened=None, pointed=None, held=False)

    def set_method(self, method: str) -> None:
        """The place is kept. From a comparison it goes to that method's replay."""
        state = self.wanted
        mode = "replay" if state.mode == "compare" else state.mode
        self.view(lesson=replace(state.lesson, method=method), mode=mode, pointed=None)

    def compare(self, place: int, method: str) -> None:
        """A method that is already in the comparison changes places with the one it replaces."""
        compared = self.wanted.lesson.compared
        swap = {method: compared[place], compared[place]: method}
        self.adjust(compared=tuple(swap.get(each, each) for each in compared))

    def set_metric(self, method: str | None = None, **changes: Any) -> None:
        lesson = self.wanted.lesson
        metric = replace(lesson.metric, **changes)
        lesson = replace(
            lesson, metric=metric, method=method or lesson.method, ties=(), cut=self._counted_cut()
        )
        self.view(lesson=replace(lesson, compared=lesson.comparable()), pointed=None)

    def set_scale(self, scale: str) -> None:
        self.adjust(scale=scale, cut=self._counted_cut())

    def _counted_cut(self) -> Cut | None:
        """The cut as a number of clusters, for when its height is about to mean something else."""
        cut = self.wanted.lesson.cut
        return (
            Cut(self.replay.items - self.replay.kept_merges(cut)) if cut and not self.busy else cut
        )

    def go_to(self, beat: Beat, held: bool = False) -> None:
        lesson = replace(self.wanted.lesson, beat=beat).fitted()
        self.view(lesson=lesson, opened=None, pointed=None, held=held)

    def step(self, by: int, whole_merge: bool = False, ask_first: bool = False) -> None:
        """With `ask_first`, stepping forward onto an answer holds it back for one more step."""
        if self.busy:
            return
        beats, beat = self.replay.beats, self.state.lesson.beat
        if self.state.held and by > 0 and not whole_merge:
            self.go_to(beat)
            return
        beat = beats.moved_by_merge(beat, by) if whole_merge else beats.moved(beat, by)
        asks = ask_first and by > 0 and self.state.mode == "replay"
        self.go_to(beat, asks and beat.stage in ("find", "update"))

    def cut(self, cut: Cut | None) -> None:
        if not self.busy:
            lesson = replace(self.state.lesson, cut=cut, beat=self.replay.beats.last)
            self.view(lesson=lesson, opened=None, held=False)

    def cut_near(self, height: float) -> None:
        """At the height as it is shown, so that what is said about the cut is exactly true."""
        self.cut(Cut(height=self.replay.numbers.number(height).value))

    def cut_by(self, more: int) -> None:
        """One cluster more or fewer, on the finished tree."""
        comparing = self.state.mode == "compare"
        moment = self.compared_moment(self.state.methods[0]) if comparing else self.moment()
        if moment.beat.stage == "tree":
            items = self.replay.items
            clusters = min((1 if moment.kept is None else items - moment.kept) + more, items)
            self.cut(Cut(max(clusters, 1)) if clusters > 1 or comparing else None)

    def follow_tie(self, pair: int) -> None:
        lesson = self.state.lesson
        if not self.busy:
            self.view(
                lesson=lesson.with_tie(lesson.beat.merge, pair),
                opened=None,
                pointed=None,
                held=False,
            )

    def point_at(self, cluster: int | None) -> None:
        if not self.busy and cluster != self.state.pointed:
            self.view(pointed=cluster)

    def open_cell(self, row: int, column: int, follow_tie: bool = True) -> None:
        """Show a cell's working or, if it is one of a tie, follow it."""
        moment = self.moment()
        tied = (
            moment.replay.tied_pairs(moment.beat.merge)
            if follow_tie and moment.beat.stage == "find"
            else []
        )
        for index, pair in enumerate(tied):
            if {row, column} == set(pair) != set(moment.pair):
                self.follow_tie(index)
                return
        if not self.busy:
            first = self.replay.tree.first
            new = moment.has_new_row and row == moment.union
            self.view(opened=Opened(int(first[row]), int(first[column]), new), held=False)


def _needs(state: State) -> tuple[object, ...]:
    lesson = state.lesson
    return id(lesson.data.values), lesson.metric, lesson.ties, state.methods


def _replays(state: State, results: Results, old: dict[str, Replay]) -> dict[str, Replay]:
    return {
        method: old[method]
        if method in old and old[method].suits(state.lesson, results, method)
        else Replay(state.lesson, results, method)
        for method in state.methods
    }
