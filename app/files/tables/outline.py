"""Which rows of a table of points are its header and its items."""

import re
from collections.abc import Set
from dataclasses import dataclass
from itertools import pairwise

from app.files.tables.numerals import common_unit, halfwidth, is_missing, is_number

Rows = dict[int, list[str]]
"""The rows that have something in them, by their place in the file."""

NAME = re.compile(r"(?i)(.*[ _])?(name|label)s?|.*(名前|氏名|名称|名)|ラベル")
IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?id|.*[ _]no\.|nr\.?|no\.|row|unnamed: 0)|.*[a-z](ID|Id)|[Nn]o|#|№|.*(番号|コード|[^\x00-\x7f]ID)"
)
_YEAR = re.compile(r"(1[89]|2[01])[0-9]{2}年?")
_ABOUT_COLUMNS = re.compile(r"(?i)units?|years?|単位|年度?|[(\[].*[)\]]")
_NOTE = re.compile(r"(?i)(sources?|notes?|quelle)\b|[*※(注]|出典|出所|資料|.*:")
_TOTAL = re.compile(r"(?i)(grand )?total|sum|summe|gesamt|mean|average|合計|総計|計|平均点?")


@dataclass(frozen=True)
class Outline:
    header: int | None
    names: list[str]
    """Each column's header; empty if there is no header row."""
    body: list[int]
    numeric: list[int]


def is_comment(row: list[str]) -> bool:
    return row[0].startswith(("#", "//")) and (
        row[0][1:2] in (" ", "#") or not any(map(is_number, row))
    )


def padded(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))


