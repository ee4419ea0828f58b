"""A table of measurements: what each column is, and its values."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np

from algorithm.dataset import Dataset, Group
from app.errors import InputError
from app.files.tables.labels import distinct, one_line
from app.files.tables.numerals import common_unit, halfwidth, is_missing
from app.files.tables.options import CellError, Options, Role
from app.files.tables.outline import Outline
from app.files.tables.sheet import Sheet
from app.files.tables.values import decimal_mark, numbers, quoted
from app.files.tables.words import IDENTIFIER, NAME, Rows, counts_up, padded
from app.language import _
from app.limits import check_size

Columns = list[tuple[str, ...]]

_UNSPLIT = re.compile(r"[0-9:=] +-?[0-9.]+$")


def columns_of(rows: Rows, table: Outline) -> Columns:
    width = max([len(table.names), *(len(rows[index]) for index in table.body)])
    return list(zip(*(padded(rows[index], width) for index in table.body), strict=True))


def column_roles(columns: Columns, table: Outline, chosen: Mapping[int, Role]) -> list[Role]:
    headers = padded([halfwidth(name) for name in table.names], len(columns))
    used = [c for c, cells in enumerate(columns) if any(cells) and chosen.get(c) != "left out"]

    @cache
    def variety(column: int) -> float:
        return len(set(columns[column])) / len(columns[column])

    named = [c for c in used if NAME.fullmatch(headers[c])]
    identifiers = [c for c in used if IDENTIFIER.fullmatch(headers[c])]
    unheaded = [c for c in used if table.names and not headers[c] and variety(c) == 1]
    identifiers += [c for c in unheaded if c == used[0] or counts_up(columns[c])]
    # Numbers under “label” name classes, and are no more measured than words would be.
    numeric = set(table.numeric) - set(named)
    text = [c for c in used if c not in numeric and c not in identifiers]
    few = len(table.body) <= 10
    candidates = [
        *(c for c in used if chosen.get(c) == "label"),
        *(c for c in named if variety(c) > 0.5 or (few and c not in table.numeric)),
        *(c for c in text if variety(c) == 1),
        *(c for c in text[:1] if c == used[0] and (variety(c) > 0.5 or len(columns[c]) < 4)),
        *identifiers,
        *(c for c in text if variety(c) > 0.9),
    ]
    label = next((c for c in candidates if chosen.get(c, "label") == "label"), None)

    def role(column: int) -> Role:
        if column == label:
            return "label"
        if column not in used or column in identifiers:
            return "left out"
        return "group" if column in text else "measurement"

    return [chosen.get(column) or role(column) for column in range(len(columns))]


def cell_problem(cell: str, item: str, measurement: str) -> str:
    if is_missing(cell):
        message = _("“{item}” has no value for “{measurement}”.")
    else:
        message = _(
            "For “{item}”, “{measurement}” is “{cell}”, which is not a number like the rest."
        )
    return message.format(cell=quoted(cell), item=quoted(item), measurement=quoted(measurement))


def _measurements(cells: tuple[str, ...], decimal: str) -> list[float]:
    unit = common_unit(cells[:: len(cells) // 200 + 1])[0]
    return numbers(cells, decimal, {unit})


def _check_split(texts: Iterable[tuple[str, ...]]) -> None:
    """Split at its decimal commas, “A 70,5 90,2” leaves “5 90” as a cell of text."""
    for cells in texts:
        if all(map(_UNSPLIT.search, cells)):
            message = _(
                "“{cell}” looks like more than one cell. Say which mark separates the cells "
                "(--delimiter)."
            )
            raise InputError(message.format(cell=quoted(cells[0])))


def _check_not_distances(data: Dataset) -> None:
    """A matrix with a row too few or a column too many must not pass for points."""
    places = {name: place for place, name in enumerate(data.columns)}
    own = [data.values[i, places[name]] for i, name in enumerate(data.labels) if name in places]
    if len(own) > 1 and not any(own):
        raise InputError(
            _(
                "This looks like a distance matrix, but its rows and columns do not match. Leave "
                "out the extra ones, or read the table as points (--input points)."
            )
        )


def points(
    sheet: Sheet, columns: Columns, table: Outline, roles: list[Role], options: Options
) -> Dataset:
    measured = [column for column, role in enumerate(roles) if role == "measurement"]
    if not measured:
        raise InputError(_("The table has no column of numbers."))
    check_size(len(table.body), len(measured))
    if table.header is None and sheet.delimiter == "," and options.delimiter is None:
        _check_split(columns[c] for c, role in enumerate(roles) if role in ("label", "group"))
    headers = padded(table.names, len(columns))

    def header(column: int) -> str:
        return one_line(headers[column]) or _("Column {number}").format(number=column + 1)

    labels = distinct(columns[roles.index("label")] if "label" in roles else [""] * len(table.body))
    decimal = options.decimal or decimal_mark([columns[column] for column in measured], sheet)
    values = np.array([_measurements(columns[column], decimal) for column in measured]).T
    if len(bad := np.argwhere(np.isnan(values))):
        item, column = int(bad[0, 0]), measured[bad[0, 1]]
        row = table.body[item]
        problem = cell_problem(columns[column][item], labels[item], header(column))
        advice = _("Correct row {row}, column {column}, or leave the row out.")
        raise CellError(f"{problem} {advice.format(row=row + 1, column=column + 1)}", row, column)
    groups = tuple(
        Group(header(column), tuple(map(one_line, columns[column])))
        for column, role in enumerate(roles)
        if role == "group"
    )
    names = tuple(map(header, measured))
    data = Dataset(labels, np.ascontiguousarray(values), "points", names, groups)
    if options.kind is None:
        _check_not_distances(data)
    return data
