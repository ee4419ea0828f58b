"""A document as LaTeX: for any engine if its letters are Latin or signs, else for LuaLaTeX."""

import re
from collections.abc import Mapping

from app.handouts.document import (
    Beside,
    Block,
    Document,
    Draw,
    Figure,
    Formula,
    Heading,
    Paper,
    Table,
    TableCell,
    Text,
    Together,
)
from app.handouts.latex_math import as_latex_math, colour_name, escaped, suits_any_engine

_PREAMBLE = r"""\usepackage[margin=20mm]{geometry}
\usepackage{amsmath,array,graphicx,tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{5pt}
\setlength{\fboxsep}{2pt}
\setlength{\tabcolsep}{5pt}
\raggedright
\raggedbottom
% A box that is too wide for the line is scaled down to it.
\newsavebox{\fitted}
\newcommand{\fit}[1]{\sbox{\fitted}{#1}%
  \ifdim\wd\fitted>\linewidth\resizebox{\linewidth}{!}{\usebox{\fitted}}\else\usebox{\fitted}\fi}
\newcommand{\tie}[1]{\tikz[baseline=(n.base)]\node[draw,dashed,inner sep=2pt](n){#1};}
\newenvironment{together}[1][\linewidth]
  {\begin{minipage}[t]{#1}\vspace{0pt}\raggedright\setlength{\parskip}{5pt}}{\end{minipage}}
"""
_WESTERN = "\\usepackage[T1]{fontenc}\n\\usepackage{lmodern}\n"
# A line to write on, which as underscores would have gaps.
_BLANK = re.compile(r"(\\_){6,}")
_LUA = "\\usepackage{luatexja}\n"


def _in_role(text: str, role: str) -> str:
    text = escaped(text)
    if role and role != "quiet":
        text = rf"\textbf{{{text}}}"
    return rf"\textcolor{{{colour_name(role)}}}{{{text}}}" if role else text


def _rule(blank: re.Match[str]) -> str:
    return rf"\rule[-1pt]{{{blank[0].count('_') * 0.5:g}em}}{{0.4pt}}"


def _cell(cell: TableCell, header: bool) -> str:
    if cell.mark:
        frame = r"\tie" if cell.mark == "tie" else r"\fbox"
        return (
            rf"\textcolor{{{colour_name(cell.mark)}}}{{{frame}{{\textbf{{{escaped(cell.text)}}}}}}}"
        )
    return _in_role(cell.text, cell.role or "k" * header)


def _table(table: Table) -> str:
    columns = "l" + "c" * (len(table.rows[0]) - 1)
    if table.blank:
        columns = "|" + "".join(f"w{{c}}{{{max(9, 2.4 * width):g}mm}}|" for width in table.widths)
    lines = [
        " & ".join(_cell(cell, not (i and j)) for j, cell in enumerate(row))
        + r" \\"
        + r" \hline" * (table.blank or not i)
        for i, row in enumerate(table.rows)
    ]
    stretch = 1.5 if table.blank else 1.2
    start = rf"\renewcommand{{\arraystretch}}{{{stretch}}}\begin{{tabular}}{{{columns}}}"
    return "\n".join([rf"\fit{{{start}" + r"\hline" * table.blank, *lines, r"\end{tabular}}"])


def as_latex(document: Document, paper: Paper, colours: Mapping[str, str], draw: Draw) -> str:
    """`colours` gives each role's."""

    def written(block: Block) -> str:
        match block:
            case Heading(text, level):
                size = (r"\LARGE", r"\vspace{12pt}\Large", r"\vspace{8pt}\large")[level]
                return rf"{{{size}\bfseries {escaped(text)}\par}}"
            case Text(sentence):
                return _BLANK.sub(_rule, "".join(_in_role(*span) for span in sentence))
            case Formula(line):
                return rf"\fit{{\quad$\displaystyle {as_latex_math(line, in_colour=True)}$}}"
            case Table():
                return _table(block)
            case Figure():
                return rf"\fit{{{draw(block)}}}"
            case Beside(parts):
                first = 0.3 if isinstance(parts[-1], Table) else 0.48
                return "\\hfill\n".join(
                    rf"\begin{{together}}[{share:.2f}\linewidth]"
                    + f"\n{inside(part)}\n"
                    + r"\end{together}"
                    for part, share in zip(parts, (first, 0.97 - first), strict=False)
                )
            case Together():
                return f"\\begin{{together}}\n{inside(block)}\n\\end{{together}}"

    def inside(block: Block) -> str:
        return "\n\n".join(map(written, block.parts if isinstance(block, Together) else [block]))

    body = "\n\n".join(map(written, document.blocks))
    western = suits_any_engine(body)
    defined = "".join(
        rf"\definecolor{{{colour_name(r)}}}{{HTML}}{{{c[1:].upper()}}}" + "\n"
        for r, c in colours.items()
    )
    return (
        ("" if western else "% !TEX program = lualatex\n")
        + f"\\documentclass[{paper}paper]{{article}}\n"
        + (_WESTERN if western else _LUA)
        + _PREAMBLE
        + defined
        + f"\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"
    )
