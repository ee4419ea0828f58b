"""Every cell of a sheet as a number or as what else it is: the evidence for all readings."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import islice, pairwise, starmap
from typing import Any

import numpy as np

from app.files.spreadsheet import unguarded
from app.files.tables.doubt import ORDINARY, Candidate, Doubts
from app.files.tables.labels import one_line
from app.files.tables.numerals import LONG_EXPONENT, is_missing, numeral, plain_floats
from app.files.tables.options import Options
from app.files.tables.rows import PADDING, Lines, Sheet
from app.language import _
from app.limits import check_grid

BLANK, MISSING, TEXT, NUMBER = range(4)
"""A cell's type. Those above NUMBER are numbers too, one for each unit."""

_SWAPPED = str.maketrans(".,", ",.")
_RULE = re.compile(r"[:+|]?[-=]{3,}[-=:+|]*|```\w*|")
_COMMENT = re.compile(r"(?!#(N/A|[A-Z/0]+[!?])$)(#|//)")
_PLAIN = {mark: re.compile(rf"-?[0-9]{{1,99}}([{mark}][0-9]{{1,99}})?") for mark in ".,"}
_MARK = re.compile("[.,．，]")
_CHUNK = 40_000


def _parsed(units: dict[str, int], decimal: str, formulas: bool, cell: str) -> tuple[float, int]:
    """The value and the type. A new unit is added to `units`, while they fit in a byte."""
    if _PLAIN[decimal].fullmatch(cell):
        return float(cell.replace(",", ".")), NUMBER
    if formulas and cell.startswith("="):
        return math.nan, NUMBER
    if not (found := numeral(cell)):
        return math.nan, BLANK if not cell else MISSING if is_missing(cell) else TEXT
    value, code = found.value(decimal), units.setdefault(found.unit, NUMBER + len(units))
    return math.nan if value is None or code > 127 else value, TEXT if code > 127 else code


