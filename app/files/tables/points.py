"""A table of measurements: what each column is, and its values."""

from collections.abc import Mapping

import numpy as np

from algorithm.dataset import Dataset, Group
from app.errors import InputError
from app.files.tables.labels import distinct, one_line
from app.files.tables.numerals import halfwidth, is_missing
from app.files.tables.options import CellError, Options, Role
from app.files.tables.outline import IDENTIFIER, NAME, Outline, Rows, padded
from app.files.tables.sheet import Sheet
from app.files.tables.values import decimal_mark, numbers, quoted
from app.language import _
from app.limits import check_size

Columns = list[tuple[str, ...]]


def columns_of(rows: Rows, table: Outline) -> Columns:
    width = max([len(table.names), *(len(rows[index]) for index in table.body)])
    return list(zip(*(padded(rows[index], width) for index in table.body), strict=True))


def column_roles(columns: Columns, table: Outline, chosen: Mapping[int, Role]) -> list[Role]:
    headers = padded([halfwidth(name) for name in table.names], len(columns))
    used = [c for c, cells in enumerate(columns) if any(cells) and chosen.get(c) != "left out"]

    def variety(column: int) -> float:
        return len(set(columns[column])) / len(columns[column])

    named = [c for c in used if NAME.fullmatch(headers[c])]
    identifiers = [c for c in used if IDENTIFIER.fullmatch(headers[c])]
    if table.names and used and not headers[used[0]] and variety(used[0]) == 1:
        identifiers.append(used[0])
    text = [c for c in used if c not in table.numeric and c not in identifiers]
    candidates = [
        *(c for c in used if chosen.get(c) == "label"),
        *(c for c in named if variety(c) > 0.5),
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
        message = _("“{cell}” is not a number like the rest, for “{item}” under “{measurement}”.")
    return message.format(cell=quoted(cell), item=quoted(item), measurement=quoted(measurement))


def points(
    sheet: Sheet, columns: Columns, table: Outline, roles: list[Role], options: Options
) -> Dataset:
    measured = [column for column, role in enumerate(roles) if role == "measurement"]
    if not measured:
        raise InputError(_("The table has no column of numbers."))
    check_size(len(table.body), len(measured))
    headers = padded(table.names, len(columns))

    def header(column: int) -> str:
        return one_line(headers[column]) or _("Column {number}").format(number=column + 1)

    labels = distinct(columns[roles.index("label")] if "label" in roles else [""] * len(table.body))
    decimal = options.decimal or decimal_mark((c for m in measured for c in columns[m]), sheet)
    values = np.array([numbers(columns[column], decimal) for column in measured], dtype=float).T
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
    return Dataset(
        labels, np.ascontiguousarray(values), "points", tuple(map(header, measured)), groups
    )
