"""What each column of a table of points is."""

import re
from functools import cache

import numpy as np

from algorithm.arrays import Floats
from app.files.tables import words
from app.files.tables.doubt import ORDINARY, Candidate
from app.files.tables.grid import MISSING, NUMBER, Grid, counts_up
from app.files.tables.labels import quoted
from app.files.tables.numerals import halfwidth
from app.files.tables.options import Options, Role
from app.files.tables.outline import Outline
from app.language import _


def _repeats_a_count(values: Floats, evenly: bool, table: Floats) -> bool:
    """1, 2, 3, 1, 2, 3 or 1, 1, 2, 2, 3, 3, as runs and classes are numbered.

    A short or two-valued run may be chance, so it counts only if the `table` also has numbers
    that are larger or not whole.
    """
    top, places = values.max(), np.arange(count := len(values))
    if not 1 < top < count:
        return False
    blocks = places * top // count if evenly else np.cumsum(np.diff(values, prepend=1) > 0)
    if not any((values == way + 1).all() for way in ((places + values[0] - 1) % top, blocks)):
        return False
    if count > 9 and top > 2:
        return True
    stands_out = ((abs(table) > 10) | (table % 1 > 0)).any()
    return bool(count >= max(5, 2 * top - 1) and values[0] == 1 and stands_out)


def _identifier_score(header: str, values: Floats, first: bool, headed: bool) -> int:
    """The score of a column of numbers as names of the items, against `ORDINARY`."""
    values = values[~np.isnan(values)]
    count, steps = len(values), np.diff(values)
    if not count or words.COORDINATE.fullmatch(header):
        return 0
    whole, unique = (values == values.round()).all(), len(set(values.tolist())) == count
    rising, least = whole and (steps > 0).all(), values.min()
    counts = count > (2 if first or headed else 4) and counts_up(values.tolist())
    # The first column may have been sorted, have lost a few rows, or begin at 101 or in a year.
    if first and whole and unique and count > 3 and (least % 100 == 1 or not least or least > 1800):
        counts |= bool(np.ptp(values) < count * (1.25 if count > 7 - rising else rising))
    # How like row numbers they are, before the header has its say.
    numbers = 3 if counts else 2 if rising else int(unique) if whole else -1
    if words.IDENTIFIER.fullmatch(header) or (headed and first and not header and unique):
        return numbers + 4
    if words.YEAR_HEADER.fullmatch(header):
        return ORDINARY * bool(whole and (header.lower() != "years" or least > 1000))
    if words.NUMBERING.fullmatch(header) or words.ITEM.fullmatch(header):
        return numbers + 1 + (first or header.lower() == "no")
    # Further in, 0, 1, 2 is more often a dose or a score.
    return numbers + (headed and counts and not header) - bool(header and not (first or values[0]))


def _called(column: int, header: str) -> str:
    return f"{column + 1} ({quoted(header)})" if header else str(column + 1)


def _doubt_mixed_column(grid: Grid, rows: list[int], column: int, header: str) -> None:
    """Fractions among mostly text, such as “<0.05”, may be a measurement that needs mending."""
    if (grid.values[rows, column] % 1 > 0).sum() >= max(2, len(rows) / 5):
        reason = _("Column {column} has both numbers and text.")
        grid.doubts.choose(
            reason.format(column=_called(column, header)),
            Candidate(_("Not a measurement"), Options(roles={column: "group"})),
            Candidate(_("A measurement"), Options(roles={column: "measurement"})),
        )


def column_roles(table: Outline, rows: list[int], numeric: dict[int, int]) -> list[Role]:
    grid, chosen, width = table.grid, table.grid.options.roles, len(table.names)
    filled = np.flatnonzero(grid.types[rows].max(axis=0, initial=0) > MISSING).tolist()
    used = [column for column in filled if chosen.get(column) != "left out"]

    @cache
    def variety(column: int) -> float:
        """The share of its cells that differ."""
        return len(set(grid.texts(rows, column))) / len(rows)

    # Labels, identifiers and classes stand near the edges.
    edges = used if len(used) < 200 else used[:100] + used[-20:]
    headers = {column: halfwidth(table.names[column]).strip("'") for column in edges}
    named = [c for c in edges if words.NAME.fullmatch(headers[c])]
    identifiers = [c for c in edges if c not in numeric and words.IDENTIFIER.fullmatch(headers[c])]
    text = [c for c in used if (c not in numeric or c in named) and c not in identifiers]
    numbers = [c for c in edges if c in numeric and c not in named]
    has_gases = any(words.GAS.fullmatch(headers[column]) for column in numbers)
    first_rows = grid.values[np.ix_(rows[:9], numbers)]
    for column in numbers:
        header, values = headers[column], grid.values[rows, column]
        first = column == used[0] or (column == numbers[0] and not header)
        if column in chosen or numeric[column] != NUMBER or (header == "NO" and has_gases):
            continue
        is_class = words.CLASS.fullmatch(header) and not (values % 1 > 0).any()
        if is_class and variety(column) < 1 and len(numbers) > 1:
            text.append(column)
        score = _identifier_score(header, values, first, table.header is not None)
        coded = any(re.fullmatch("0[0-9]{3,}", cell) for cell in grid.texts(rows[:2], column))
        # With no header, only fractions beside it tell a class from a coordinate on a grid.
        unnamed = first and len(numbers) > 3 and (first_rows % 1 > 0).any()
        suspect = not words.COORDINATE.fullmatch(header) if header else unnamed
        if suspect and (coded or _repeats_a_count(values, bool(header), first_rows)):
            score = max(score, ORDINARY)
        if score >= ORDINARY + (len(numbers) == 1) and column not in text:
            role: Role = "left out" if text or identifiers or variety(column) <= 0.5 else "label"
            reason = _("Column {column} could name or number the items rather than measure them.")
            names = Candidate(_("Not a measurement"), Options(roles={column: role}), score)
            measures = Candidate(_("A measurement"), Options(roles={column: "measurement"}))
            reason = reason.format(column=_called(column, header))
            if grid.doubts.choose(reason, names, measures) == names.options:
                identifiers.append(column)
    for column in text:
        if column in headers and column not in (*named, *chosen, used[0]):
            _doubt_mixed_column(grid, rows, column, headers[column])
    # For the labels, the best first.
    candidates = [
        *(c for c, role in reversed(list(chosen.items())) if role == "label" and c < width),
        *(c for c in named if variety(c) > 0.5 or (len(rows) <= 10 and c not in numeric)),
        *(c for c in text if variety(c) == 1),
        *(c for c in text[:1] if c == used[0] and (variety(c) > 0.5 or len(rows) < 4)),
        *sorted(identifiers),
        *(c for c in text if variety(c) > 0.9),
    ]
    label = next((c for c in candidates if chosen.get(c, "label") == "label"), None)
    roles: dict[int, Role] = dict.fromkeys(used, "measurement")
    roles |= dict.fromkeys(text, "group")
    roles |= dict.fromkeys(identifiers, "left out")
    roles |= {c: "group" if role == "label" else role for c, role in chosen.items()}
    return ["label" if c == label else roles.get(c, "left out") for c in range(width)]
