"""A document as one self-contained HTML file."""

from collections.abc import Callable, Mapping
from html import escape

from app.handouts.document import (
    Beside,
    Block,
    Document,
    Figure,
    Formula,
    Heading,
    Table,
    Text,
    Together,
)
from app.handouts.mathml import as_mathml
from app.language import language
from resources import FOLDER


def _table(table: Table) -> str:
    def cell(text: str, role: str, mark: str, header: bool) -> str:
        tag, classes = "th" if header else "td", f"mark {mark}" if mark else role
        attribute = f' class="{classes}"' if classes else ""
        return f"<{tag}{attribute}>{escape(text)}</{tag}>"

    rows = (
        "<tr>" + "".join(cell(*each, header=not (i and j)) for j, each in enumerate(row)) + "</tr>"
        for i, row in enumerate(table.rows)
    )
    return ('<table class="blank">' if table.blank else "<table>") + "\n".join(rows) + "</table>"


def as_html(document: Document, colours: Mapping[str, str], draw: Callable[[Figure], str]) -> str:
    """`colours` gives each role's, and `draw` gives a figure's SVG."""

    def written(block: Block) -> str:
        match block:
            case Heading(text, level):
                return f"<h{level + 1}>{escape(text)}</h{level + 1}>"
            case Text(sentence):
                spans = (
                    f'<span class="{role}">{escape(text)}</span>' if role else escape(text)
                    for text, role in sentence
                )
                return f"<p>{''.join(spans)}</p>"
            case Formula(line):
                return f'<div class="formula">{as_mathml(line)}</div>'
            case Table():
                return f'<div class="table">{_table(block)}</div>'
            case Figure():
                return f"<figure>{draw(block)}</figure>"
            case Beside(parts):
                return '<div class="beside">' + "\n".join(map(written, parts)) + "</div>"
            case Together(parts):
                return "<section>" + "\n".join(map(written, parts)) + "</section>"

    style = (FOLDER / "handout.css").read_text(encoding="utf-8")
    roles = "".join(f".{role} {{ color: {colour}; }}\n" for role, colour in colours.items())
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(document.title)}</title>\n"
        f"<style>\n{style}{roles}</style>\n</head>\n<body>\n"
        + "\n".join(map(written, document.blocks))
        + "\n</body>\n</html>\n"
    )