def numeric_columns(rows: list[list[str]], width: int) -> list[int]:
    """The columns in which at least half of the cells are numbers with one unit."""
    sample = [padded(row, width) for row in rows[:: len(rows) // max(20, 4000 // width) + 1]]
    found = []
    for column, cells in enumerate(zip(*sample, strict=False)):
        filled = [cell for cell in cells if not is_missing(cell)]
        filled = filled or [row[column] for row in rows if column < len(row) and row[column]][:50]
        if filled and 2 * common_unit(filled)[1] >= sum(not is_missing(cell) for cell in filled):
            found.append(column)
    return found


class _Finder:
    def __init__(self, rows: Rows, spaced: bool) -> None:
        self.comments = {index for index, row in rows.items() if is_comment(row)}
        counted = [r for i, r in rows.items() if i not in self.comments and any(map(is_number, r))]
        lengths = sorted(map(len, counted)) or [1]
        # Between spaces a title has as many cells as words, so go by the usual row.
        self.usual = lengths[len(lengths) // 2]
        self.width = max(lengths[-1], *(len(row) for row in rows.values() if not spaced), 1)
        self.rows, self.spaced = rows, spaced
        self.numeric = numeric_columns(counted[1:] if len(counted) > 3 else counted, self.width)

    def split(self, index: int) -> tuple[list[str], list[str]]:
        """A row's cells in the numeric columns, and the text in its others."""
        cells, numeric = padded(self.rows[index], self.width), set(self.numeric)
        others = [
            halfwidth(cell) for column, cell in enumerate(cells) if cell and column not in numeric
        ]
        return [cells[column] for column in self.numeric], others

    def as_header(self, index: int) -> list[str]:
        row = self.rows[index]
        if index in self.comments and not (row[0] == "#" and len(row) == self.usual):
            first = row[0].lstrip("#/ ")
            row = [first, *row[1:]] if first else row[1:]
        # R leaves out the header of its row names.
        short = len(row) == self.usual - 1 and all(row) and (len(row) > 1 or self.spaced)
        return padded(["", *row] if short else row, self.width)

    def names_columns(self, index: int) -> bool:
        """Text above most of the numeric columns, and no numbers."""
        header = self.as_header(index)
        cells = [header[column] for column in self.numeric]
        words = sum(not is_missing(cell) for cell in cells)
        filled = sum(map(bool, header))
        if self.spaced and filled > self.usual and index in self.comments:
            return False
        enough = 2 * words > len(cells) or (2 * words == len(cells) and not header[0])
        return enough and not any(map(is_number, cells))

    def numbers_columns(self, index: int, first: bool, below: list[int]) -> bool:
        """Numbers that head columns, such as years or question numbers."""
        cells, others = self.split(index)
        numbers = [halfwidth(cell) for cell in cells if is_number(cell)]
        if any(is_missing(cell) for cell in cells[1:]) or not numbers:
            return False
        corner = others or [halfwidth(cell) for cell in cells[:1] if cell and not is_number(cell)]
        if all(_YEAR.fullmatch(number) for number in numbers):
            rising = all(a < b for a, b in pairwise(numbers))
            if len(numbers) == 1 and below:
                rising = not any(_YEAR.fullmatch(cell) for cell in self.split(below[0])[0])
            if first and rising:
                return True
            has_labels = len(self.numeric) < self.usual
            return any(map(_ABOUT_COLUMNS.fullmatch, corner)) or (has_labels and not corner)
        if any(NAME.fullmatch(cell) or IDENTIFIER.fullmatch(cell) for cell in corner):
            return first
        counting = numbers in ([str(n + start) for n in range(len(numbers))] for start in (0, 1))
        return first and counting and not self.rows[index][0] and not corner

    def is_second_header(self, index: int) -> bool:
        """A row like “A, absent, absent” is an item with bad cells, not another header."""
        cells, others = self.split(index)
        about = any(map(_ABOUT_COLUMNS.fullmatch, [*others, *map(halfwidth, cells)]))
        return about or len(set(cells)) > 1 or not others

    def top(self) -> tuple[list[int], int]:
        """The header rows, and the first row of items."""
        indices = [index for index in self.rows if index not in self.comments]
        headers: list[int] = []
        incomplete: list[int] = []
        for place, index in enumerate(indices):
            cells = self.split(index)[0]
            if self.numbers_columns(index, not headers, indices[place + 1 :]) or (
                self.names_columns(index) and (not headers or self.is_second_header(index))
            ):
                headers.append(index)
                incomplete.clear()
            elif all(map(is_number, cells)) and not (
                self.spaced
                and len(self.rows[index]) > self.usual
                and place == 0
                and not any(map(is_number, self.rows[index][:1]))
            ):
                return headers, [*incomplete, index][0]
            elif headers or any(map(is_number, cells)):
                incomplete.append(index)
            elif len(self.rows[index]) > 1 and not self.spaced and index + 1 in self.rows:
                # Right above the items, “A,,” is an item with missing values rather than a title.
                incomplete.append(index)
        return headers, [*incomplete, max(self.rows) + 1][0]

    def best_header(self, headers: list[int]) -> int:
        def worth(index: int) -> tuple[bool, int, int]:
            cells = {halfwidth(cell) for cell in self.as_header(index) if cell}
            about = sum(bool(_ABOUT_COLUMNS.fullmatch(cell)) for cell in cells)
            fits = not self.spaced or len(self.as_header(index)) == self.width
            return fits, len(cells) - 2 * about, index

        return max(headers, key=worth)

    def without_footer(self, body: list[int]) -> list[int]:
        """Notes and totals below the table are not items."""
        end = len(body)
        for place in reversed(range(1, len(body))):
            row = self.rows[body[place]]
            filled = [cell for cell in row if cell]
            note = _NOTE.match(halfwidth(filled[0]))
            apart = body[place] - body[place - 1] > 1 and (place < 2 or body[1] - body[0] == 1)
            prose = (len(filled) == 1 or self.spaced) and not is_number(filled[0])
            if _TOTAL.fullmatch(filled[0]) or (
                prose and (note or apart) and not all(map(is_number, self.split(body[place])[0]))
            ):
                end = place
            elif any(map(is_number, row)):
                break
        return body[:end]


def outline(rows: Rows, spaced: bool, header: int | None, kept: Set[int]) -> Outline:
    """`header` overrules with a row's place, or −1 for none. The `kept` rows are items."""
    finder = _Finder({i: row for i, row in rows.items() if header is None or i >= header}, spaced)
    start = 0 if header is None else header + 1
    if header is None:
        headers, start = finder.top()
        # numpy.savetxt writes its header as a comment.
        above = [i for i in finder.comments if i == start - 1 or rows[i][0] == "#"]
        above = [i for i in above if i < start and finder.names_columns(i)]
        header = finder.best_header(headers or above) if headers or above else None
    body = [index for index in finder.rows if index >= start and index not in finder.comments]
    body = sorted({*finder.without_footer(body), *kept})
    if header not in rows or header in kept:
        header = None
    names = [] if header is None else finder.as_header(header)
    width = max([len(rows[index]) for index in body], default=1)
    if not spaced:
        width = max(width, len(names))
    numeric = numeric_columns([rows[index] for index in body], width)
    return Outline(header, padded(names, width)[:width] if names else [], body, numeric)