class Grid:
    def __init__(self, sheet: Sheet, options: Options) -> None:
        self.sheet, self.options, self.doubts = sheet, options, Doubts(sheet.doubts)
        self.tidy, rows = unguarded if sheet.verbatim else one_line, sheet.rows
        step = len(rows) // 12 + 1 if isinstance(rows, Lines) else 1
        sample = [row for index in range(step // 2, len(rows), step) if (row := rows[index])]
        width = max(map(len, sample), default=1)
        # A long list of pairs begins with one name many times over.
        opening = Counter(cell for row in islice(rows, 30 * (width < 20)) for cell in row[:3])
        check_grid(len(rows), width, options.kind == "pairs" or max([0, *opening.values()]) > 20)
        self.decimal = options.decimal or self._decimal_mark(sample)
        self.values = np.full((len(rows), width), np.nan)
        self.types = np.zeros(self.values.shape, np.int8)
        self.parse = lru_cache(9999)(partial(_parsed, {"": NUMBER}, self.decimal, bool(sheet.name)))
        # NumPy parses the columns of plain numbers. The text of those at the edges is kept.
        usual = enumerate(sample[len(sample) // 2] if sample else [])
        edges = [c for c, cell in usual if c < 2 or self.parse(cell)[1] != NUMBER]
        self._texts = {column: [""] * len(rows) for column in edges[:30]}
        for start in range(0, len(rows), size := _CHUNK // (width + 200) + 1):
            chunk = range(start, min(start + size, len(rows)))
            if not (isinstance(rows, Lines) and self._load(rows.lines[start : chunk.stop], start)):
                for index in chunk:
                    self._fill(index)
        self.filled: list[int] = np.flatnonzero(self.types.any(axis=1)).tolist()
        self.numbers = (self.types >= NUMBER).sum(axis=1)

    def _decimal_mark(self, sample: list[list[str]]) -> str:
        """By the cells that make sense with only one mark."""
        cells, mark = [cell for row in sample for cell in row[:2000]], self.sheet.delimiter
        found = filter(None, map(numeral, islice(filter(_MARK.search, cells), 2000)))
        fits = {each.digits: [m for m in ".," if each.value(m) is not None] for each in found}
        votes = Counter(marks[0] for marks in fits.values() if len(marks) == 1)
        either = next((digits for digits, marks in fits.items() if len(marks) == 2), "")
        if votes or not re.search("[.,]", either) or mark == "," or ("." in either and mark != ";"):
            return max(".,", key=votes.__getitem__)
        # 850 beside 1,234 shows grouping; 1,234 between semicolons alone shows a decimal comma.
        grouped = any(re.fullmatch(r"\D*[0-9]{3}\D*", cell) for cell in cells)
        point = ORDINARY + (mark != ";" and (grouped or max("".join(cells)) >= "\u3040"))
        comma = ORDINARY + (mark == ";" and "," in either and not grouped)
        reason = _("“{cell}” could have a decimal mark or a thousands separator.")
        first = Candidate(_("The point is the decimal mark"), Options(decimal="."), point)
        second = Candidate(_("The comma is the decimal mark"), Options(decimal=","), comma)
        return self.doubts.choose(reason.format(cell=either), first, second).decimal or "."

    def _run(self, cells: list[str]) -> Iterable[Any]:
        """Their values, and their types."""
        if len(cells) > 18 and (plain := plain_floats(cells, self.decimal)):
            return plain, NUMBER * ~np.isnan(plain)
        return zip(*map(self.parse, cells), strict=True)

    def _fill(self, row: int) -> None:
        cells = self.sheet.rows[row]
        if (more := len(cells) - self.values.shape[1]) > 0:
            check_grid(len(self.values), len(cells), True)
            self.values = np.pad(self.values, ((0, 0), (0, more)), constant_values=np.nan)
            self.types = np.pad(self.types, ((0, 0), (0, more)))
        for column, texts in self._texts.items():
            texts[row] = cells[column] if column < len(cells) else ""
        ends = [0, 2, len(cells)] if len(cells) > 20 else [0, len(cells)] * bool(cells)
        for part in starmap(slice, pairwise(ends)):
            self.values[row, part], self.types[row, part] = self._run(cells[part])

    def _load(self, lines: list[str], start: int) -> bool:
        """Has NumPy parse some lines. False if they are not clean."""
        mark, swap = self.sheet.delimiter, _SWAPPED if self.decimal == "," else {}
        if any(not line.strip() or ("-" in line and LONG_EXPONENT.search(line)) for line in lines):
            return False
        lines = [line.translate(swap) for line in lines] if swap else lines
        texts: dict[int, list[str]] = {column: [] for column in self._texts}

        def keep(column: int, cell: str) -> float:
            texts[column].append(cell.translate(swap).strip(PADDING))
            return 0

        keepers: dict[Any, Any] = {column: partial(keep, column) for column in texts}
        delimiter = None if mark == " " else mark.translate(swap)
        try:
            block = np.loadtxt(lines, float, None, delimiter, keepers, ndmin=2, quotechar='"')
        except (ValueError, IndexError):
            return False
        quoted = any(cell.startswith('"') for cells in texts.values() for cell in cells)
        part, width = slice(start, start + len(lines)), block.shape[1]
        fits = len(block) == len(lines) and width <= self.values.shape[1]
        if quoted or not fits or not np.isfinite(block).all():
            return False
        self.values[part, :width], self.types[part, :width] = block, NUMBER
        for column, cells in texts.items():
            self._texts[column][part] = cells
            self.values[part, column], self.types[part, column] = self._run(cells)
        return True

    def text(self, row: int, column: int) -> str:
        kept = self._texts.get(column)
        return kept[row] if kept else "".join(self.sheet.rows[row][column : column + 1])

    def texts(self, rows: Sequence[int], column: int) -> list[str]:
        return [self.text(row, column) for row in rows]

    def is_comment(self, row: int) -> bool:
        """“#1, 70, 90” is an item, and so is a row that begins with a spreadsheet's “#N/A”."""
        first = self.text(row, 0)
        return bool(_COMMENT.match(first)) and (first[1:2] in (" ", "#") or not self.numbers[row])

    def lines(self) -> list[int]:
        """The rows that are neither blank, nor comments, nor rules as under a Markdown header."""
        rows, kept = self.sheet.rows, self.options.kept_rows
        worded = np.flatnonzero(self.numbers == 0).tolist()
        rules = {row for row in worded if all(map(_RULE.fullmatch, rows[row]))}
        return [r for r in self.filled if r in kept or not (r in rules or self.is_comment(r))]


def counts_up(values: Sequence[float]) -> bool:
    """0, 1, 2, … or 1, 2, 3, …"""
    return any(all(v == n for n, v in enumerate(values, start)) for start in (0, 1))
