"""Where in a table a matrix could stand: its rows, its header and its column of labels."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import filterfalse, islice
from typing import NamedTuple

from app.files.tables.numerals import halfwidth, is_missing, is_number, is_text
from app.files.tables.options import Options, Role
from app.files.tables.words import NOTE, TOTAL, Rows, counts_up, is_comment, is_rule, padded

# A table with more rows than this beyond its width is too tall to be a matrix.
_MOST_TITLES_AND_NOTES = 40


class Run(NamedTuple):
    """Neighbouring cells of one row."""

    row: int
    start: int
    """The first cell's place among the frame's columns."""
    cells: list[str]


@dataclass(frozen=True)
class Frame:
    header: int | None
    top: list[str]
    """The filled cells of the header."""
    sides: list[str]
    """Each row's label; empty if there is no column of labels."""
    runs: list[Run]
    """Each row's values."""
    columns: list[int]
    """The places in the file of the columns in use, the labels first."""
    needs_names: bool
    """It takes in text or passes over numbers, which only matching names can justify."""

    def tops(self) -> list[list[str]]:
        """The names along the top, of which the first may be a corner such as “km”."""
        has_corner = self.sides and self.top and is_text(self.top[0])
        return [self.top, self.top[1:]] if has_corner else [self.top]


def frames(rows: Rows, options: Options) -> Iterator[Frame]:
    """Likeliest first."""
    width = max(map(len, rows.values()), default=0)
    tallest = width + _MOST_TITLES_AND_NOTES
    lines = ((i, row) for i, row in rows.items() if not (is_comment(row) or is_rule(row)))
    rows = dict(islice(lines, tallest + 1))
    if len(rows) > tallest:
        return
    label, measured = _columns(rows, width, options.roles)
    columns = measured if label is None else [label, *measured]
    if columns != list(range(width)):
        rows = {i: list(map(padded(row, width).__getitem__, columns)) for i, row in rows.items()}
    rows = {i: row for i, row in rows.items() if any(row) and i >= (options.header or 0)}
    counted = [i for i, row in rows.items() if _holds_values(row) and i != options.header]
    for header, body in _blocks(rows, counted, options):
        top = [] if header is None else list(filter(None, rows[header]))
        passed = [top if index == header else rows[index] for index in counted if index < body[0]]
        edges = [index for index in body[:2] + body[-2:] if index not in counted]
        for labelled in (False, True) if label is None else (True,):
            sides = [rows[index][0] for index in body] if labelled else []
            # Rows and columns of numbers that this frame does not take for distances.
            numbers = [*passed, sides] if labelled and label is None else passed
            has_prose = not all(is_missing(c) for index in edges for c in rows[index][labelled:])
            needs_names = has_prose or not all(map(_numbers_items, numbers))
            if (numbers and len(body) < 2) or (needs_names and not (top and sides)):
                continue
            runs = [Run(index, int(labelled), rows[index][labelled:]) for index in body]
            yield Frame(header, top, sides, runs, columns, needs_names)


def _holds_values(row: list[str]) -> bool:
    """Mostly numbers, apart from a label. A few cells are enough to tell."""
    cells = list(islice(filterfalse(is_missing, filter(None, row)), 12))
    return sum(map(is_number, cells)) >= max(1, sum(map(is_text, cells[1:])))


def _numbers_items(cells: list[str]) -> bool:
    return len(cells) > 2 and counts_up(cells)


def _columns(rows: Rows, width: int, roles: Mapping[int, Role]) -> tuple[int | None, list[int]]:
    """The column of labels, if any is text, and the columns that may hold distances."""
    unused = set(range(width))
    for row in rows.values():
        # A title may stand in a column of its own.
        if unused and (len(row) - row.count("") > 1 or _holds_values(row)):
            unused = {column for column in unused if not any(row[column : column + 1])}
    sample = [padded(row, width) for row in list(rows.values())[-12:] if _holds_values(row)]

    def role(column: int) -> Role:
        if column in unused:
            return "left out"
        is_words = 2 * sum(is_text(row[column]) for row in sample) > len(sample)
        return "label" if is_words else "measurement"

    found = {column: roles.get(column) or role(column) for column in range(width)}
    label = next((column for column in (*roles, *found) if found.get(column) == "label"), None)
    return label, [column for column in found if found[column] == "measurement"]


def _blocks(
    rows: Rows, counted: list[int], options: Options
) -> Iterator[tuple[int | None, list[int]]]:
    """Each choice of a header and a body around the `counted` rows, which hold values."""
    if not counted:
        return
    indices = list(rows)
    first, last = indices.index(counted[0]), indices.index(counted[-1])
    # A triangle's empty row has no values, while a title, a header or a note may have some.
    begins = range(max(0, first - 2), first + 4)
    ends = list(range(min(last + 3, len(indices)), last, -1))
    closing = halfwidth(rows[counted[-1]][0])
    if NOTE.match(closing) or TOTAL.fullmatch(closing):
        ends.append(last)
    for begin in begins:
        for body in filter(None, (indices[begin:end] for end in ends)):
            header = indices[begin - 1] if begin and options.header != -1 else None
            if _obeys(options, header, body):
                yield header, body


def _obeys(options: Options, header: int | None, body: list[int]) -> bool:
    return options.header in (None, -1, header) and options.kept_rows <= set(body)
