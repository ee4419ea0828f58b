"""Formulas as MathML."""

from collections.abc import Sequence
from html import escape

from app.explain.notation import printed_parts
from app.explain.working import Line


class _MathML:
    def letter(self, text: str) -> str:
        upright = "" if text.isascii() else ' mathvariant="normal"'
        return f"<mi{upright}>{escape(text)}</mi>"

    def words(self, text: str) -> str:
        return f"<mtext>{escape(text)}</mtext>"

    def number(self, text: str) -> str:
        return f"<mn>{escape(text)}</mn>"

    def sign(self, text: str) -> str:
        space = '<mspace width="0.17em"></mspace>'
        return {" ": space, ",": f"<mo>,</mo>{space}"}.get(text, f"<mo>{text}</mo>")

    def row(self, parts: Sequence[str]) -> str:
        return f"<mrow>{''.join(parts)}</mrow>"

    def fenced(self, part: str, left: str, right: str) -> str:
        stretchy = str("<mfrac" in part).lower()
        start, end = (
            f'<mo stretchy="{stretchy}" lspace="0" rspace="0">{c}</mo>' for c in (left, right)
        )
        return self.row([start, part, end])

    def subscript(self, base: str, script: str) -> str:
        return f"<msub>{base}{script}</msub>"

    def power(self, base: str, exponent: str) -> str:
        return f"<msup>{base}{exponent}</msup>"

    def fraction(self, above: str, below: str) -> str:
        return f"<mfrac>{above}{below}</mfrac>"

    def root(self, part: str) -> str:
        return f"<msqrt>{part}</msqrt>"

    def coloured(self, part: str, role: str) -> str:
        return f'<mrow class="{role}">{part}</mrow>'


def as_mathml(line: Line) -> str:
    printer = _MathML()
    return f'<math displaystyle="true">{printer.row(printed_parts(printer, line))}</math>'
