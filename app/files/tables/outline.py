"""Which rows of a table are its header and its body, and which columns hold numbers."""

from itertools import pairwise

import numpy as np

from app.files.tables import words
from app.files.tables.doubt import ORDINARY, Candidate
from app.files.tables.grid import NUMBER, TEXT, Grid, counts_up, row_ends
from app.files.tables.numerals import halfwidth, is_missing, is_number
from app.files.tables.options import Options
from app.files.tables.rows import padded
from app.language import _

# Text no longer than this, alone in its row, is an item whose values are missing.
_LONGEST_NAME = 12


def numeric_columns(grid: Grid, rows: list[int]) -> dict[int, int]:
    """The columns in which at least half of the cells are numbers of one type, and that type."""
    types = grid.types[rows]
    counts, usual = (types == NUMBER).sum(axis=0, dtype=np.int32), np.full(types.shape[1], NUMBER)
    for column in np.flatnonzero((types > NUMBER).any(axis=0)):
        tally = np.bincount(types[:, column])[NUMBER:]
        counts[column], usual[column] = tally.max(), NUMBER + tally.argmax()
    numeric = types.any(axis=0) & (2 * counts >= (types >= TEXT).sum(axis=0, dtype=np.int32))
    return dict(zip(np.flatnonzero(numeric).tolist(), usual[numeric].tolist(), strict=True))


