"""From bytes to rows of text."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from app.errors import InputError
from app.files.tables.brackets import bracketed_rows
from app.files.tables.numerals import is_text
from app.files.tables.options import Options
from app.files.tables.phylip import phylip_rows
from app.language import _
from app.limits import MOST_ITEMS, check_memory, check_size

# With cp1251 among these, José is often read as Josй.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252", "gb18030", "cp949"]
_DELIMITERS = [",", ";", "\t", "|", " ", "，"]
_WORD = re.compile(r'"((?:[^"]|"")*)"|(\S+)')
_SPARE_SPACE = re.compile(r"(?<=[ ,;]) +")
_DIGIT = re.compile(r"\d")
_PADDING = " \t\r\n\u00a0\u3000\u200b\ufeff"

# Room for titles, headers and notes around the largest table.
_MOST_ROWS = MOST_ITEMS + 200
# A spreadsheet may save every one of its rows, though empty.
_MOST_LINES = 2**20 + 1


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
    encoding = encoding or _encoding(content)
    try:
        text = content.decode(encoding) if encoding else None
    except (UnicodeError, LookupError):
        message = _("The text cannot be read as {encoding}. Save the file as UTF-8.")
        raise InputError(message.format(encoding=encoding)) from None
    if text is None or "\0" in text:
        raise InputError(_("This is not a table: it is neither text nor an .xlsx workbook."))
    return text


def _encoding(content: bytes) -> str | None:
    import chardet

    # Rows of plain numbers would drown the few letters that tell.
    telling = b"".join(islice((line for line in io.BytesIO(content) if not line.isascii()), 200))
    return chardet.detect(
        telling, include_encodings=_ENCODINGS, no_match_encoding="cp932", prefer_superset=True
    )["encoding"]


def split_text(text: str, delimiter: str | None = None) -> Sheet:
    lines = _lines(text)
    if (matrix := phylip_rows(lines)) is not None:
        return Sheet(matrix)
    if delimiter is None and (points := bracketed_rows(lines)) is not None:
        return Sheet(_limited(points))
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


def _lines(text: str) -> list[str]:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        check_size(_MOST_LINES)
    return io.StringIO(text, newline=None).readlines()


def _delimiter(lines: list[str]) -> str:
    from clevercsv import Detector

    # Titles and notes do not follow the table's pattern, so judge by the rows with numbers and
    # by the header above them, whose commas cannot be decimal marks.
    rows = [line for line in lines[:60] if line.strip() and not line.startswith("# ")]
    counted = [place for place, row in enumerate(rows) if _DIGIT.search(row)]
    places = [max(0, counted[0] - 1), *counted[-8:]] if counted else range(len(rows))[:8]
    sample = "\n".join(_SPARE_SPACE.sub("", rows[place][:200].strip(" \n")) for place in places)
    dialect = Detector().detect(sample, delimiters=_DELIMITERS) if rows else None
    return (dialect and dialect.delimiter) or " "


def _words(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [bare or quoted.replace('""', '"') for quoted, bare in _WORD.findall(line)]


def _joined_names(rows: list[list[str]]) -> list[list[str]]:
    """Between spaces, “New York 70 90” has a word more than “Paris 50 60”, but no cell more."""
    starts = {
        index: next(i for i, word in enumerate(row) if i and not is_text(word))
        for index, row in enumerate(rows)
        if len(row) > 1 and not is_text(row[-1]) and not row[0].startswith("#")
    }
    fewest = max(1, min(starts.values(), default=1))
    lengths = [len(rows[index]) for index, start in starts.items() if start == fewest]
    # In a row as long as all the plain ones, a second word is a bad cell.
    usual = lengths[0] if len(lengths) > 1 and len(set(lengths)) == 1 else None
    for index, start in starts.items():
        if start > fewest and len(rows[index]) != usual:
            words = start - fewest + 1
            rows[index][:words] = [" ".join(rows[index][:words])]
    return rows


def _limited(rows: Iterable[list[str]]) -> list[list[str]]:
    """The rows without padding, refused as soon as they pass a limit."""
    result: list[list[str]] = []
    filled = end = 0
    for row in rows:
        cells = [cell.strip(_PADDING) for cell in row]
        result.append(cells if any(cells) else [])
        if result[-1]:
            filled, end = filled + 1, len(result)
        if filled > _MOST_ROWS:
            check_size(filled)
        if len(cells) > _MOST_ROWS:
            check_size(0, sum(map(bool, cells)))
    return result[:end]
