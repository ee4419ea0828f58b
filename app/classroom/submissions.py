"""What a class handed in: files, folders, and zips as a course site makes them."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from app.errors import InputError
from app.files.disk import name_text, read_bytes, readable, reading, same_file
from app.handouts.sheet_folder import SET_FILE
from app.jobs import Progress, unwatched
from app.language import _
from app.limits import check_bytes
from app.practice.answers import answers_sheet, has_actions

MOST_FILES = 10_000
# In megabytes: one answers file, a zip with its photographs, and all that is held in memory.
MOST_FOR_ONE, MOST_FOR_ZIP, MOST_IN_ALL = 10, 1000, 200
TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")

# Hidden files, and what Office, macOS and Windows leave about.
_LITTER = re.compile(r"(\.|~\$).*|__MACOSX|thumbs\.db|desktop\.ini", re.IGNORECASE)
_MOODLE = re.compile(r"([^/\\]+)_([0-9]+)_assignsubmission_")
_ANONYMOUS = re.compile(r"(.*-)?(Participant|参加者)")
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1
# The other methods of compression cannot be unpacked a little at a time.
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


@dataclass(frozen=True)
class Submission:
    file: str
    """Its path, which may lead into a zip."""
    content: bytes = b""
    error: str = ""
    """Why there is no content."""
    one_name: bool = False
    """All the Moodle folders of its download have the same name."""

    @property
    def participant(self) -> tuple[str, ...]:
        """The name and number in a Moodle folder's name, if it is in one."""
        folders = _MOODLE.findall(self.file)
        return tuple(folders[-1]) if folders else ()

    @property
    def is_anonymous(self) -> bool:
        """Moodle then calls everyone Participant, in the site's language."""
        return any(self.one_name or _ANONYMOUS.fullmatch(name) for name in self.participant[:1])

    @property
    def name(self) -> str:
        return self.file.replace(os.sep, "/").rpartition("/")[2]

    @property
    def student(self) -> str:
        """As far as the path tells."""
        name = self.participant[0] if self.participant else self.name
        name = " ".join(self.participant) if self.is_anonymous else name
        return unicodedata.normalize("NFC", name)


