"""Understanding a table, and saying how it was understood."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from algorithm.dataset import Dataset, Kind
from app.errors import InputError
from app.files.tables import matrix, points
from app.files.tables.options import Options, Role
from app.files.tables.outline import outline
from app.files.tables.sheet import Sheet, read_sheet
from app.files.tables.triangles import Evidence, Square, likeliest_square
from app.files.tables.words import Rows, padded
from app.language import _, ngettext
from app.lesson.terms import shape
from app.limits import check_bytes


@dataclass(frozen=True)
class Reading:
    """The layout that was found, with either the data or what stands in its way."""

    outcome: Dataset | InputError
    kind: Kind = "points"
    header: int | None = None
    body: list[int] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    description: str = ""

    @property
    def data(self) -> Dataset:
        if isinstance(self.outcome, InputError):
            raise self.outcome
        return self.outcome


@dataclass(frozen=True)
class Source:
    """A table as it came, so that it can be read again in another way."""

    title: str
    content: bytes
    options: Options
    sheet: Sheet
    reading: Reading
    corrections: tuple[tuple[int, int, str], ...] = ()
    """Cells that the user has retyped: row, column, text."""

    @staticmethod
    def read(title: str, content: bytes, options: Options) -> "Source":
        sheet = read_sheet(content, options)
        return Source(title, content, options, sheet, understand(sheet, options))

    @staticmethod
    def of_text(title: str, text: str) -> "Source":
        content = text.encode(errors="replace")
        check_bytes(len(content))
        return Source.read(title, content, Options(encoding="utf-8"))

    @property
    def corrected(self) -> bool:
        return bool(self.corrections)

    def _reread(
        self, sheet: Sheet, options: Options, corrections: tuple[tuple[int, int, str], ...]
    ) -> "Source":
        rows = list(sheet.rows)
        for row, column, text in corrections:
            cells = list(padded(rows[row], column + 1))
            cells[column] = text.strip()
            rows[row] = cells if any(cells) else []
        sheet = replace(sheet, rows=rows)
        return Source(
            self.title, self.content, options, sheet, understand(sheet, options), corrections
        )

    def with_options(self, options: Options) -> "Source":
        old = self.options
        if (old.sheet, old.encoding, old.delimiter) == (
            options.sheet,
            options.encoding,
            options.delimiter,
        ):
            return self._reread(self.sheet, options, self.corrections)
        return Source.read(self.title, self.content, options)

    def with_cell(self, row: int, column: int, text: str) -> "Source":
        return self._reread(self.sheet, self.options, (*self.corrections, (row, column, text)))


def too_few() -> InputError:
    return InputError(_("Clustering needs at least two items, each with a row of numbers."))


def understand(sheet: Sheet, options: Options) -> Reading:
    filled = {index: row for index, row in enumerate(sheet.rows) if row}
    rows = {index: row for index, row in filled.items() if index not in options.skipped_rows}
    if not rows or (options.header or 0) > max(rows):
        return Reading(too_few())
    options = replace(options, kept_rows=options.kept_rows.intersection(rows))
    reading = None
    if options.kind != "points":
        reading = _as_part_of_matrix(sheet, filled, options) or _as_matrix(sheet, rows, options)
    if reading is None and options.kind == "distances":
        problem = _(
            "This is not a distance matrix: it is neither a square nor a triangle of numbers."
        )
        return Reading(InputError(problem), "distances")
    reading = reading or _as_points(sheet, rows, options)
    if isinstance(reading.outcome, InputError):
        return reading
    return replace(reading, description=_description(sheet, reading))


def _as_matrix(sheet: Sheet, rows: Rows, options: Options) -> Reading | None:
    square = likeliest_square(rows, options)
    if square is None or not (square.evidence or options.kind):
        return None
    reading = _matrix_reading(sheet, square, set(), options)
    # Two points such as (0, 1) and (2, 0) have a zero diagonal by chance.
    by_chance = square.size == 2 and square.evidence == Evidence.DIAGONAL and not options.kind
    return None if by_chance and isinstance(reading.outcome, InputError) else reading


def _as_part_of_matrix(sheet: Sheet, filled: Rows, options: Options) -> Reading | None:
    """To leave out the row or the column of an item is to leave out the item."""
    columns = {column for column, role in options.roles.items() if role == "left out"}
    if not columns and not options.skipped_rows:
        return None
    roles = {column: role for column, role in options.roles.items() if column not in columns}
    square = likeliest_square(filled, replace(options, roles=roles))
    if square is None or not square.evidence:
        return None
    dropped = {
        item for item, (_first, run) in square.runs.items() if run.row in options.skipped_rows
    }
    dropped |= {item for column, item in square.item_columns().items() if column in columns}
    return _matrix_reading(sheet, square, dropped, options) if dropped else None


def _matrix_reading(sheet: Sheet, square: Square, dropped: set[int], options: Options) -> Reading:
    items = [item for item in square.items() if item not in dropped]
    outcome: Dataset | InputError
    try:
        outcome = matrix.distances(sheet, square, items, options) if items[1:] else too_few()
    except InputError as error:
        outcome = error
    roles: list[Role] = ["left out"] * max(map(len, sheet.rows))
    for column, item in square.item_columns().items():
        roles[column] = "left out" if item in dropped else "measurement"
    if square.frame.sides:
        roles[square.frame.columns[0]] = "label"
    body = sorted(run.row for item, (_first, run) in square.runs.items() if item not in dropped)
    return Reading(outcome, "distances", square.header, body, roles)


def _as_points(sheet: Sheet, rows: Rows, options: Options) -> Reading:
    table = outline(rows, sheet.delimiter == " ", options.header, options.kept_rows)
    if len(table.body) < 2:
        return Reading(too_few(), "points", table.header, table.body)
    columns = points.columns_of(rows, table)
    roles = points.column_roles(columns, table, options.roles)
    outcome: Dataset | InputError
    try:
        outcome = points.points(sheet, columns, table, roles, options)
    except InputError as error:
        outcome = error
    return Reading(outcome, "points", table.header, table.body, roles)


def _numbered(places: Iterable[int]) -> str:
    """1–3, 7"""
    spans: list[list[int]] = []
    for number in (place + 1 for place in places):
        if spans and spans[-1][-1] == number - 1:
            spans[-1][1:] = [number]
        else:
            spans.append([number])
    texts = ["–".join(map(str, span)) for span in spans]
    return ", ".join(texts[:8]) + (", …" if len(texts) > 8 else "")


def _description(sheet: Sheet, reading: Reading) -> str:
    used = {index for index in (reading.header, *reading.body) if index is not None}

    def having(role: Role) -> list[int]:
        return [column for column, each in enumerate(reading.roles) if each == role]

    def is_filled(column: int) -> bool:
        return any(any(sheet.rows[index][column : column + 1]) for index in used)

    rows = [index for index, row in enumerate(sheet.rows) if row and index not in used]
    groups, columns = having("group"), list(filter(is_filled, having("left out")))
    parts = [shape(reading.data)]
    for places, text in (
        (having("label"), _("labels from column {places}")),
        ([] if reading.header is None else [reading.header], _("headers from row {places}")),
        (
            groups,
            ngettext("groups from column {places}", "groups from columns {places}", len(groups)),
        ),
        (columns, ngettext("column {places} left out", "columns {places} left out", len(columns))),
        (rows, ngettext("row {places} left out", "rows {places} left out", len(rows))),
    ):
        if places:
            parts.append(text.format(places=_numbered(places)))
    if len(sheet.names) > 1:
        parts.append(_("sheet “{name}” of {count}").format(name=sheet.name, count=len(sheet.names)))
    return _("; ").join(parts)
