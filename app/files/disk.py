"""Reading and writing files, with failures as plain messages."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from app.errors import InputError
from app.language import _
from app.limits import MOST_MEGABYTES, check_bytes


def read_bytes(path: Path) -> bytes:
    """A file's contents; `-` is standard input."""
    try:
        if str(path) == "-":
            content = sys.stdin.buffer.read(MOST_MEGABYTES * 10**6 + 1)
        else:
            check_bytes(path.stat().st_size)
            with path.open("rb") as file:
                content = file.read(MOST_MEGABYTES * 10**6 + 1)
    except FileNotFoundError:
        raise InputError(_("There is no file “{path}”.").format(path=path)) from None
    except OSError as error:
        message = _("Cannot read “{path}”: {reason}.")
        raise InputError(message.format(path=path, reason=error.strerror)) from None
    check_bytes(len(content))
    return content


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("Cannot write “{path}”: {reason}.")
        raise InputError(message.format(path=path, reason=error.strerror)) from None


def checked_suffix(path: Path, allowed: Sequence[str]) -> str:
    if path.suffix.lower() not in allowed:
        message = _("The file’s name must end in one of: {endings}")
        raise InputError(message.format(endings=" ".join(allowed)))
    return path.suffix.lower()


def write_atomically(path: Path, content: bytes) -> None:
    """The file is either as it was or complete, whatever goes wrong."""
    _write_all({path: content})


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """No file is replaced until all have been written."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    _write_all({folder / name: content for name, content in files.items()})


def _write_all(files: Mapping[Path, bytes]) -> None:
    drafts: list[tuple[Path, Path]] = []
    try:
        for path, content in files.items():
            target = Path(os.path.realpath(path))
            draft = target.parent / f".{os.urandom(6).hex()}.part"
            with writing(path), draft.open("xb") as file:
                drafts.append((draft, target))
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
                if target.is_file():
                    shutil.copymode(target, draft)
        for draft, target in drafts:
            with writing(target):
                draft.replace(target)
    finally:
        for draft, _target in drafts:
            draft.unlink(missing_ok=True)
