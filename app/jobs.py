"""Long work, which the window runs on a thread and everything else runs at once."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from algorithm.history import Progress, unwatched
from app.errors import InputError

__all__ = ["Immediate", "Progress", "Runner", "stage", "unwatched"]

T = TypeVar("T")


def stage(progress: Progress, start: float, end: float) -> Progress:
    """For the part of a job that takes it from `start` to `end`."""
    return lambda done: progress(start + done * (end - start))


class Runner(Protocol):
    @property
    def busy(self) -> bool: ...

    def start(
        self,
        job: Callable[[Progress], T],
        done: Callable[[T], None],
        failed: Callable[[InputError], None],
    ) -> None:
        """Replace any running job. `done` or `failed` is called on the caller's thread."""

    def wait(self, seconds: float | None = None) -> None:
        """If the job ends within this time, its callback is called before this returns."""

    def cancel(self) -> None:
        """Stop the job. Neither callback is called."""


class Immediate:
    busy = False

    def start(
        self,
        job: Callable[[Progress], T],
        done: Callable[[T], None],
        failed: Callable[[InputError], None],
    ) -> None:
        try:
            result = job(unwatched)
        except InputError as error:
            failed(error)
        else:
            done(result)

    def wait(self, seconds: float | None = None) -> None:
        """There is never a job to wait for, since `start` returns only when it is done."""

    def cancel(self) -> None:
        """Nor is there one to stop."""
