"""Understanding a table: the likeliest of its candidate readings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from algorithm.dataset import Dataset, Kind
from app.errors import InputError
from app.files.tables.description import description
from app.files.tables.doubt import ORDINARY, Candidate
from app.files.tables.grid import Grid
from app.files.tables.labels import quoted
from app.files.tables.matrix import Matrix
from app.files.tables.options import CellError, Options, Role, too_few
from app.files.tables.outline import Outline
from app.files.tables.pairs import Pairs
from app.files.tables.points import Points
from app.files.tables.rows import Sheet, cell_at, padded, tidied
from app.files.tables.sheet import read_sheet
from app.files.tables.squares import NAMES, Square, squares
from app.language import _
from app.limits import TooLarge, check_bytes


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


class _Correction(NamedTuple):
    sheet: str
    row: int
    column: int
    old: str
    new: str


@dataclass(frozen=True)
class Source:
    """A table as it came, so that it can be read again in another way."""

    title: str
    content: bytes
    options: Options
    sheet: Sheet
    reading: Reading
    corrections: tuple[_Correction, ...] = ()
    """After a change in how the file is split, each applies if its cell is as it was."""

    @staticmethod
    def read(title: str, content: bytes, options: Options) -> "Source":
        sheet = read_sheet(content, options)
        return Source(title, content, options, sheet, understand(sheet, options))

    @staticmethod
    def of_text(title: str, text: str) -> "Source":
        content = text.encode(errors="replace")
        check_bytes(len(content))
        return Source.read(title, content, Options(encoding="utf-8"))

    def with_options(self, options: Options) -> "Source":
        splitting = ("sheet", "encoding", "delimiter")
        if any(getattr(options, name) != getattr(self.options, name) for name in splitting):
            sheet = _corrected(read_sheet(self.content, options), self.corrections)
            return replace(self, options=options, sheet=sheet, reading=understand(sheet, options))
        return replace(self, options=options, reading=understand(self.sheet, options))

    def with_cell(self, row: int, column: int, text: str) -> "Source":
        correction = _Correction(
            self.sheet.name, row, column, cell_at(self.sheet.rows, row, column), text
        )
        sheet, corrections = _corrected(self.sheet, [correction]), (*self.corrections, correction)
        reading = understand(sheet, self.options)
        return replace(self, sheet=sheet, reading=reading, corrections=corrections)


def _corrected(sheet: Sheet, corrections: Sequence[_Correction]) -> Sheet:
    for name, row, column, old, new in corrections:
        if name == sheet.name and row < len(sheet.rows) and cell_at(sheet.rows, row, column) == old:
            rows = list(sheet.rows)
            rows[row] = tidied([*padded(rows[row][:column], column), new, *rows[row][column + 1 :]])
            sheet = replace(sheet, rows=rows)
    return sheet


@np.errstate(all="ignore")
def understand(sheet: Sheet, options: Options) -> Reading:
    try:
        grid = Grid(sheet, sheet.declared.overruled_by(options))
        table = _likeliest(grid)
    except InputError as error:
        return Reading(sheet.doubts[0] if sheet.doubts else error)
    kind: Kind = "points" if isinstance(table, Points) else "distances"
    try:
        data = table.data()
        if grid.doubts:
            raise grid.doubts[0]
        if len(data) < 2:
            raise too_few()
    except InputError as error:
        return Reading(_first_obstacle(grid, error), kind, table.header, table.body, table.roles)
    summary = description(grid, data, table)
    return Reading(data, kind, table.header, table.body, table.roles, summary)


def _first_obstacle(grid: Grid, error: InputError) -> InputError:
    """A doubt comes first, since its answer may remove the error."""
    if isinstance(error, CellError) and grid.text(error.row, error.column).startswith("="):
        message = _("“{cell}” was never calculated. Open and save the file in a spreadsheet first.")
        error.args = (message.format(cell=quoted(grid.text(error.row, error.column))),)
    return grid.doubts[0] if grid.doubts and not isinstance(error, TooLarge) else error


def _likeliest(grid: Grid) -> Points | Matrix:
    lines, kind = grid.lines(), grid.options.kind
    if not lines or (grid.options.header or 0) > lines[-1]:
        raise too_few()
    square = None if kind in ("points", "pairs") else _likeliest_square(grid, lines)
    if square and square.score > ORDINARY:
        return square.matrix(grid)
    table = Outline(grid, lines)
    if kind == "points" or (grid.options.transpose and not kind):
        return Points(table)
    pairs = Pairs(table)
    if not kind:
        paired = Candidate(_("Distances between pairs"), Options("pairs"), pairs.score)
        measured = Candidate(_("Measurements"), Options("points"))
        chosen = grid.doubts.choose(_("Two columns could name pairs of items."), measured, paired)
        return pairs.matrix() if chosen.kind == "pairs" else Points(table)
    if kind != "pairs" and pairs.score < ORDINARY and not square:
        raise InputError(_("This is not a distance matrix: neither a square nor a triangle."))
    return square.matrix(grid) if square and pairs.score < ORDINARY else pairs.matrix()


def _likeliest_square(grid: Grid, lines: list[int]) -> Square | None:
    options, skipped = grid.options, grid.options.skipped_rows
    # What is left out may be items of the matrix, or may lie outside it.
    whole = replace(options, roles={c: r for c, r in options.roles.items() if r != "left out"})
    found = [*squares(grid, lines, whole)] if skipped or whole != options else []
    found = [each for each in found if each.score > ORDINARY and each.header not in skipped]
    found += squares(grid, [row for row in lines if row not in skipped], options)
    if not (best := max(found, key=lambda each: each.score, default=None)):
        return None
    # Numbers that count along one side of a triangle may be its names or its first distances.
    for other in (each for each in found if ORDINARY < each.score == best.score < NAMES):
        ways = Options(header=other.header), Options(header=-1)
        if other.label is not None and best.label is None:
            label = other.label
            ways = Options(roles={label: "label"}), Options(roles={label: "measurement"})
        differs = ways[0].roles or other.header not in (None, best.header)
        size = len(other.labels)
        if differs and size == len(best.labels) - 1 and (size > 3 or (grid.values > 3).any()):
            reason = _("The numbers along one side of the triangle could be the items’ names.")
            grid.doubts.choose(reason, *map(Candidate, (_("Names"), _("Distances")), ways))
    return best
