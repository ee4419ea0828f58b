"""From bytes to rows of text."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from app.errors import InputError
from app.files.tables.numerals import is_number
from app.files.tables.options import Options
from app.files.tables.phylip import phylip_rows
from app.language import _
from app.limits import MOST_ITEMS, check_memory, check_size

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252", "gb18030", "cp949", "cp1251"]
_WORD = re.compile(r'"((?:[^"]|"")*)"|(\S+)')
_DIGIT = re.compile(r"\d")
_PADDING = " \t\r\n\u00a0\u3000\u200b\ufeff"

# Room for titles, headers and notes around the largest table.
_MOST_ROWS = MOST_ITEMS + 200


@dataclass(frozen=True)
class Sheet:
    """Rows keep their places in the file, blank ones included, so messages can count them."""

    rows: list[list[str]]
    delimiter: str = ","
    names: tuple[str, ...] = ()
    """A workbook's sheets."""
    name: str = ""


def read_sheet(content: bytes, options: Options) -> Sheet:
    if content.startswith(b"PK\x03\x04"):
        from app.files.tables.workbook import workbook_rows

        names, name, rows = workbook_rows(content, options.sheet)
        return Sheet(_limited(rows), ",", names, name)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            _("This is an old or password-protected Excel file. Save it as .xlsx or CSV.")
        )
    check_memory(12 * len(content))
    return split_text(decoded(content, options.encoding), options.delimiter)


def decoded(content: bytes, encoding: str | None = None) -> str:
    import chardet

    encoding = (
        encoding
        or chardet.detect(
            content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1, prefer_superset=True
        )["encoding"]
    )
    if encoding is None:
        raise InputError(_("This is not a table: it is neither text nor an .xlsx workbook."))
    try:
        return codecs.decode(content, encoding)
    except (UnicodeError, LookupError):
        message = _("The text cannot be read as {encoding}. Save the file as UTF-8.")
        raise InputError(message.format(encoding=encoding)) from None


def split_text(text: str, delimiter: str | None = None) -> Sheet:
    lines = io.StringIO(text.lstrip("\ufeff").rstrip("\x1a"), newline=None).readlines()
    if (matrix := phylip_rows(lines)) is not None:
        return Sheet(matrix)
    if lines and (hint := re.fullmatch(r"sep=(.)\s*", lines[0])):
        delimiter, lines[0] = delimiter or hint[1], "\n"
    delimiter = delimiter or _delimiter(lines)
    if delimiter == " ":
        return Sheet(_joined_names(_limited(map(_words, lines))), delimiter)
    # A stray quotation mark in a comment must not swallow the rows below it.
    lines = [line.replace('"', "") if line.startswith("# ") else line for line in lines]
    try:
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        return Sheet(_limited(rows), delimiter)
    except csv.Error:
        raise InputError(
            _("A cell is far too long. Is a closing quotation mark missing?")
        ) from None


def _delimiter(lines: list[str]) -> str:
    from clevercsv import Detector

    # Titles and notes do not follow the table's pattern, so judge by the rows with numbers.
    rows = [line for line in lines[:60] if not line.startswith("# ") and _DIGIT.search(line)]
    sample = "\n".join(
        " ".join(filter(None, row[:300].strip("\n").split(" "))) for row in rows[-12:]
    )
    dialect = (
        Detector().detect(sample, delimiters=[",", ";", "\t", "|", " ", "，"]) if rows else None
    )
    return (dialect and dialect.delimiter) or " "


def _words(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [bare or quoted.replace('""', '"') for quoted, bare in _WORD.findall(line)]


def _joined_names(rows: list[list[str]]) -> list[list[str]]:
    """Between spaces, “New York 70 90” has a word more than “Paris 50 60”, but no cell more."""
    starts = {
        index: next(i for i, word in enumerate(row) if is_number(word) or word == row[-1])
        for index, row in enumerate(rows)
        if row and is_number(row[-1]) and not row[0].startswith("#")
    }
    fewest = max(1, min(starts.values(), default=1))
    for index, start in starts.items():
        if start > fewest:
            words = start - fewest + 1
            rows[index][:words] = [" ".join(rows[index][:words])]
    return rows


def _limited(rows: Iterable[list[str]]) -> list[list[str]]:
    def cleaned() -> Iterator[list[str]]:
        filled = 0
        for row in rows:
            cells = [cell.strip(_PADDING) for cell in row]
            filled += any(cells)
            if filled > _MOST_ROWS:
                check_size(filled)
            if len(cells) > _MOST_ROWS:
                check_size(0, sum(map(bool, cells)))
            yield cells if any(cells) else []

    result = list(cleaned())
    while result and not result[-1]:
        result.pop()
    return result
