"""Computed results, found by what they depend on. They may lag, fail or be cancelled."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from algorithm.dataset import Dataset
from app.errors import InputError
from app.explain.narration import dominance
from app.jobs import Progress, Runner, unwatched
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.lesson.results import Results, compute
from app.scenes.points import projection

T = TypeVar("T")
Replays = dict[str, Replay]


def is_quick(data: Dataset, runs: int = 1) -> bool:
    """Whether a run takes so few frames that a thread would only delay it."""
    return len(data) * runs <= 300 and (data.kind == "distances" or data.values.size <= 30_000)


@dataclass(frozen=True, eq=False)
class Run:
    """A lesson clustered by some methods. Runs are equal if they give the same results."""

    lesson: Lesson
    methods: tuple[str, ...]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Run) and self._inputs() == other._inputs()

    def _inputs(self) -> tuple[object, ...]:
        lesson = self.lesson
        choices = {method: lesson.choices(method) for method in self.methods}
        return id(lesson.data.values), lesson.metric, choices


@dataclass(frozen=True)
class Stop:
    """A run that ended without results."""

    run: Run
    error: InputError | None
    """None if it was cancelled."""


class Runs:
    def __init__(self, runner: Runner, detail_runner: Runner, ended: Callable[[], None]) -> None:
        """`ended` is called whenever a job has finished or failed."""
        self._runner, self._detail_runner, self._ended = runner, detail_runner, ended
        self.results: Results | None = None
        self.running: Run | None = None
        self._replays: Replays = {}
        self._stops: list[Stop] = []
        self._detail: tuple[object, Any] = None, None

    def replays(self, run: Run) -> Replays | None:
        """None until the run has been computed. A quick one is computed now."""
        if not self._covers(run) and is_quick(run.lesson.data, len(run.methods)):
            try:
                self.results = self.results if self.stop(run) else self._computed(run, unwatched)
            except InputError as error:
                self._stops.append(Stop(run, error))
        if not (self.results and self._covers(run)):
            return None
        self._replays = _replays(run, self.results, self._replays)
        return self._replays

    def _covers(self, run: Run) -> bool:
        return bool(self.results and self.results.cover(run.lesson, run.methods))

    def _computed(self, run: Run, progress: Progress) -> Results:
        return compute(run.lesson, run.methods, self.results, progress)

    def stop(self, run: Run) -> Stop | None:
        return next((stop for stop in self._stops if stop.run == run), None)

    def forget_stops(self) -> None:
        self._stops = []

    def want(self, *runs: Run) -> None:
        """Work on the first of these that is still to be computed, and on no other."""
        run = next((r for r in runs if not self.stop(r) and self.replays(r) is None), None)
        if run == self.running:
            return
        self._runner.cancel()
        self.running = run
        if run:
            self._runner.start(partial(self._job, run), self._done, partial(self._failed, run))

    def _job(self, run: Run, progress: Progress) -> tuple[Results, Replays]:
        results = self._computed(run, progress)
        replays = _replays(run, results, {})
        for replay in replays.values():
            # Whatever is slow to prepare is prepared here, off the window's thread.
            _ = replay.names, replay.layout, replay.colours, replay.widest, dominance(replay)
            projection(replay, run.lesson.axes)
        return results, replays

    def _done(self, outcome: tuple[Results, Replays]) -> None:
        self.running, (self.results, self._replays) = None, outcome
        self._ended()

    def _failed(self, run: Run, error: InputError) -> None:
        self.running = None
        self._stops.append(Stop(run, error))
        self._ended()

    def cancel(self, *also: Run) -> None:
        """Stop the running job, and do not start these either."""
        if self.running:
            self._runner.cancel()
            self._stops += [Stop(run, None) for run in (self.running, *also)]
            self.running = None

    def detail(
        self, key: object, job: Callable[[Progress], T], quick: bool
    ) -> T | InputError | None:
        """A further result that the screen shows, or why it failed; None while it is computed.

        One is kept at a time, for as long as it is asked for under an equal key.
        """
        if self._detail[0] != key:
            self._detail_runner.cancel()
            self._detail = key, job(unwatched) if quick else None

            def ended(outcome: T | InputError) -> None:
                self._detail = key, outcome
                self._ended()

            if not quick:
                self._detail_runner.start(job, ended, ended)
        outcome: T | InputError | None = self._detail[1]
        return outcome

    def drop_detail(self) -> None:
        self._detail_runner.cancel()
        self._detail = None, None


def _replays(run: Run, results: Results, old: Replays) -> Replays:
    return {
        method: old[method]
        if method in old and old[method].suits(run.lesson, results, method)
        else Replay(run.lesson, results, method)
        for method in run.methods
    }
