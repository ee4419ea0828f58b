"""What a handout is made of. No writer splits a block across pages."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.explain.sentence import Sentence, Span
from app.explain.working import Line
from app.lesson.names import text_width
from app.scenes.model import Chart, Dendrogram, Grid, Scatter
from app.scenes.tables import as_rows

Paper = Literal["a4", "letter"]

# Figures are sized in units of which the text's width has this many.
TEXT_WIDTH = 780


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1
    """0 is the title."""


@dataclass(frozen=True)
class Text:
    sentence: Sentence


@dataclass(frozen=True)
class Formula:
    line: Line


class TableCell(NamedTuple):
    text: str
    role: str = ""
    mark: str = ""


@dataclass(frozen=True)
class Table:
    """The first row and the first column are headers."""

    rows: list[list[TableCell]]
    blank: bool = False
    """Ruled, with room to write in."""

    @property
    def widths(self) -> list[int]:
        """Each column's, in characters."""
        return [max(text_width(c.text) for c in cells) for cells in zip(*self.rows, strict=True)]

    @property
    def width(self) -> int:
        """In characters, with the gaps between the columns."""
        return sum(width + 3 for width in self.widths)


@dataclass(frozen=True)
class Figure:
    scene: Dendrogram | Scatter | Chart
    height: int
    width: int = TEXT_WIDTH
    title: str = ""


@dataclass(frozen=True)
class Beside:
    parts: tuple["Block", ...]


@dataclass(frozen=True)
class Together:
    parts: tuple["Block", ...]


Block = Heading | Text | Formula | Table | Figure | Beside | Together
Draw = Callable[[Figure], str]
"""Gives a figure's markup: SVG, or for LaTeX, TikZ."""


@dataclass(frozen=True)
class Document:
    title: str
    blocks: list[Block]


def paragraph(text: str, role: str = "") -> Text:
    return Text((Span(text, role),))


def plain_table(rows: list[list[str]], blank: bool = False) -> Table:
    return Table([[TableCell(text) for text in row] for row in rows], blank)


def table_of(grid: Grid) -> Table:
    """All of the grid, with its names as headers."""
    rows, columns = [None, *grid.with_new_row(grid.rows).tolist()], [None, *grid.columns.tolist()]

    def cells(row: int | None, texts: list[str]) -> Iterator[TableCell]:
        for column, text in zip(columns, texts, strict=True):
            if row is not None and column is not None:
                yield TableCell(
                    text, "new" * (row == grid.new_row), grid.marks.get((row, column), "")
                )
            else:
                key = row if column is None else column if grid.is_matrix else None
                yield TableCell(text, "" if key is None else grid.roles.get(key, ""))

    texts = as_rows(grid, max(len(rows), len(columns)))
    return Table([list(cells(row, line)) for row, line in zip(rows, texts, strict=True)])