class Download:
    """`others` are files that may lie among the submissions, but are none."""

    def __init__(
        self, paths: Sequence[Path], others: Sequence[Path] = (), progress: Progress = unwatched
    ) -> None:
        self._others, self._progress, self._files, self._bytes = others, progress, 0, 0
        self.sources: list[Path] = []
        """The files on the disk that were looked at."""
        self.attachments: list[Submission] = []
        """What was passed over, such as a photograph beside a student's answers."""
        self.submissions: list[Submission] = []
        for path in paths:
            if path.is_dir():
                self._sift(list(self._in_folder(path, set())))
            elif path.suffix.lower() == ".zip":
                self.sources.append(path)
                with reading(path), path.open("rb") as file:
                    check_bytes(path.stat().st_size, MOST_FOR_ZIP)
                    self._sift(list(self._in_zip(readable(path), file)))
            else:
                self.sources.append(path)
                self.submissions.append(self._read(readable(path), partial(read_bytes, path)))

    def _sift(self, found: Sequence[Submission]) -> None:
        """A student who handed in anything at all keeps at least one submission."""

        def handed_out(each: Submission) -> bool:
            named_so = bool(SET_FILE.fullmatch(each.name)) and "answers" not in each.name
            return named_so and not _has_answers(each.content)

        def answers(each: Submission) -> bool:
            return _suffix(each.file) in TABLES and not handed_out(each)

        answered = {each.participant for each in found if each.participant and answers(each)}
        held = Counter(folder for each in found for folder in Path(each.file).parents)
        names = [name for name, _number in {each.participant for each in found if each.participant}]
        one_name = len(names) > 1 and len(set(names)) == 1
        for each in sorted(found, key=lambda each: Path(each.file).parts):
            of_the_set = (
                not each.participant and held[Path(each.file).parent] > 1 and handed_out(each)
            )
            spare = each.participant in answered or of_the_set
            each = replace(each, one_name=one_name)
            (self.attachments if spare and not answers(each) else self.submissions).append(each)

    def _count(self, files: int, size: int = 0) -> None:
        self._progress(0)
        self._files, self._bytes = self._files + files, self._bytes + size
        if self._files > MOST_FILES or self._bytes > MOST_IN_ALL * 10**6:
            raise _TooMuch(
                _(
                    "A class is marked from at most {files} files, with {megabytes} MB of answers. "
                    "Mark it in parts."
                ).format(files=f"{MOST_FILES:,}", megabytes=MOST_IN_ALL)
            )

    def _read(
        self, file: str, read: Callable[[int], bytes], most: int = MOST_FOR_ONE
    ) -> Submission:
        try:
            content = read(most)
        except InputError as error:
            return Submission(file, error=str(error))
        self._count(0, len(content))
        return Submission(file, content)

    def _in_folder(self, folder: Path, seen: set[str]) -> Iterator[Submission]:
        seen.add(os.path.realpath(folder))
        with reading(folder):
            paths = [path for path in sorted(folder.iterdir()) if not _LITTER.fullmatch(path.name)]
        self._count(len(paths))
        if not paths:
            yield from _empty(readable(folder))
        for path in paths:
            if path.is_dir():
                if os.path.realpath(path) not in seen:
                    yield from _or_error(readable(path), self._in_folder(path, seen))
            elif not any(same_file(path, other) for other in self._others):
                self.sources.append(path)
                if path.is_file() or not path.exists():
                    yield from self._file(readable(path), partial(read_bytes, path), True)

    def _file(self, file: str, read: Callable[[int], bytes], unzips: bool) -> Iterator[Submission]:
        suffix = _suffix(file)
        if suffix in TABLES or not suffix:
            yield self._read(file, read)
        elif suffix == ".zip" and unzips:
            packed = self._read(file, read, MOST_IN_ALL // 2)
            if packed.error:
                yield packed
            else:
                inside = _or_error(file, self._in_zip(file, io.BytesIO(packed.content), False))
                yield from inside or [Submission(file, error=_nothing())]
        else:
            message = _("A {ending} file cannot be marked. Ask for the answers as CSV or .xlsx.")
            yield Submission(file, error=message.format(ending=suffix[:12]))

    def _in_zip(self, file: str, source: IO[bytes], outermost: bool = True) -> Iterator[Submission]:
        try:
            archive = zipfile.ZipFile(source)
        except _ZIP_ERRORS:
            raise InputError(_("“{path}” is damaged, or is not a zip.").format(path=file)) from None
        self._count(len(archive.infolist()))
        named = sorted(((_parts(each), each) for each in archive.infolist()), key=lambda x: x[0])
        files = [
            (parts, member)
            for parts, member in named
            if not (member.filename.endswith("/") or any(map(_LITTER.fullmatch, parts)))
        ]
        for parts, member in files:
            yield from self._file(
                "/".join([file, *parts]), partial(_unpacked, archive, member), outermost
            )
        filled = {_own_folder(parts) for parts, _member in files}
        for parts in sorted({_own_folder(parts) for parts, _member in named} - filled - {()}):
            if not any(map(_LITTER.fullmatch, parts)):
                yield from _empty("/".join([file, *parts]))


class _TooMuch(InputError):
    """Stops the whole class, where other errors are one student's."""


def _or_error(file: str, found: Iterator[Submission]) -> list[Submission]:
    """What a student's folder or zip holds, or else why it cannot be opened."""
    try:
        return list(found)
    except _TooMuch:
        raise
    except InputError as error:
        return [Submission(file, error=str(error))]


def _has_answers(content: bytes) -> bool:
    with suppress(InputError):
        return bool(content) and has_actions(answers_sheet(content))
    return False


def _suffix(file: str) -> str:
    return PurePosixPath(file).suffix.lower()


def _nothing() -> str:
    return _("There is no file in this submission.")


def _empty(folder: str) -> Iterator[Submission]:
    if _MOODLE.search(Submission(folder).name):
        yield Submission(folder, error=_nothing())


def _own_folder(parts: tuple[str, ...]) -> tuple[str, ...]:
    """The path as far as the student's folder, if it has one."""
    return next((parts[: at + 1] for at, part in enumerate(parts) if _MOODLE.search(part)), ())


def _parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    """Windows writes names in Shift JIS and macOS in UTF-8, and neither says so."""
    name = member.orig_filename
    if not (member.flag_bits & _UTF8_NAMES or name.isascii()):
        name = name_text(name.encode("cp437"))
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(part for part in parts if part not in ("", ".", ".."))


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most_megabytes: int) -> bytes:
    check_bytes(member.file_size, most_megabytes)
    if member.flag_bits & _ENCRYPTED or member.compress_type not in _BOUNDED:
        raise InputError(_("The zip has a password or an unusual compression. Unpack it first."))
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (*_ZIP_ERRORS, OSError):
        raise InputError(_("This file is damaged inside the zip.")) from None
