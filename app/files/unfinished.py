"""A file that is being written, and that leaves nothing behind if the program is stopped."""

import os
import re
import signal
import stat
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

_HIDDEN = re.compile(r"\.[0-9a-f]{12}\.part")
# No write takes this long, so an older file belongs to a program that was killed.
_STALE_SECONDS = 600
_OPEN_FILES = "/proc/self/fd"
_STOPS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def sweep(folder: Path) -> None:
    """Removes what a killed program left, on a system where every file needs a name."""
    with suppress(OSError):
        for name in filter(_HIDDEN.fullmatch, os.listdir(folder)):
            status = (folder / name).lstat()
            if time.time() - max(status.st_mtime, status.st_ctime) > _STALE_SECONDS:
                (folder / name).unlink()


@contextmanager
def signals_held() -> Iterator[None]:
    """A request to stop waits until the end. Only the main thread can arrange that."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    handlers = {
        stop: signal.signal(stop, lambda number, _frame: caught.append(number))
        for stop in signal.Signals
        if stop.name in _STOPS and signal.getsignal(stop) is not None
    }
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
        for number in caught:
            signal.raise_signal(number)


def _nameless(folder: Path, among: int) -> BinaryIO | None:
    """Linux can write a file before naming it, which must stay open until then."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):
            most_open, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
            if most_open < 2 * among:
                resource.setrlimit(resource.RLIMIT_NOFILE, (2 * among, ceiling))
            if os.path.isdir(_OPEN_FILES):
                return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


class Unfinished:
    """`content` on the disk, ready to become `target`. `among` files are being written at once."""

    def __init__(self, target: Path, content: bytes, among: int = 1) -> None:
        self._target, self._content = target, content
        self._hidden = target.parent / f".{os.urandom(6).hex()}.part"
        self._nameless = _nameless(target.parent, among)

    def __enter__(self) -> Self:
        try:
            if self._nameless:
                self._fill(self._nameless)
            else:
                with self._hidden.open("xb") as file:
                    self._fill(file)
        except BaseException:
            self.__exit__()
            raise
        return self

    def _fill(self, file: BinaryIO) -> None:
        file.write(self._content)
        file.flush()
        os.fsync(file.fileno())
        # Some file systems keep no permissions.
        with suppress(OSError):
            mode = stat.S_IMODE(self._target.stat().st_mode) | stat.S_IWUSR
            os.chmod(file.fileno() if self._nameless else self._hidden, mode)

    def finish(self) -> None:
        if self._nameless:
            # A link cannot replace a file, so that takes a hidden name for an instant.
            replacing = os.path.lexists(self._target)
            links = os.open(_OPEN_FILES, os.O_RDONLY)
            try:
                name = self._hidden if replacing else self._target
                os.link(str(self._nameless.fileno()), name, src_dir_fd=links)
            finally:
                os.close(links)
            if not replacing:
                return
        self._hidden.replace(self._target)

    def __exit__(self, *_error: object) -> None:
        if self._nameless:
            with suppress(OSError):
                self._nameless.close()
        with suppress(OSError):
            self._hidden.unlink()
