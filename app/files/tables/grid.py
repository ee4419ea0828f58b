"""Every cell of a sheet as a number or as what else it is: the evidence for all readings."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import islice, pairwise, zip_longest
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from algorithm.arrays import Floats, Ints
from app.files.spreadsheet import unguarded
from app.files.tables.doubt import ORDINARY, Candidate, Doubts
from app.files.tables.labels import one_line
from app.files.tables.numerals import LONG_EXPONENT, is_missing, numeral, plain_floats, plain_words
from app.files.tables.options import Options
from app.files.tables.rows import PADDING, Lines, Sheet
from app.language import _
from app.limits import check_grid

T = TypeVar("T", bound=np.generic)

BLANK, MISSING, TEXT, NUMBER = range(4)
"""A cell's type. Those above NUMBER are numbers too, one for each unit."""

_SWAPPED = str.maketrans(".,", ",.")
# Numbers that differ only in these digits fit the same decimal marks.
_SAME_DIGITS = str.maketrans("23456789", "11111111")
_RULE = re.compile(r"[:+|]?[-=]{3,}[-=:+|]*|```\w*|")
_COMMENT = re.compile(r"(?!#(N/A|[A-Z/0]+[!?])$)(#|//)")
_PLAIN = {mark: re.compile(rf"-?[0-9]{{1,99}}([{mark}][0-9]{{1,99}})?") for mark in ".,"}
_MARK = re.compile("[.,．，]")
# About this many cells are parsed at a time, so that one odd cell slows down only its neighbours.
_CHUNK = 60_000
# From this many cells on, it pays to try them all as plain numbers, or as plain words.
_LONG_RUN = 19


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


@lru_cache(999)
def _marks_that_fit(cell: str) -> str:
    """The decimal marks with which the cell is a number."""
    found = numeral(cell)
    return "".join(mark for mark in ".," if found and found.value(mark) is not None)


