"""Long work, which the window runs on a thread and everything else runs at once."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from algorithm.history import Progress, unwatched
from app.errors import InputError

__all__ = ["Immediate", "Progress", "Runner", "unwatched"]

T = TypeVar("T")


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

    def cancel(self) -> None:
        """A job that has started has finished."""
