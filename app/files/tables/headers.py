"""Which rows at the top of a table of points are headers, and where its items begin."""

from itertools import pairwise

from app.files.tables.numerals import common_unit, halfwidth, is_missing, is_number, unit_of
from app.files.tables.words import (
    ABOUT_COLUMNS,
    ITEM,
    NAME,
    YEAR,
    Rows,
    counts_up,
    heads_labels,
    is_comment,
    is_rule,
    padded,
)


def numeric_columns(rows: list[list[str]], width: int) -> dict[int, str]:
    """The columns in which at least half of the cells are numbers with one unit, and that unit."""
    sample = [padded(row, width) for row in rows[:: len(rows) // max(20, 1000 // width) + 1]]
    found = {}
    for column, cells in enumerate(zip(*sample, strict=False)):
        if all(map(is_missing, cells)):
            cells = tuple(row[column] for row in rows if column < len(row))
        filled = [cell for cell in cells if not is_missing(cell)]
        unit, count = common_unit(filled)
        if any(cells) and 2 * count >= len(filled):
            found[column] = unit
    return found


def _extent(row: list[str]) -> int:
    """The length without any empty cells at the end."""
    end = len(row)
    while not row[end - 1]:
        end -= 1
    return end


class Table:
    """Rows of points, with a first impression of which columns hold the numbers."""

    def __init__(self, rows: Rows, spaced: bool) -> None:
        self.rows, self.spaced = rows, spaced
        self.comments = {index for index, row in rows.items() if is_comment(row)}
        self.lines = [i for i, row in rows.items() if i not in self.comments and not is_rule(row)]
        counted = [
            rows[index] for index in self.lines if any(map(is_number, reversed(rows[index])))
        ]
        lengths = sorted(map(_extent, counted)) or [1]
        # Between spaces a title has as many cells as words, so go by the usual row.
        self.usual = lengths[(len(lengths) - 1) // 2 if len(lengths) > 2 else -1]
        self.width = lengths[-1] if spaced else max(map(len, rows.values()), default=1)
        self.units = numeric_columns(counted[1:] if len(counted) > 2 else counted, self.width)

    def values(self, row: list[str]) -> list[str]:
        """A row's cells in the numeric columns."""
        cells = padded(row, self.width)
        return [halfwidth(cells[column]) for column in self.units]

    def texts(self, row: list[str]) -> list[str]:
        """A row's filled cells in the other columns."""
        return [halfwidth(cell) for c, cell in enumerate(row) if cell and c not in self.units]

    def as_header(self, index: int) -> list[str]:
        """The row with each name above its column."""
        row = self.rows[index]
        if index in self.comments and not (row[0] == "#" and _extent(row) == self.usual):
            first = row[0].lstrip("#/ ")
            row = [first, *row[1:]] if first else row[1:]
        return padded(["", *row] if self._lacks_corner(row) else row, self.width)

    def _lacks_corner(self, row: list[str]) -> bool:
        """R and pandas print no header above their row names."""
        if len(row) != self.usual - 1 or not all(row):
            return False
        if self.spaced:
            return True
        return len(row) > 1 and not (NAME.fullmatch(row[0]) and 1 in self.units)


def find_header(table: Table) -> tuple[int | None, int]:
    """The row of column names, and the row at which the items begin."""
    headers, start = _top(table)
    headers = headers or _commented_headers(table, start)
    return max(headers, key=lambda index: _worth(table, index), default=None), start


def _top(table: Table) -> tuple[list[int], int]:
    """Every header row, and the first item, which may be one with values missing."""
    headers: list[int] = []
    incomplete: list[int] = []
    for index, below in pairwise([*table.lines, -1]):
        if _is_header(table, index, headers, table.rows.get(below, [])):
            headers.append(index)
            incomplete.clear()
        elif _is_complete_item(table, index):
            return headers, [*incomplete, index][0]
        elif headers or not _is_title(table, index):
            incomplete.append(index)
    return headers, incomplete[0] if incomplete else max(table.rows, default=0) + 1


def _is_header(table: Table, index: int, above: list[int], below: list[str]) -> bool:
    row = table.as_header(index)
    if _has_years(table, row):
        return _years_head_columns(table, row, above, below)
    if not all(_is_sentence(table, earlier) for earlier in above):
        return _continues_header(table, index, above)
    return _names_columns(table, row) or _numbers_columns(table, row, below)


def _is_sentence(table: Table, index: int) -> bool:
    """Between spaces, a title's words stand above the columns as their names would."""
    return table.spaced and len(table.rows[index]) > table.usual + 1


def _names_columns(table: Table, row: list[str]) -> bool:
    """Words above most of the numeric columns. “100m” is a word above plain numbers."""
    cells = table.values(row)
    if any(
        unit_of(cell) in ("", unit) for cell, unit in zip(cells, table.units.values(), strict=True)
    ):
        return False
    words = sum(not is_missing(cell) for cell in cells)
    # Half will do beside an empty corner, which is above the row numbers.
    return 2 * words > len(cells) or (2 * words == len(cells) and not row[0])


def _numbers_columns(table: Table, row: list[str], below: list[str]) -> bool:
    """Numbers such as those of questions, in a row that shows itself not to be an item."""
    cells = table.values(row)
    if not cells or any(map(is_missing, cells[1:])):
        return False
    corners = table.texts(row) or cells[:1]
    if any(map(heads_labels, corners)):
        return bool(cells[-1])
    numbers = list(filter(is_number, cells))
    if not numbers or not counts_up(numbers):
        return False
    if not any(corners) or (not row[0] and not table.texts(row)) or ITEM.fullmatch(corners[0]):
        return True
    # pandas heads unnamed columns 0, 1, 2, and gives each of its floats a point.
    unnamed = len(numbers) > 2 and row[0] == "0"
    return unnamed and bool(below) and all("." in cell for cell in table.values(below))


def _has_years(table: Table, row: list[str]) -> bool:
    cells = table.values(row)
    numbers = list(filter(is_number, cells))
    complete = not any(map(is_missing, cells[1:]))
    return bool(numbers) and complete and all(map(YEAR.fullmatch, numbers))


def _years_head_columns(table: Table, row: list[str], above: list[int], below: list[str]) -> bool:
    """Years may also be measurements, such as when each person was born and hired."""
    cells = table.values(row)
    years = list(filter(is_number, cells))
    corners = table.texts(row) or [cell for cell in cells[:1] if cell and not is_number(cell)]
    if any(ABOUT_COLUMNS.fullmatch(cell) or heads_labels(cell) for cell in corners):
        return True
    if not above and len(years) > 1 and all(a < b for a, b in pairwise(years)):
        return True
    if any(map(YEAR.fullmatch, table.values(below))):
        return False
    lacks_label = len(table.units) < table.usual and not corners
    return lacks_label or not any(_tells_columns_apart(table, index) for index in above)


def _tells_columns_apart(table: Table, index: int) -> bool:
    """Unlike a heading that spans several columns."""
    return len(set(table.values(table.as_header(index))) - {""}) == len(table.units)


def _continues_header(table: Table, index: int, above: list[int]) -> bool:
    """A row like “A, ill, ill” is an item with bad cells, not one more header."""
    row = table.as_header(index)
    cells, texts = table.values(row), table.texts(row)
    if any(map(is_number, cells)):
        return False
    if any(map(heads_labels, filter(None, row))):
        return True
    if not _names_columns(table, row):
        return False
    if not texts or any(map(ABOUT_COLUMNS.fullmatch, [*texts, *cells])):
        return bool(texts) or len(table.units) < table.usual or _looks_worded(cells)
    earlier = [cell for index in above for cell in table.rows[index]]
    settled = any(heads_labels(cell) or ITEM.fullmatch(cell) for cell in earlier)
    return len(set(cells)) > 1 and not settled


def _looks_worded(cells: list[str]) -> bool:
    """With no labels to go by, a lone word or a row of error codes is a bad item."""
    return len(cells) > 1 and not any(cell.startswith("#") for cell in cells)


def _is_complete_item(table: Table, index: int) -> bool:
    row = table.rows[index]
    wordy = table.spaced and len(row) > table.usual and not is_number(row[0])
    is_title = wordy and index == table.lines[0]
    return all(map(is_number, table.values(row))) and not is_title


def _is_title(table: Table, index: int) -> bool:
    """As opposed to the first item of a table without a header, whose values are missing."""
    row = table.rows[index]
    cells = table.values(row)
    if table.spaced and len(row) > table.usual:
        return True
    if any(is_number(cell) or (cell and is_missing(cell)) for cell in cells):
        return False
    # Right above the items, “A,,” is one of them.
    return len(row) == 1 or table.spaced or index + 1 not in table.rows


def _commented_headers(table: Table, start: int) -> list[int]:
    """numpy.savetxt writes its header as a comment, and “#” may head a column of row numbers."""

    def is_header(index: int) -> bool:
        row = table.as_header(index)
        placed = index == start - 1 or table.rows[index][0] == "#"
        is_prose = table.spaced and sum(map(bool, row)) > table.usual
        return placed and not is_prose and _names_columns(table, row)

    return [index for index in table.comments if index < start and is_header(index)]


def _worth(table: Table, index: int) -> tuple[bool, bool, int, int]:
    """Of several headers, the best has a name for each column, rather than a unit or a year."""
    row = table.as_header(index)
    cells = {halfwidth(cell) for cell in row if cell}
    about = sum(bool(ABOUT_COLUMNS.fullmatch(cell)) for cell in cells)
    fits = not table.spaced or len(row) == table.width
    return fits, any(table.values(row)), len(cells) - 2 * about, index
