"""A document as one self-contained HTML file."""

from collections.abc import Iterable, Mapping
from html import escape

from app.explain.sentence import Sentence
from app.explain.working import Line
from app.handouts.document import (
    Beside,
    Block,
    Document,
    Draw,
    Figure,
    Formula,
    Heading,
    Table,
    Text,
    Together,
)
from app.handouts.mathml import as_mathml
from app.language import language
from app.lesson.display_text import in_order
from resources import FOLDER


def _shown(text: str) -> str:
    return escape(in_order(text))


def table_html(table: Table) -> str:
    def cell(text: str, role: str, mark: str, header: bool) -> str:
        tag, classes = "th" if header else "td", f"mark {mark}" if mark else role
        attribute = f' class="{classes}"' if classes else ""
        return f"<{tag}{attribute}>{_shown(text)}</{tag}>"

    rows = (
        "<tr>" + "".join(cell(*each, header=not (i and j)) for j, each in enumerate(row)) + "</tr>"
        for i, row in enumerate(table.rows)
    )
    opening = '<table class="blank">' if table.blank else "<table>"
    return f'<div class="table">{opening}' + "\n".join(rows) + "</table></div>"


def formula_html(line: Line) -> str:
    return f'<div class="formula">{as_mathml(line)}</div>'


def sentence_html(sentence: Sentence) -> str:
    return "".join(
        f'<span class="{role}">{_shown(text)}</span>' if role else _shown(text)
        for text, role in sentence
    )


def blocks_html(blocks: Iterable[Block], draw: Draw) -> str:
    def written(block: Block) -> str:
        match block:
            case Heading(text, level):
                return f"<h{level + 1}>{_shown(text)}</h{level + 1}>"
            case Text(sentence):
                return f"<p>{sentence_html(sentence)}</p>"
            case Formula(line):
                return formula_html(line)
            case Table():
                return table_html(block)
            case Figure():
                return f"<figure>{draw(block)}</figure>"
            case Beside(parts):
                return f'<div class="beside">{blocks_html(parts, draw)}</div>'
            case Together(parts):
                return f"<section>{blocks_html(parts, draw)}</section>"

    return "\n".join(map(written, blocks))


def style_sheet(name: str, colours: Mapping[str, str]) -> str:
    """A sheet from the resources, with what formulas and the roles' colours need."""
    roles = "".join(f".{role} {{ color: {colour}; }}\n" for role, colour in colours.items())
    formulas, own = ((FOLDER / each).read_text(encoding="utf-8") for each in ("formula.css", name))
    return formulas + own + roles


def as_html(document: Document, colours: Mapping[str, str], draw: Draw) -> str:
    """`colours` gives each role's."""
    style = style_sheet("handout.css", colours)
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(document.title)}</title>\n"
        f"<style>\n{style}</style>\n</head>\n<body>\n"
        f"{blocks_html(document.blocks, draw)}\n</body>\n</html>\n"
    )