class Grid:
    """`values` has each cell's number, or NaN, and `types` its type."""

    def __init__(self, sheet: Sheet, options: Options) -> None:
        self.sheet, self.options, self.doubts = sheet, options, Doubts(sheet.doubts)
        self.tidy, rows = unguarded if sheet.verbatim else one_line, sheet.rows
        sample = list(filter(None, rows.sample() if isinstance(rows, Lines) else rows))
        width = max(map(len, sample), default=1)
        # A long list of pairs begins with one name many times over.
        opening = Counter(cell for row in islice(rows, 30 * (width < 20)) for cell in row[:3])
        check_grid(len(rows), width, options.kind == "pairs" or max([0, *opening.values()]) > 20)
        self.decimal = options.decimal or self._decimal_mark(sample)
        self.values = np.full((len(rows), width), np.nan)
        self.types = np.zeros(self.values.shape, np.int8)
        self.parse = lru_cache(9999)(partial(_parsed, {"": NUMBER}, self.decimal, bool(sheet.name)))
        # NumPy parses the columns of plain numbers. The text of those at the edges is kept.
        usual = self._parse_row(sample[len(sample) // 2])[1] if sample else np.empty(0)
        edges = np.flatnonzero((usual != NUMBER) | (np.arange(len(usual)) < 2))[:30].tolist()
        self._texts = {column: [""] * len(rows) for column in edges}
        # The first row goes alone, since it is likely to be the header.
        starts = range(1, len(rows), max(4, _CHUNK // (width + 200)))
        for start, end in pairwise(sorted({0, *starts, len(rows)})):
            if not (isinstance(rows, Lines) and self._load(rows.lines[start:end], start)):
                self._fill([rows[index] for index in range(start, end)], start)
        self.filled: list[int] = np.flatnonzero(self.types.any(axis=1)).tolist()
        self.numbers = (self.types >= NUMBER).sum(axis=1, dtype=np.int32)
        """How many numbers each row has."""

    def _decimal_mark(self, sample: list[list[str]]) -> str:
        """By the cells that make sense with only one mark."""
        cells, mark = [cell for row in sample for cell in row[:2000]], self.sheet.delimiter
        marked = dict.fromkeys(islice(filter(_MARK.search, cells), 2000))
        fits = {cell: _marks_that_fit(cell.translate(_SAME_DIGITS)) for cell in marked}
        votes = Counter(fits.values())
        either = next((found.digits for c in fits if fits[c] == ".," and (found := numeral(c))), "")
        decided = votes["."] or votes[","] or not re.search("[.,]", either)
        if decided or mark == "," or ("." in either and mark != ";"):
            return max(".,", key=votes.__getitem__)
        # 850 beside 1,234 shows grouping; 1,234 between semicolons alone shows a decimal comma.
        grouped = any(re.fullmatch(r"\D*[0-9]{3}\D*", cell) for cell in cells)
        point = ORDINARY + (mark != ";" and (grouped or max("".join(cells)) >= "\u3040"))
        comma = ORDINARY + (mark == ";" and "," in either and not grouped)
        reason = _("“{cell}” could have a decimal mark or a thousands separator.")
        first = Candidate(_("The point is the decimal mark"), Options(decimal="."), point)
        second = Candidate(_("The comma is the decimal mark"), Options(decimal=","), comma)
        return self.doubts.choose(reason.format(cell=either), first, second).decimal or "."

    def _parse_run(self, cells: Sequence[str]) -> tuple[Floats, NDArray[np.int8]]:
        """Their values, and their types."""
        if len(cells) >= _LONG_RUN:
            if (plain := plain_floats(cells, self.decimal)) is not None:
                return plain, np.where(np.isnan(plain), BLANK, NUMBER).astype(np.int8)
            if plain_words(cells):
                return np.full(len(cells), np.nan), np.full(len(cells), TEXT, np.int8)
        parsed = np.fromiter(map(self.parse, cells), "f8, i1", len(cells))
        return parsed["f0"], parsed["f1"]

    def _parse_row(self, cells: list[str]) -> tuple[Floats, NDArray[np.int8]]:
        """The first cells may be labels, and must not slow down the numbers after them."""
        first, rest = self._parse_run(cells[:2]), self._parse_run(cells[2:])
        return np.append(first[0], rest[0]), np.append(first[1], rest[1])

    def _fill(self, rows: list[list[str]], start: int) -> None:
        """Parses some rows of any cells, along whichever side is longer."""
        width, part = max(map(len, rows)), slice(start, start + len(rows))
        if (more := width - self.values.shape[1]) > 0:
            check_grid(len(self.values), width, True)
            self.values = np.pad(self.values, ((0, 0), (0, more)), constant_values=np.nan)
            self.types = np.pad(self.types, ((0, 0), (0, more)))
        for column, texts in self._texts.items():
            texts[part] = [cells[column] if column < len(cells) else "" for cells in rows]
        if width <= len(rows):
            for column, run in enumerate(zip_longest(*rows, fillvalue="")):
                self.values[part, column], self.types[part, column] = self._parse_run(run)
            return
        for row, cells in enumerate(rows, start):
            filled = row, slice(len(cells))
            self.values[filled], self.types[filled] = self._parse_row(cells)

    def _load(self, lines: list[str], start: int) -> bool:
        """Has NumPy parse some lines. False if they are not clean."""
        mark, swap = self.sheet.delimiter, _SWAPPED if self.decimal == "," else {}
        if not all(map(str.strip, lines)):
            return False
        lines = [line.translate(swap) for line in lines] if swap else lines
        texts: dict[int, list[str]] = {column: [] for column in self._texts}

        def keep(column: int, cell: str) -> float:
            texts[column].append(cell.translate(swap).strip(PADDING))
            return 1

        keepers: dict[Any, Any] = {column: partial(keep, column) for column in texts}
        delimiter = None if mark == " " else mark.translate(swap)
        try:
            loaded = np.loadtxt(lines, float, None, delimiter, keepers, ndmin=2, quotechar='"')
        except (ValueError, IndexError):
            return False
        quoted = any(cell.startswith('"') for cells in texts.values() for cell in cells)
        part, width = slice(start, start + len(lines)), loaded.shape[1]
        fits = len(loaded) == len(lines) and width <= self.values.shape[1]
        if quoted or not fits or not np.isfinite(loaded).all():
            return False
        if not loaded.all() and any("-" in line and LONG_EXPONENT.search(line) for line in lines):
            return False
        self.values[part, :width], self.types[part, :width] = loaded, NUMBER
        for column, cells in texts.items():
            self._texts[column][part] = cells
            self.values[part, column], self.types[part, column] = self._parse_run(cells)
        return True

    def text(self, row: int, column: int) -> str:
        kept = self._texts.get(column)
        return kept[row] if kept else "".join(self.sheet.rows[row][column : column + 1])

    def texts(self, rows: Sequence[int], column: int) -> list[str]:
        if kept := self._texts.get(column):
            return [kept[row] for row in rows]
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
        marked = (
            r for r in np.flatnonzero(self.types[:, 0] < NUMBER).tolist() if self.is_comment(r)
        )
        passed_over = {*rules, *marked} - kept
        return [row for row in self.filled if row not in passed_over]


def block(cells: NDArray[T], rows: Sequence[int], columns: Sequence[int]) -> NDArray[T]:
    """These rows and columns, both rising. Millions of cells are copied only if they must be."""
    down, across = (
        slice(places[0], places[-1] + 1) if places[-1] - places[0] < len(places) else places
        for places in (rows, columns)
    )
    return cells[down][:, across]


def row_ends(marks: NDArray[np.int8 | np.bool_]) -> Ints:
    """Each row's length without its last zeros. As a string's, that takes no look at the rest."""
    return np.strings.str_len(np.ascontiguousarray(marks).view(f"S{marks.shape[1]}"))[:, 0]


def counts_up(values: Sequence[float]) -> bool:
    """0, 1, 2, … or 1, 2, 3, …"""
    return any(all(v == n for n, v in enumerate(values, start)) for start in (0, 1))