class Outline:
    """`headers` are all the rows that head the columns, and `header` the best of them."""

    def __init__(self, grid: Grid, lines: list[int]) -> None:
        self.grid, self._rows, options = grid, grid.sheet.rows, grid.options
        self._spaced = grid.sheet.delimiter == " "
        lines = [r for r in lines if r >= (options.header or 0) and r not in options.skipped_rows]
        counted = [row for row in lines if grid.numbers[row]]
        ends = row_ends(grid.types[counted])
        self._width = (
            int(np.sort(ends)[(len(ends) - 1) // 2]) if len(ends) > 2 else int(max(ends, default=1))
        )
        """Of a usual row of numbers."""
        # The first row with numbers may be a header of years.
        self._types = numeric_columns(grid, counted[1:] if len(counted) > 2 else counted)
        self._sample = list(self._types)[:60]
        self._has_labels = len(self._types) < self._width
        self.headers, start = [options.header or 0], (options.header or 0) + 1
        if options.header is None:
            self.headers, start = self._top(lines)
        taken = options.kept_rows | options.skipped_rows | {-1}
        self.headers = [row for row in self.headers if row not in taken and self._rows[row]]
        self.header = max(self.headers, key=self._worth, default=None)
        body = [row for row in lines if row >= start]
        self.body = sorted({*self._without_notes(body), *options.kept_rows.intersection(lines)})
        named = [] if self.header is None else self.as_header(self.header)
        self.names = padded(named, grid.types.shape[1])[: grid.types.shape[1]]

    def as_header(self, index: int) -> list[str]:
        """The row with each name above its column."""
        row, sheet = self._rows[index], self.grid.sheet
        if sheet.verbatim or sheet.names:
            return row
        if self.grid.is_comment(index) and not (row[0] == "#" and len(row) == self._width):
            row = [first, *row[1:]] if (first := row[0].lstrip("#/ ")) else row[1:]
        # R and pandas print no header above their row names.
        heads_names = len(row) < 2 or (words.NAME.fullmatch(row[0]) and 1 in self._types)
        short = len(row) == self._width - 1 and all(row) and (self._spaced or not heads_names)
        return ["", *row] if short else row

    def _parts(self, row: list[str]) -> tuple[list[str], list[str], list[str]]:
        """The cells above numeric columns, those of them that fit there, and the other texts."""
        cells = [halfwidth("".join(row[column : column + 1])) for column in self._sample]
        pairs = zip(cells, self._types.values(), strict=False)
        fitting = [cell for cell, usual in pairs if self.grid.parse(cell)[1] in (NUMBER, usual)]
        others = (cell for c, cell in enumerate(row[:60]) if c not in self._types)
        return cells, fitting, [halfwidth(cell) for cell in others if not is_missing(cell)]

    def _top(self, lines: list[int]) -> tuple[list[int], int]:
        """Every header row, and the first item, which may be one with values missing."""
        headers: list[int] = []
        items: list[int] = []
        for index, below in pairwise([*lines[:200], -1]):
            row = self._rows[index]
            cells, numbers, _texts = self._parts(row)
            prose = self._spaced and len(row) > self._width and not is_number(row[0])
            above = [r for r in headers if not self._spaced or len(self._rows[r]) < self._width + 2]
            incomplete = numbers or any(cell and is_missing(cell) for cell in cells)
            # Right above the items, “A,,” is one of them rather than a title.
            touches_items = len(row) > 1 and not self._spaced and below == index + 1
            short_name = len(row[0]) <= _LONGEST_NAME
            if index not in self.grid.options.kept_rows and self._is_header(index, above, below):
                headers, items = [*headers, index], []
            elif len(numbers) == len(cells) and not (prose and index == lines[0]):
                items.append(index)
                break
            elif headers or (incomplete and not prose) or (touches_items and short_name):
                items.append(index)
        start = items[0] if items else len(self._rows)
        # numpy.savetxt writes its header as a comment, and “#” may head a column of row numbers.
        for index in range(max(0, start - 3), start if items and not headers else 0):
            if self.grid.is_comment(index) and (index == start - 1 or self._rows[index][0] == "#"):
                fits = not self._spaced or sum(map(bool, self.as_header(index))) <= self._width
                if fits and self._is_header(index, [], -1):
                    headers.append(index)
        return headers, start

    def _is_header(self, index: int, above: list[int], below: int) -> bool:
        row = self.as_header(index)
        cells, numbers, texts = self._parts(row)
        named = sum(not is_missing(cell) for cell in cells) - len(numbers)
        if numbers:
            reason = _("Row {row} could be the header or an item.").format(row=index + 1)
            score = 0 if below < 0 else self._numbers_as_header(row, above, below)
            header = Candidate(_("The header"), Options(header=index), score)
            item = Candidate(_("An item"), Options(kept_rows=frozenset([index])))
            return self.grid.doubts.choose(reason, header, item).header is not None
        # Half will do if the first or the last column has no header.
        worded = 2 * named + (not all(row[:1] + cells[-1:])) > len(cells) > 0
        if not above:
            return worded
        # Under a header, “A, ill, ill” is an item with bad cells, and “-, cm, -” gives units.
        if any(words.LABELS.fullmatch(halfwidth(cell)) for cell in row[:60]):
            return True
        if not texts:
            lone = len(cells) < 2 or any(cell.startswith("#") for cell in cells)
            return self._has_labels or (not lone and (named > 0 or set(cells) - {""} == {"-"}))
        settled = any(words.LABELS.fullmatch(cell) for r in above for cell in self._rows[r][:60])
        about = any(map(words.ABOUT_COLUMNS.fullmatch, [*texts, *cells * worded]))
        return about or (worded and len(set(cells)) > 1 and not settled)

    def _numbers_as_header(self, row: list[str], above: list[int], below: int) -> int:
        """The score of years, question numbers or times as the names of the columns."""
        cells, numbers, texts = self._parts(row)
        if any(map(is_missing, cells[1:])):
            return 0
        corners = texts or [cell for cell in cells[:1] if cell and cell not in numbers]
        says_so = any(
            words.LABELS.fullmatch(c) or words.ABOUT_COLUMNS.fullmatch(c) for c in corners
        )
        # “case” may be a group that other rows are in, too.
        later = (self._rows[r][:60] for r in self.grid.filled[:50] if r >= below)
        says_so = says_so and not any(corners[0] in cells for cells in later)
        no_label = not corners and (self._has_labels or not row[0])
        values = [self.grid.parse(cell)[0] for cell in numbers]
        steps, under = np.diff(values), self.grid.values[below, self._sample]
        if all(map(words.YEAR.fullmatch, numbers)):
            alike = all(1000 < value < 3000 for value in under[-len(numbers) :])
            spanning = (len(set(self._parts(self.as_header(r))[0]) - {""}) for r in above)
            if not says_so and above and (alike or (not no_label and len(cells) in spanning)):
                return 0
            close = all(abs(steps) <= 25) + (len(steps) > 0 and all(steps == 1))
            unlike = 3 * says_so + no_label + close
            return ORDINARY + unlike - alike * (1 if len(steps) and all(steps > 0) else 3)
        if above:
            return 0
        # pandas heads unnamed columns 0, 1, 2, and gives each of its floats a point.
        floats = all("." in cell for cell in self._parts(self._rows[below])[0])
        counts, ordered = counts_up(values), len(steps) > 0 and all(steps > 0)
        unnamed = counts and len(values) > 2 and row[0] == "0" and floats
        if says_so or unnamed or (no_label and (counts or ordered)) or len(cells) > 3 * len(values):
            return ORDINARY + 1
        even = len(values) > 4 and ordered and np.ptp(steps) == 0 and np.ptp(np.diff(under)) > 0
        return ORDINARY if no_label or even else 0

    def _worth(self, index: int) -> tuple[bool, int, int, int]:
        """Of several headers, the best has a name for each column, rather than a unit or a year."""
        row = self.as_header(index)
        cells = {halfwidth(cell) for cell in row[:60] if not is_missing(cell)}
        about = sum(bool(words.ABOUT_COLUMNS.fullmatch(cell)) for cell in cells)
        fits = not self._spaced or len(row) == self._width
        names = self._parts(row)[0]
        return fits, any(names) + all(names), len(cells) - 2 * about, index

    def _without_notes(self, body: list[int]) -> list[int]:
        """A note under the table says that it is one, or is prose that stands apart."""
        # Items may be named as notes begin: “(a)”, “1) Oak” or “10:30”.
        end, named_so = len(body), body and words.NOTE.match(self.grid.text(body[0], 0))
        for place in reversed(range(1, len(body))):
            row = self._rows[body[place]]
            cells, numbers, _texts = self._parts(row)
            text = halfwidth(" ".join(filter(None, row)))
            says_so = words.NOTE.match(text) and not (is_number(row[0]) or (named_so and row[1:]))
            if len(numbers) == len(cells) or (numbers and not (self._spaced or says_so)):
                break
            apart = body[place] - body[place - 1] > 1 and not (place > 1 and body[1] - body[0] > 1)
            like_item = numbers and len(row) <= self._width and row[0].count(" ") < 4
            if says_so or (apart and len(text) > _LONGEST_NAME and not like_item):
                end = place if self._spaced or apart or not (numbers or any(cells[1:])) else end
        return body[:end]
