"""Understanding a table, and saying how it was understood."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby

from algorithm.dataset import Dataset, Kind
from app.errors import InputError
from app.files.tables import matrix, points
from app.files.tables.options import Options, Role
from app.files.tables.outline import Rows, outline, padded
from app.files.tables.sheet import Sheet, read_sheet
from app.files.tables.triangles import Square, squares
from app.language import _
from app.lesson.grids import shape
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
            cells = padded(rows[row], column + 1)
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
    rows = {i: row for i, row in enumerate(sheet.rows) if row and i not in options.skipped_rows}
    if not rows or (options.header or 0) > max(rows):
        return Reading(too_few())
    reading = None if options.kind == "points" else _as_matrix(sheet, rows, options)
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
    kept = [c for c in range(max(map(len, rows.values()))) if options.roles.get(c) != "left out"]
    if options.roles:
        rows = {i: [row[c] for c in kept if c < len(row)] for i, row in rows.items()}
        rows = {index: row for index, row in rows.items() if any(row)}

    def fits(square: Square) -> bool:
        return square.certain or options.kind == "distances" or matrix.has_zero_diagonal(square)

    square = next(filter(fits, squares(rows)), None)
    if square is None:
        return None
    outcome: Dataset | InputError
    try:
        outcome = matrix.distances(sheet, square, options)
    except InputError as error:
        # Two points such as (0, 1) and (2, 0) have a zero diagonal by chance.
        if square.size == 2 and not square.certain and options.kind is None:
            return None
        outcome = error
    roles: list[Role] = ["left out"] * (kept[-1] + 1)
    for place, column in enumerate(kept):
        roles[column] = "label" if place == square.label_column else "measurement"
    body = sorted(run[0] for _first, run in square.runs.values())
    return Reading(outcome, "distances", square.header, body, roles)


def _as_points(sheet: Sheet, rows: Rows, options: Options) -> Reading:
    kept = options.kept_rows & rows.keys()
    table = outline(rows, sheet.delimiter == " ", options.header, kept)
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
    runs = [
        [p + 1 for _i, p in run] for _k, run in groupby(enumerate(places), lambda e: e[1] - e[0])
    ]
    texts = [str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs]
    return ", ".join(texts[:8]) + (", …" if len(texts) > 8 else "")


def _description(sheet: Sheet, reading: Reading) -> str:
    def columns(role: Role) -> list[int]:
        return [column for column, each in enumerate(reading.roles) if each == role]

    used = {reading.header, *reading.body}
    unused = [index for index, row in enumerate(sheet.rows) if row and index not in used]
    filled = [
        c for c in columns("left out") if any(any(sheet.rows[i][c : c + 1]) for i in reading.body)
    ]
    parts = [shape(reading.data)]
    for places, text in (
        (columns("label"), _("labels from column {places}")),
        ([] if reading.header is None else [reading.header], _("headers from row {places}")),
        (columns("group"), _("groups from column {places}")),
        (filled, _("column {places} left out")),
        (unused, _("row {places} left out")),
    ):
        if places:
            parts.append(text.format(places=_numbered(places)))
    if len(sheet.names) > 1:
        parts.append(_("sheet “{name}” of {count}").format(name=sheet.name, count=len(sheet.names)))
    return _("; ").join(parts)
