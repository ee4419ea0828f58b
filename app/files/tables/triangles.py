"""Recognising a distance matrix by its shape: square, upper or lower, with or without diagonal."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.files.tables.numerals import is_missing, is_number, numeral
from app.files.tables.outline import Rows, is_comment

Run = tuple[int, int, list[str]]
"""A row's place in the file, the place of its first value in that row, and its values."""


@dataclass(frozen=True)
class Square:
    labels: list[str] | None
    """None if the items have no names."""
    runs: dict[int, tuple[int, Run]]
    """For each item that has a row: the matrix column at which its run begins, and the run."""
    size: int
    header: int | None
    certain: bool
    """It is a triangle, or has the same names along both sides. Otherwise its values must tell."""
    label_column: int | None


def diagonal_value(cell: str) -> float | None:
    found = numeral(cell)
    return 0.0 if is_missing(cell) else found and (found.value(".") or found.value(","))


def _trimmed(run: Run) -> Run:
    index, start, cells = run
    filled = (
        [i for i in range(len(cells)) if not is_missing(cells[i])]
        if cells and (is_missing(cells[0]) or is_missing(cells[-1]))
        else range(len(cells))
    )
    return (
        (index, start + filled[0], cells[filled[0] : filled[-1] + 1])
        if filled
        else (index, start, [])
    )


def _triangle(runs: list[Run]) -> tuple[int, dict[int, tuple[int, Run]]] | None:
    """The size and the placed runs, if their lengths rise or fall by one."""
    counts, rows = [len(run[2]) for run in runs], len(runs)
    for lower in (True, False):
        rising = counts if lower else counts[::-1]
        if rising == list(range(rows)):
            return rows, {i: (0 if lower else i + 1, run) for i, run in enumerate(runs)}
        if rising == list(range(1, rows + 1)):
            ends = {diagonal_value(run[2][-1 if lower else 0]) for run in runs}
            if ends == {0} or (ends == {1} and rows > 2):
                return rows, {i: (0 if lower else i, run) for i, run in enumerate(runs)}
            # The row that would be empty is left out, as R does.
            return rows + 1, {i + lower: (0 if lower else i + 1, run) for i, run in enumerate(runs)}
    return None


def _square(
    rows: Rows, header: int | None, body: list[int], label: int | None, start: int
) -> Square | None:
    sides = [] if label is None else [rows[i][label] if label < len(rows[i]) else "" for i in body]
    top = [] if header is None else [cell for cell in rows[header] if cell]
    if (
        label is not None
        and len(top) == len(body) + 1
        and rows[header or 0][label:][:1] == top[:1]
        and top[0] not in sides
    ):
        cornerless = top[1:]
    else:
        cornerless = top
    runs = [(index, start, rows[index][start:]) for index in body]
    size, trimmed = len(body), [_trimmed(run) for run in runs]

    if triangle := _triangle(trimmed):
        count, placed = triangle
        lower = count == size or 0 not in placed
        named = [
            n for n in (cornerless, top) if len(n) == count and (not sides or set(sides) <= set(n))
        ]
        if count == size and sides:
            named = [sides] if not top or sides == cornerless or size > 2 else []
        elif sides and not named:
            overlap = [
                n
                for n in (cornerless, top)
                if (n[1:] == sides[:-1] if lower else n[:-1] == sides[1:])
            ]
            named = [n[:1] + sides if lower else sides + n[-1:] for n in overlap if n]
        if named or (
            not sides
            and (not top or (size > 2 and len(top) < size - 1))
            and (size > 2 or len(set(map(len, map(rows.get, body)))) > 1)
        ):  # type: ignore[arg-type]
            return Square(
                named[0] if named else None, placed, count, header if top else None, True, label
            )

    if sides and sorted(sides) == sorted(cornerless):
        # The rows may be in another order than the columns.
        places = range(size) if sides == cornerless else map(cornerless.index, sides)
        placed = {
            item: (0, (*run[:2], run[2][:size])) for item, run in zip(places, runs, strict=True)
        }
        return (
            Square(cornerless, placed, size, header, True, label) if len(placed) == size else None
        )
    widths = {run[1] - start + len(run[2]) for run in trimmed}
    if max(widths) == size and (size > 2 or not top):
        placed = {item: (0, (*run[:2], run[2][:size])) for item, run in enumerate(runs)}
        return Square(
            sides or (top if len(top) == size else None), placed, size, header, False, label
        )
    return None


def squares(rows: Rows) -> Iterator[Square]:
    """The ways in which the rows have the shape of a matrix, likeliest first."""
    rows = {index: row for index, row in rows.items() if not is_comment(row)}
    indices = list(rows)
    counted = [p for p, index in enumerate(indices) if any(map(is_number, rows[index]))]
    if not counted or len(counted) > 2 * max(map(len, rows.values())) + 30:
        return
    first, last = counted[0], counted[-1]
    margin = min(
        next(c for c, cell in enumerate(rows[i]) if cell) for i in indices[first : last + 1]
    )
    has_names = not all(
        is_missing(rows[i][margin]) or is_number(rows[i][margin])
        for i in indices[max(first, last - 1) : last + 1]
    )
    # A row of the triangle may hold just a name; a title or numeric header may hold numbers.
    for begin in (first - 1, first, first + 1, first + 2):
        for end in (last + 2, last + 1):
            if begin < 0 or end > len(indices) or end - begin < 2:
                continue
            body, header = indices[begin:end], indices[begin - 1] if begin else None
            if header is not None and sum(map(bool, rows[header])) < 2:
                header = None
            if not has_names and header is not None:
                by_number = _square(rows, header, body, margin, margin + 1)
                if (
                    by_number
                    and by_number.labels
                    and by_number.certain
                    and set(by_number.labels[1:-1]) <= set(rows[header])
                ):
                    yield by_number
            skipped = [cell for index in indices[first:begin] for cell in rows[index] if cell]
            extra = [rows[i] for i in indices[begin:first] + indices[last + 1 : end]]
            if sum(map(is_number, skipped)) * 2 >= len(skipped) > 0 or any(
                not all(map(is_missing, row[margin + has_names :])) for row in extra
            ):
                continue
            found = _square(rows, header, body, margin if has_names else None, margin + has_names)
            if (
                found
                and (found.certain or not extra)
                and (begin <= first or (found.labels and header is not None and found.certain))
            ):
                yield found
