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

_STYLE = """
body { max-width: 780px; margin: 2em auto; padding: 0 1em; color: #1a1f27; background: #fff;
  font: 16px/1.55 "Segoe UI", "Helvetica Neue", "Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", sans-serif; }
h1 { font-size: 1.75em; line-height: 1.25; margin: 0 0 .3em; }
h2 { font-size: 1.35em; margin: 1.5em 0 .4em; border-bottom: 1px solid #dde1e7; }
h3 { font-size: 1.1em; margin: 1.4em 0 .3em; }
p { margin: .5em 0; }
section, table, figure, .formula { break-inside: avoid; }
.formula, .table { overflow-x: auto; overflow-y: hidden; }
.formula { padding: .35em 0 .35em 1.2em; }
math { font-size: 1.12em; font-family: "Latin Modern Math", "Cambria Math", "STIX Two Math", "Noto Sans Math", math; }
.beside { display: flex; flex-wrap: wrap; gap: 20px; justify-content: space-between; align-items: flex-start; }
.beside > section { flex: 1; }
table { border-collapse: collapse; margin: .5em 0; font-variant-numeric: tabular-nums; }
td, th { padding: .2em .6em; text-align: center; }
tr:first-child th { border-bottom: 1px solid #565f6d; }
tr > th:first-child { text-align: left; }
td.mark { outline: 2px solid; outline-offset: -2px; border-radius: 5px; font-weight: bold; }
td.tie { outline-style: dashed; }
.blank td, .blank tr th { border: 1px solid #565f6d; width: 2.6em; height: 1.7em; }
figure { margin: .5em 0; }
svg { max-width: 100%; height: auto; }
"""


def html_table(table: Table) -> str:
    def cell(text: str, role: str, mark: str, header: bool) -> str:
        tag, classes = "th" if header else "td", f"mark {mark}" if mark else role
        return (
            f"<{tag}{f' class={chr(34)}{classes}{chr(34)}' * bool(classes)}>{escape(text)}</{tag}>"
        )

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
                return f'<div class="table">{html_table(block)}</div>'
            case Figure():
                return f"<figure>{draw(block)}</figure>"
            case Beside(parts):
                return '<div class="beside">' + "\n".join(map(written, parts)) + "</div>"
            case Together(parts):
                return "<section>" + "\n".join(map(written, parts)) + "</section>"

    roles = "".join(f".{role} {{ color: {colour}; }}\n" for role, colour in colours.items())
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(document.title)}</title>\n"
        f"<style>{_STYLE}{roles}span:not(.quiet) {{ font-weight: bold; }}\n</style>\n</head>\n<body>\n"
        + "\n".join(map(written, document.blocks))
        + "\n</body>\n</html>\n"
    )
