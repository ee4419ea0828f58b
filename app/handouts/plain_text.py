"""A document's blocks as text for a terminal. Figures are left out."""

from collections.abc import Iterable, Iterator, Sequence

from app.explain.notation import as_text
from app.explain.sentence import plain
from app.handouts.document import Beside, Block, Formula, Heading, Table, Text, Together
from app.lesson.names import text_width


def table_line(cells: Sequence[str], widths: Sequence[int]) -> str:
    """The row's name to the left, and the rest to the right of their columns."""
    gaps = [" " * (width - text_width(cell)) for cell, width in zip(cells, widths, strict=True)]
    return "  ".join(["", cells[0] + gaps[0], *map(str.__add__, gaps[1:], cells[1:])])


def as_lines(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(text):
                yield from ("", text, "-" * text_width(text))
            case Text(sentence):
                yield "  " * (sentence[0].role == "quiet") + plain(sentence).rstrip()
            case Formula(line):
                yield "  " + as_text(line)
            case Table(rows, widths=widths):
                yield from (table_line([cell.text for cell in row], widths) for row in rows)
            case Together(parts) | Beside(parts):
                yield from as_lines(parts)
