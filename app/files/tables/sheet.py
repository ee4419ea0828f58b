"""From bytes to rows of text."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice

from app.errors import InputError
from app.files.foreign import refuse_foreign
from app.files.tables import formats
from app.files.tables.doubt import ORDINARY, Candidate, Doubts
from app.files.tables.numerals import is_text
from app.files.tables.options import Options
from app.files.tables.rows import Lines, Sheet, joined_blocks, spaced_rows, split, tidied
from app.language import _
from app.limits import MOST_LINES, check_memory, check_size

__all__ = ["Sheet", "read_sheet"]

# With cp1251 among these, José is often read as Josй.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252", "gb18030", "cp949"]
_DELIMITERS = ["\t", ";", "|", ",", "，", " "]
_LARGE = 200_000
_MANY_NUMBERS = re.compile(rb"([-0-9.,;\t ]{200})[-0-9.,;\t ]+")


def read_sheet(content: bytes, options: Options) -> Sheet:
    refuse_foreign(content)
    if content.startswith(b"PK\x03\x04"):
        from app.files.tables.workbook import read_workbook

        return read_workbook(content, options.sheet)
    check_memory(6 * len(content))
    encoding = options.encoding or ("ascii" if content.isascii() else _encoding(content))
    lines = _lines(content, encoding)
    try:
        if formats.AS_WRITTEN.match(lines[0]):
            # Its names may hold line breaks, which must come back as they were.
            return formats.as_written(content.decode(encoding).lstrip("\ufeff").rstrip("\x1a"))
        return _split(lines, options.delimiter)
    except csv.Error:
        raise InputError(_("A cell is far too long. Is a closing quote missing?")) from None


def _not_text() -> InputError:
    return InputError(_("This is not a table: it is neither text nor an .xlsx workbook."))


def _lines(content: bytes, encoding: str) -> list[str]:
    """At least one, and none with its line break."""
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding)
        lines = [line.removesuffix("\n") for line in islice(text, MOST_LINES + 1)] or [""]
    except (UnicodeError, LookupError):
        message = _("The text cannot be read as {encoding}. Save the file as UTF-8.")
        raise InputError(message.format(encoding=encoding)) from None
    if any("\0" in line for line in lines):
        raise _not_text()
    if len(lines) > MOST_LINES:
        check_size(len(lines))
    lines[0] = lines[0].lstrip("\ufeff")
    lines[-1] = lines[-1].rstrip("\x1a")
    return lines


def _encoding(content: bytes) -> str:
    import chardet

    # Plain numbers would drown the few letters that tell.
    worded = islice((line for line in io.BytesIO(content) if not line.isascii()), 200)
    telling = b"".join(_MANY_NUMBERS.sub(rb"\1", line) for line in worded)
    found = chardet.detect_all(
        telling, True, include_encodings=_ENCODINGS, no_match_encoding="cp932", prefer_superset=True
    )
    # A few rare kanji score next to nothing in any encoding, so Shift JIS has a head start.
    # Accented words score little more, but ten times what kanji do when taken for them.
    scores = {each["encoding"] or "": each["confidence"] for each in found}
    weights, starts = {"Windows-1252": 10}, {"CP932": 0.03}
    best = max(scores, key=lambda name: scores[name] * weights.get(name, 1) + starts.get(name, 0))
    if not best:
        raise _not_text()
    return best


def _split(lines: list[str], delimiter: str | None) -> Sheet:
    for reader in (formats.phylip, formats.mega, formats.arff, formats.bracketed):
        if (reader != formats.bracketed or not delimiter) and (found := reader(lines)):
            return found
    if hint := re.fullmatch(r"sep=(.)\s*", lines[0]):
        delimiter, lines[0] = delimiter or hint[1], ""
    doubts = Doubts()
    delimiter = delimiter or _delimiter(lines, doubts)
    # A stray quotation mark in a comment must not swallow the rows below it.
    lines = [s.replace('"', "") if s.startswith("# ") and s.count('"') % 2 else s for s in lines]
    while lines and not lines[-1].strip(" \t,;"):
        lines.pop()
    rows: Sequence[list[str]]
    large = sum(map(len, lines)) + len(lines) > _LARGE
    if large and all(_stands_alone(line, delimiter) for line in lines[1:]):
        rows = Lines(lines, delimiter)
    elif delimiter == " ":
        rows = joined_blocks(spaced_rows(lines))
    else:
        ended = (f"{line}\n" for line in lines)
        cells = csv.reader(ended, delimiter=delimiter, skipinitialspace=True)
        rows = joined_blocks(list(map(tidied, cells)))
    declared = len(rows) > 3 and (formats.line_of_counts(rows) or formats.orange_header(rows))
    return Sheet(rows, delimiter, doubts=doubts, declared=declared or Options())


def _stands_alone(line: str, delimiter: str) -> bool:
    """It needs no other line to be split: it has no open quotation, nor a name of two words."""
    if delimiter == " ":
        return not re.match(r'\s*[^"#\s]\S*\s+[^-+.\d\s"]', line)
    return '"' not in line or line.count('"') % 2 == 0


def _delimiter(lines: list[str], doubts: Doubts) -> str:
    # Titles and notes do not follow the table's pattern, so judge by the rows with numbers and
    # by the header above them, whose commas cannot be decimal marks.
    rows = [line[:200] for line in lines[:200] if line.strip() and not line.startswith("# ")][:60]
    counted = [place for place, row in enumerate(rows) if re.search(r"\d", row)]
    places = [max(0, counted[0] - 1), *counted[-8:]] if counted else range(len(rows))[:8]
    sample = "\n".join(re.sub(r"(?<=[ ,;]) +", "", rows[place].strip(" ")) for place in places)
    numbers = [re.fullmatch(r"\s*-?\d+(?:,(\d+))?\s*", row) for row in rows[1:]]
    if len(numbers) > 1 and all(numbers) and "," in sample and "," not in rows[0]:
        return _one_column_or_two(rows[0], [each[1] or "" for each in numbers if each], doubts)
    # Spaces separate “A 70,5” from “B 10,1”, but not “Site 1,70” from “Site 2,45”.
    names = {found[1] for row in rows if (found := re.fullmatch(r"(\D+) -?\d+,\d+", row))}
    mixed = "\t" in sample and any(re.search(r"\d  +-?\d", rows[place]) for place in places[1:])
    if mixed or len(names) == len(rows):
        return " "
    marks = [mark for mark in _DELIMITERS if mark in sample]
    for mark in marks:
        cells = [cell for place in places[1:] for cell in split(rows[place], mark)[1:]]
        most = len(cells) / (1 if mark in "\t;|" else 2)
        if all(mark in rows[place] for place in places) and sum(map(is_text, cells)) < most:
            return mark
    if len(marks) < 2:
        return "".join(marks) or " "
    from clevercsv import Detector

    dialect = Detector().detect(sample, delimiters=marks)
    return (dialect and dialect.delimiter) or " "


def _one_column_or_two(top: str, tails: list[str], doubts: Doubts) -> str:
    """`tails` follow the commas of rows such as 1,5. The row above them, `top`, has no comma."""
    # Decimals may begin with a zero, and end in one only to make their lengths equal.
    fits = any(not tail or re.match(r"0.", tail) for tail in tails)
    unfit = len(set(map(len, tails))) > 1 and any(tail.endswith("0") for tail in tails)
    score = ORDINARY + (len(re.sub(r"[(\[].*", "", top).split()) < 3) + 3 * fits - 2 * unfit
    one = Candidate(_("One column with decimal commas"), Options(delimiter=";"), score)
    two = Candidate(_("Two columns"), Options(delimiter=","))
    chosen = doubts.choose(_("The commas could be decimal marks."), two, one)
    return "," if chosen == two.options else "\t"
