"""PHYLIP distance files: a count, then a name and its distances, wrapped over any lines."""

from collections.abc import Callable, Sequence
from itertools import product

from app.files.tables.numerals import is_number
from app.limits import check_size

Split = Callable[[str], tuple[str, list[str]]]


def _relaxed(line: str) -> tuple[str, list[str]]:
    words = line.split()
    end = next((i for i in range(1, len(words)) if is_number(words[i])), len(words))
    return " ".join(words[:end]), words[end:]


def _strict(line: str) -> tuple[str, list[str]]:
    return line[:10].strip(), line[10:].split()


def _rows(lines: list[str], counts: Sequence[int], split: Split) -> list[list[str]] | None:
    remaining, rows = iter(lines), []
    for count in counts:
        name, values = split(next(remaining, ""))
        while values and len(values) < count and (line := next(remaining, "")):
            values += line.split()
        if not name or len(values) != count:
            return None
        rows.append([name, *values])
    return None if next(remaining, "") else rows


def phylip_rows(lines: list[str]) -> list[list[str]] | None:
    """The matrix as a table with names along both sides, or None if the text is not PHYLIP."""
    first = next((line.strip() for line in lines if line.strip()), "")
    if not (first.isascii() and first.isdigit() and len(first) < 9):
        return None
    items, body = int(first), [line for line in lines if line.strip()][1:]
    if not 2 <= items <= len(body) or all(is_number(line.strip()) for line in body[:2]):
        return None
    check_size(items)
    rising, with_diagonal = list(range(items)), list(range(1, items + 1))
    shapes = [[items] * items, rising, rising[::-1], with_diagonal, with_diagonal[::-1]]
    found = None
    for split, counts in product((_relaxed, _strict), shapes):
        if rows := _rows(body, counts, split):
            names = [row[0] for row in rows]
            table = [["", *names], *rows]
            # Split at spaces, “Strain 1” and “Strain 2” would be one name, each with a value.
            if len(set(names)) == items:
                return table
            found = found or table
    return found
