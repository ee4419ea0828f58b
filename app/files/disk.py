"""Reading and writing files, with failures as plain messages."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from app.errors import InputError
from app.files.unfinished import Unfinished, signals_held, sweep
from app.language import _
from app.limits import MOST_MEGABYTES, check_bytes

_SHARING_VIOLATIONS = (32, 33)
# Python keeps the bytes that it cannot decode as lone surrogates, which no encoding can write.
_UNDECODED_PART = re.compile("(?<![^/])[^/]*[\ud800-\udfff][^/]*")


def readable(name: str | Path) -> str:
    """A name as text that can be shown and saved, though its bytes be in Shift JIS."""
    return _UNDECODED_PART.sub(lambda part: name_text(os.fsencode(part[0])), str(name))


def name_text(name: bytes) -> str:
    import chardet

    found = chardet.detect(name, include_encodings=("utf-8", "cp932"), no_match_encoding="cp932")
    return name.decode(found["encoding"] or "cp932", errors="replace")


@contextmanager
def _explained(path: Path, message: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Windows mostly calls a file that is in use one to which access is denied.
        denied = os.name == "nt" and isinstance(error, PermissionError) and os.path.isfile(path)
        if denied or getattr(error, "winerror", None) in _SHARING_VIOLATIONS:
            message = _("“{path}” is open in Excel or another program. Close it and try again.")
        raise InputError(message.format(path=readable(path), reason=error.strerror)) from None


@contextmanager
def reading(path: Path) -> Iterator[None]:
    with _explained(path, _("Cannot read “{path}”: {reason}.")):
        try:
            yield
        except FileNotFoundError:
            raise InputError(_("There is no file “{path}”.").format(path=readable(path))) from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    with _explained(path, _("Cannot write “{path}”: {reason}.")):
        yield


def read_bytes(path: Path, most_megabytes: int = MOST_MEGABYTES) -> bytes:
    """A file's contents; `-` is standard input."""
    with reading(path):
        if str(path) == "-":
            content = sys.stdin.buffer.read(most_megabytes * 10**6 + 1)
        else:
            check_bytes(size := path.stat().st_size, most_megabytes)
            with path.open("rb") as file:
                # A pipe has no size, and may have no end.
                content = file.read(-1 if size else most_megabytes * 10**6 + 1)
    check_bytes(len(content), most_megabytes)
    return content


def checked_suffix(path: Path, allowed: Sequence[str]) -> str:
    if path.suffix.lower() not in allowed:
        message = _("The file’s name must end in one of: {endings}")
        raise InputError(message.format(endings=" ".join(allowed)))
    return path.suffix.lower()


def same_file(path: Path, source: Path) -> bool:
    """By whatever name or link. A `source` of `-` is the file behind standard input."""
    try:
        other = os.fstat(sys.stdin.fileno()) if str(source) == "-" else source.stat()
        return path.is_file() and os.path.samestat(path.stat(), other)
    except (OSError, ValueError):
        return False


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuses a folder, a read-only file, and any of `inputs`."""
    with writing(path):
        if any(same_file(path, source) for source in inputs):
            message = _("“{path}” is also an input, and would be lost. Choose another name.")
        elif path.is_dir():
            message = _("“{path}” is a folder, so no file can have that name.")
        # A rename would get past the permissions, and so would root.
        elif path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
            message = _("“{path}” is read-only. Make it writable, or choose another name.")
        else:
            return
    raise InputError(message.format(path=readable(path)))


def write_atomically(path: Path, content: bytes) -> None:
    """The file is either as it was or complete, whatever goes wrong."""
    check_output(path)
    with writing(path):
        if path.exists() and not path.is_file():
            # A device or a pipe is written to, never replaced.
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        sweep(target.parent)
        with signals_held(), Unfinished(target, content) as unfinished:
            unfinished.finish()


def write_together(
    contents: Mapping[Path, bytes], removed: Iterable[Path], moved: Mapping[Path, Path]
) -> None:
    """Writes, removes and moves files: all of it or, if any of it fails, none.

    Every old file leaves before a new one comes, so that not even a power cut mixes the two.
    """
    leaving = sorted(filter(os.path.lexists, {*contents, *removed} - set(moved)))
    for path in leaving:
        check_output(path)
    with signals_held(), ExitStack() as new_folders:
        for folder in sorted({path.parent for path in (*contents, *moved.values())}):
            with writing(folder):
                if not folder.is_dir():
                    folder.mkdir(parents=True)
                    new_folders.callback(_quietly, folder.rmdir)
            sweep(folder)
        _exchange(contents, leaving, moved)
        new_folders.pop_all()


def _exchange(
    contents: Mapping[Path, bytes], leaving: Sequence[Path], moved: Mapping[Path, Path]
) -> None:
    with ExitStack() as drafts, ExitStack() as undo:

        def draft(path: Path, content: bytes) -> Unfinished:
            with writing(path):
                return drafts.enter_context(Unfinished(path, content, len(contents) + len(leaving)))

        new = {path: draft(path, content) for path, content in contents.items()}
        # Copies, because old files under hidden names would stay if the program were killed.
        copies = {path: draft(path, read_bytes(path)) for path in leaving if path.is_file()}
        for path, place in moved.items():
            with writing(path):
                path.rename(place)
            undo.callback(_quietly, partial(place.replace, path))
        for path in leaving:
            with writing(path):
                path.unlink()
            if path in copies:
                undo.callback(_quietly, copies[path].finish)
        for path, each in new.items():
            with writing(path):
                each.finish()
            undo.callback(_quietly, path.unlink)
        undo.pop_all()


def _quietly(undo: Callable[[], object]) -> None:
    """The error to report is the first one."""
    with suppress(OSError):
        undo()
