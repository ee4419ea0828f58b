"""The cells of an .xlsx workbook, as text."""

import io
import re
import warnings
import zipfile
from datetime import datetime
from decimal import Decimal
from itertools import islice
from typing import Any

import openpyxl

from app.errors import InputError
from app.files.tables.doubt import Candidate, Doubts
from app.files.tables.options import Options
from app.files.tables.rows import Sheet, padded, tidied
from app.files.tables.words import NOTES_SHEET
from app.language import _
from app.limits import MOST_LINES, check_bytes


def read_workbook(content: bytes, name: str | None) -> Sheet:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read(content, name)
    except InputError:
        raise
    # openpyxl passes on whatever its zip and XML readers raise.
    except Exception as error:
        raise InputError(_("This is not a readable .xlsx workbook.")) from error


def _sheets(content: bytes, results: bool) -> dict[str, Any]:
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=results)
    for sheet in book.worksheets:
        # Some programs record a wrong extent, which would cut the table short.
        sheet.reset_dimensions()
    return {sheet.title: sheet for sheet in book.worksheets}


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if type(value) in (int, float) and "%" in re.sub(r'".*?"|\\.', "", cell.number_format):
        return f"{Decimal(str(value)).scaleb(2):f}%"
    return "" if value is None else str(getattr(value, "text", value))


def _likeliest(sheets: dict[str, Any], doubts: Doubts) -> str | None:
    """The first with numbers, unless it looks like the description of another."""
    counts = {}
    for name, sheet in sheets.items():
        rows = list(sheet.iter_rows(max_row=50, values_only=True))
        numbers = [sum(isinstance(value, int | float) for value in row) for row in rows]
        if sheet.sheet_state == "visible" and sum(map(bool, numbers)) > 1:
            counts[name] = sum(numbers), sum(len(row) - row.count(None) for row in rows)
    candidates: list[Candidate] = []
    for name, (count, cells) in counts.items():
        score = 3 * (not candidates) + (name == max(counts, key=counts.__getitem__))
        score += 2 * (3 * count > cells) - 2 * bool(NOTES_SHEET.search(name))
        candidates.append(Candidate(name, Options(sheet=name), score))
    reason = _("More than one sheet could hold the data.")
    return doubts.choose(reason, *candidates).sheet if candidates else None


def _read(content: bytes, name: str | None) -> Sheet:
    archive, doubts = zipfile.ZipFile(io.BytesIO(content)), Doubts()
    check_bytes(sum(part.file_size for part in archive.infolist()))
    sheets = _sheets(content, results=True)
    name = name or _likeliest(sheets, doubts) or next(iter(sheets))
    if name not in sheets:
        message = _("There is no sheet “{name}”. The sheets are: {names}.")
        raise InputError(message.format(name=name, names=", ".join(sheets)))
    rows = [tidied(map(_text, row)) for row in islice(sheets[name].rows, MOST_LINES)]
    # In its quick mode openpyxl tells neither which rows are hidden nor which cells are formulas.
    xml = archive.read(sheets[name]._worksheet_path).decode(errors="replace")
    hidden = [int(r) - 1 for r in re.findall(r'<row (?=[^>]*hidden="[1t])[^>]*?\br="(\d+)', xml)]
    results = set(re.findall(r'<c (?![^>]*t="str")[^>]*><f\b[^<]*(?:</f>)?(?:<v>([^<]*))?', xml))
    # A program that does not calculate saves no results, or 0 for all. Such cells show formulas.
    zeros = results == {"0"} and sheets[name].parent.calculation.fullCalcOnLoad
    for r, row in enumerate(_sheets(content, False)[name].rows if zeros or "" in results else ()):
        cells = zip(padded(rows[r], len(row)), map(_text, row), strict=True)
        rows[r] = tidied(typed if zeros or not result else result for result, typed in cells)
    while rows and not rows[-1]:
        rows.pop()
    return Sheet(rows, ",", tuple(sheets), name, hidden, doubts)
