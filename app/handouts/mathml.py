"""Formulas as MathML that fits a phone. Browsers never break a formula, so it is done here."""

from collections.abc import Sequence
from functools import partial
from html import escape
from typing import NamedTuple

from app.explain.notation import clauses, filled_lines, printed_parts
from app.explain.working import Line
from app.lesson.names import text_width

# The widest part that a 320-pixel screen shows at a readable size.
_NARROW_EMS = 17


class _Markup(NamedTuple):
    text: str
    ems: float
    """A generous estimate of the width, since the reader's font is not known."""


def _element(tag: str, parts: Sequence[_Markup], ems: float, attributes: str = "") -> _Markup:
    return _Markup(f"<{tag}{attributes}>{''.join(part.text for part in parts)}</{tag}>", ems)


def _token(tag: str, text: str, ems_a_column: float, attributes: str = "") -> _Markup:
    return _element(tag, [_Markup(escape(text), 0)], ems_a_column * text_width(text), attributes)


class _MathML:
    def letter(self, text: str) -> _Markup:
        return _token("mi", text, 0.7, "" if text.isascii() else ' mathvariant="normal"')

    def words(self, text: str) -> _Markup:
        return _token("mtext", text, 0.8 if text.isupper() else 0.62)

    def number(self, text: str) -> _Markup:
        return _token("mn", text, 0.58)

    def sign(self, text: str) -> _Markup:
        space = '<mspace width="0.17em"></mspace>'
        narrow = {" ": _Markup(space, 0.2), ",": _Markup(f"<mo>,</mo>{space}", 0.7)}
        return narrow.get(text, _Markup(f"<mo>{text}</mo>", 1.4))

    def row(self, parts: Sequence[_Markup]) -> _Markup:
        return _element("mrow", parts, sum(part.ems for part in parts))

    def fenced(self, part: _Markup, left: str, right: str) -> _Markup:
        stretchy = str("<mfrac" in part.text or "<mtable" in part.text).lower()
        attributes = f' stretchy="{stretchy}" lspace="0" rspace="0"'
        start, end = (_token("mo", fence, 0.45, attributes) for fence in (left, right))
        return self.row([start, part, end])

    def subscript(self, base: _Markup, script: _Markup) -> _Markup:
        return _element("msub", [base, script], base.ems + 0.75 * script.ems)

    def power(self, base: _Markup, exponent: _Markup) -> _Markup:
        return _element("msup", [base, exponent], base.ems + 0.75 * exponent.ems)

    def fraction(self, above: _Markup, below: _Markup) -> _Markup:
        return _element("mfrac", [above, below], max(above.ems, below.ems) + 0.3)

    def root(self, part: _Markup) -> _Markup:
        return _element("msqrt", [part], part.ems + 1.1)

    def coloured(self, part: _Markup, role: str) -> _Markup:
        return _element("mrow", [part], part.ems, f' class="{role}"')

    def folded(self, terms: Sequence[_Markup], room: float) -> _Markup:
        lines = [self.row(line) for line in filled_lines(terms, lambda term: term.ems, room)]
        if len(lines) == 1:
            return lines[0]
        rows = [_element("mtr", [_element("mtd", [line], 0)], 0) for line in lines]
        return _element("mtable", rows, max(line.ems for line in lines), ' displaystyle="true"')


def _math(markup: _Markup, kind: str = "") -> str:
    attributes = f' class="{kind}"' * bool(kind) + f' style="--ems:{markup.ems:.1f}"'
    return _element("math", [markup], 0, ' displaystyle="true"' + attributes).text


def as_mathml(line: Line) -> str:
    """One element for each clause, so that the line can wrap between them.

    A clause too wide for a phone comes twice, `wide` and `narrow`, and the style sheet shows one.
    """
    printer, elements = _MathML(), []
    for clause in clauses(line):
        whole = printer.row(printed_parts(printer, clause))
        fold = partial(printer.folded, room=_NARROW_EMS - 3)
        fits = whole.ems <= _NARROW_EMS
        narrow = whole if fits else printer.row(printed_parts(printer, clause, fold))
        if whole.ems > narrow.ems + 1:
            elements += [_math(whole, "wide"), _math(narrow, "narrow")]
        else:
            elements.append(_math(whole))
    return "".join(elements)
