"""Writing a set into a folder, which then holds one set only and has lost nobody's work."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from app.errors import InputError
from app.files.disk import check_output, read_bytes, readable, reading, write_together
from app.files.spreadsheet import csv_file
from app.files.tables.options import Options
from app.files.tables.sheet import read_sheet
from app.handouts.seal import seal_of, sealed
from app.handouts.template import is_blank
from app.handouts.variants import ProblemSet
from app.language import N_, _, joined
from app.lesson.terms import listing
from app.practice.answers import answers_sheet
from app.practice.answers_file import origin_of

FORMATS = {
    "pdf": "PDF",
    "html": "HTML",
    "tex": "LaTeX",
    "page": N_("Students’ page"),
    "moodle": N_("Moodle questions"),
}
WHOLE_SET = {"page": "page.html", "moodle": "questions.xml"}
"""The formats in which one file holds every variant."""
SET_FILE = re.compile(
    r"(?P<number>[0-9]{2,3})-(?:(?:sheet|key)\.(?:pdf|html|tex)|(?P<table>data|answers-template)\.csv)"
    r"|all-(?:sheets|keys)\.pdf|questions\.xml|page\.html"
)


class OtherProblems(InputError):
    """The folder holds what only `force` replaces."""


@dataclass(frozen=True)
class _Found:
    """A file that is named as those of a set are."""

    path: Path
    number: int
    """0 for a file of the whole set."""
    table: str
    """“data” or “answers-template”; empty for a document."""
    belongs: Literal["here", "elsewhere", "unknown"]
    """To the set that is being written, to another, or to none that it names."""
    edited: bool | None
    """None if there is no telling. Such a file is replaced, but kept."""


class SheetFolder:
    def __init__(
        self, path: Path, problems: ProblemSet, force: bool = False, inputs: Sequence[Path] = ()
    ) -> None:
        self._path, self._problems, self._force, self._inputs = path, problems, force, inputs

    def variants_held(self, format_name: str) -> int:
        """How many are there in this format. They may have been handed out, so they stay."""
        found, ending = self._survey({}), WHOLE_SET.get(format_name, f"sheet.{format_name}")
        self._check(found, {})
        same = [
            each for each in found if each.belongs == "here" and each.path.name.endswith(ending)
        ]
        if any(each.number == 0 for each in same):
            same = [each for each in found if each.table]
        return 0 if self._force else max((each.number for each in same), default=0)

    def write(self, files: Mapping[str, bytes]) -> str:
        """Returns a note on the work that was spared."""
        found = self._survey(files)
        self._check(found, files)
        spared = [each.path for each in found if self._stays(each, found, files)]
        going = [
            each
            for each in found
            if each.path not in spared
            and (each.path.name in files or (self._force and _in_a_set(each, found)))
        ]
        # A table that is in the way, and in no set, only looks like one of ours.
        work = [f.path for f in going if f.edited is not False or not _in_a_set(f, found)]
        for each in going:
            check_output(each.path, self._inputs)
        names = (self._path / f"earlier-work-{number}" for number in count(1))
        aside = next(name for name in names if not name.exists())
        paths = {self._path / name: content for name, content in files.items()}
        write_together(
            {path: self._sealed(path, paths[path]) for path in paths if path not in spared},
            [each.path for each in going],
            {path: aside / path.name for path in work},
        )
        left = _("Left alone, because somebody has filled them in or edited them: {names}.")
        moved = _("Moved to “{folder}”, because they may hold somebody’s work: {names}.")
        return joined(
            left.format(names=_names(spared)) if spared else "",
            moved.format(folder=readable(aside), names=_names(work)) if work else "",
        )

    def _sealed(self, path: Path, content: bytes) -> bytes:
        identity = self._problems.identity
        return content if path.suffix == ".csv" else sealed(content, path.suffix, identity)

    def _stays(self, file: _Found, found: Sequence[_Found], files: Mapping[str, bytes]) -> bool:
        if file.path.name not in files:
            return False
        if file.belongs == "here":
            return bool(file.edited) and (not self._force or file.table == "answers-template")
        return not self._force and bool(file.table) and _in_a_set(file, found)

    def _check(self, found: Sequence[_Found], files: Mapping[str, bytes]) -> None:
        for file in found:
            in_the_way = file.belongs == "unknown" and file.path.name in files
            if in_the_way:
                check_output(file.path, self._inputs)
            if self._force:
                continue
            if file.belongs == "elsewhere":
                message = _("“{folder}” holds other problems, such as {name}.")
            elif in_the_way and not self._stays(file, found, files):
                message = _("“{folder}” holds a file {name} that is not from these problems.")
            else:
                continue
            raise OtherProblems(message.format(folder=readable(self._path), name=file.path.name))

    def _survey(self, files: Mapping[str, bytes]) -> list[_Found]:
        with reading(self._path):
            paths = sorted(self._path.iterdir()) if self._path.is_dir() else []
        return [
            self._examined(path, int(name["number"] or 0), name["table"] or "", files)
            for path in paths
            if (name := SET_FILE.fullmatch(path.name)) and path.is_file()
        ]

    def _examined(self, path: Path, number: int, table: str, files: Mapping[str, bytes]) -> _Found:
        content, problems = read_bytes(path), self._problems
        same: bool | None = None
        edited: bool | None = True
        try:
            if table == "data":
                rows = read_sheet(content, Options(delimiter=",")).rows
                ours = read_sheet(files.get(path.name, b""), Options(delimiter=",")).rows
                same = True if ours and rows[1:] == ours[1:] else None
                edited = not same and content != csv_file(rows)
            elif table:
                origin = origin_of(sheet := answers_sheet(content))
                if origin.names_problem:
                    same, edited = problems.is_named_by(origin, number), not is_blank(sheet)
            elif seal := seal_of(content):
                same = seal.identity in (problems.identity, problems.code(number or 1))
                edited = seal.edited
        except InputError:
            pass
        if same is None:
            return _Found(path, number, table, "unknown", edited)
        return _Found(path, number, table, "here" if same else "elsewhere", edited)


def _in_a_set(file: _Found, found: Sequence[_Found]) -> bool:
    """A table need not name its problem, but a file beside it does."""
    beside = (other for other in found if file.table and other.number in (0, file.number))
    return any(other.belongs != "unknown" for other in (file, *beside))


def _names(paths: Sequence[Path]) -> str:
    return listing([*(path.name for path in paths[:5]), *["…"] * (len(paths) > 5)])
