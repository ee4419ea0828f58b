"""Which rows of a table of points are its header and its items."""

from collections.abc import Set
from dataclasses import dataclass

from app.files.tables.headers import Table, find_header, numeric_columns
from app.files.tables.numerals import halfwidth, is_number
from app.files.tables.words import NOTE, STATISTIC, TOTAL, Rows, padded

# Text no longer than this, alone in its row, is an item whose values are missing.
_LONGEST_NAME = 12


@dataclass(frozen=True)
class Outline:
    header: int | None
    names: list[str]
    """Each column's header; empty if there is no header row."""
    body: list[int]
    numeric: list[int]


def outline(rows: Rows, spaced: bool, header: int | None, kept: Set[int]) -> Outline:
    """`header` overrules with a row's place, or −1 for none. The `kept` rows are items."""
    table = Table({i: row for i, row in rows.items() if i >= (header or 0)}, spaced)
    header, start = find_header(table) if header is None else (header, header + 1)
    if header not in rows or header in kept:
        header = None
    below = [index for index in table.lines if index >= start]
    if len(below) > 2 and _is_total(table, below, 0):
        del below[0]
    body = sorted({*_without_footer(table, below), *kept})
    names = [] if header is None else table.as_header(header)
    width = max((len(rows[index]) for index in body), default=1)
    if not spaced:
        width = max(width, len(names))
    numeric = numeric_columns([rows[index] for index in body], width)
    return Outline(header, padded(names, width)[:width] if names else [], body, list(numeric))


def _without_footer(table: Table, body: list[int]) -> list[int]:
    """Notes and totals below the table are not items."""
    end = len(body)
    for place in reversed(range(1, len(body))):
        row = table.rows[body[place]]
        if _is_total(table, body, place) or _is_note(table, body, place):
            end = place
        elif any(map(is_number, row)) and not STATISTIC.fullmatch(_opening(row)):
            break
    return body[:end]


def _opening(row: list[str]) -> str:
    return halfwidth(next(filter(None, row)))


def _is_total(table: Table, body: list[int], place: int) -> bool:
    """A word that opens other rows too, as the grade “average” may, is not a total."""
    word = _opening(table.rows[body[place]])
    if not TOTAL.fullmatch(word):
        return False
    return sum(_opening(table.rows[index]) == word for index in body) == 1


def _is_note(table: Table, body: list[int], place: int) -> bool:
    """Prose that says it is a note, or that stands apart from the table."""
    row = table.rows[body[place]]
    is_one_text = table.spaced or sum(map(bool, row)) == 1
    if not is_one_text or all(map(is_number, table.values(row))):
        return False
    if NOTE.match(_opening(row)) and not is_number(_opening(row)):
        return True
    double_spaced = place > 1 and body[1] - body[0] > 1
    stands_apart = body[place] - body[place - 1] > 1 and not double_spaced
    has_values = any(map(is_number, table.values(row))) and len(row) <= table.usual
    return stands_apart and not has_values and len("".join(row)) > _LONGEST_NAME
