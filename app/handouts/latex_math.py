"""Text and formulas as LaTeX."""

import re
import unicodedata
from collections.abc import Sequence

from app.explain.notation import printed_parts
from app.explain.working import Line


def _greek_name(letter: str) -> str:
    return unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")


_SIGNS = {
    "−": "-",
    "×": r"\times",
    "≈": r"\approx",
    "Δ": r"\Delta",
    "Σ": r"\Sigma",
    "∪": r"\cup",
    "→": r"\rightarrow",
    "·": r"\cdot",
    "…": r"\dots",
    "‖": r"\|",
}
# Letters and signs that a label may have, and that only the mathematical fonts do.
_IN_LABELS = (
    {c: "\\" + _greek_name(c) for c in "αβγδεζηθικλμνξπρστυφχψω"}
    | {c: "\\" + _greek_name(c).capitalize() for c in "ΓΔΘΛΞΠΣΥΦΨΩ"}
    | {"ς": r"\varsigma", "ϕ": r"\phi", "ϵ": r"\epsilon", "∆": r"\Delta", "∑": r"\Sigma"}
    | {"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≡": r"\equiv", "∼": r"\sim", "∝": r"\propto"}
    | {"∞": r"\infty", "√": r"\surd", "∂": r"\partial", "∓": r"\mp", "∩": r"\cap", "∈": r"\in"}
    | {"′": "{}'", "″": "{}''", "ℓ": r"\ell", "⋅": r"\cdot", "∗": r"\ast", "★": r"\star"}
    | {"↔": r"\leftrightarrow", "⇒": r"\Rightarrow", "∅": r"\emptyset", "⌀": r"\emptyset"}
)
_SPELLED_OUT = "℉⅓⅔⅛⅜⅝⅞ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ"
# What LaTeX's own T1 and TS1 encodings hold: most of Latin, and the common signs.
_PLAIN_TEXT = re.compile(
    "[\0-~\xa0-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žƒǍ-ǔȘ-țẞ‐-―‘-‚“-„†‡•‰‱‹›※₡₤₦₩₫€₱฿℃№℗℠™←↑↓◦♪ﬀ-ﬄ]*"
)
_TEXT = (
    {sign: rf"\ensuremath{{{macro}}}" for sign, macro in (_IN_LABELS | _SIGNS).items()}
    | {c: rf"\textsuperscript{{{unicodedata.normalize('NFKC', c)}}}" for c in "⁰¹²³⁴⁵⁶⁷⁸⁹⁺ⁿ"}
    | {c: rf"\textsubscript{{{unicodedata.normalize('NFKC', c)}}}" for c in "₀₁₂₃₄₅₆₇₈₉₊ₓ"}
    | {"⁻": r"\textsuperscript{\ensuremath{-}}", "₋": r"\textsubscript{\ensuremath{-}}"}
    | {c: unicodedata.normalize("NFKC", c).replace("⁄", "/") for c in _SPELLED_OUT}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
    | dict.fromkeys("\u2002\u2003", r"\quad{}")
    | dict.fromkeys("\u2007\u2009\u200a\u202f", r"\,")
    | {c: "\\" + c for c in "&%$#_{}"}
    # Braces stop a [ or * from continuing a \\ before it, and a kern stops the ligature --.
    | {c: f"{{{c}}}" for c in "[]*"}
    | {"-": r"-\kern0pt{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"}
    | {"`": r"\textasciigrave{}", "'": r"\textquotesingle{}"}
    | {"’": "'", "“": "``", "”": "''", "–": "--", "\n": " "}
)
_INVISIBLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]"
)
_ESCAPES = str.maketrans(_TEXT)


def escaped(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text).translate(_ESCAPES))


def suits_any_engine(latex: str) -> bool:
    return bool(_PLAIN_TEXT.fullmatch(latex))


def colour_name(role: str) -> str:
    return "role" + "".join(filter(str.isalpha, role))


class _LaTeX:
    def __init__(self, in_colour: bool) -> None:
        self._in_colour = in_colour

    def letter(self, text: str) -> str:
        if text in _SIGNS:
            return f"{_SIGNS[text]} "
        return text if text.isascii() and text.isalpha() else self.words(text)

    def words(self, text: str) -> str:
        return f"\\{text}" if text in ("min", "max") else rf"\text{{{escaped(text)}}}"

    def number(self, text: str) -> str:
        return text.replace("−", "{-}").replace("e", r"\mathrm{e}")

    def sign(self, text: str) -> str:
        return {" ": r"\,", ",": ", "}.get(text) or f" {_SIGNS.get(text, text)} "

    def row(self, parts: Sequence[str]) -> str:
        return "".join(parts)

    def fenced(self, part: str, left: str, right: str) -> str:
        left, right = (_SIGNS.get(fence, fence) for fence in (left, right))
        return rf"\left{left}{part}\right{right}" if r"\frac" in part else f"{left}{part}{right}"

    def subscript(self, base: str, script: str) -> str:
        return f"{base}_{{{script}}}"

    def power(self, base: str, exponent: str) -> str:
        return f"{{{base}}}^{{{exponent}}}"

    def fraction(self, above: str, below: str) -> str:
        return rf"\frac{{{above}}}{{{below}}}"

    def root(self, part: str) -> str:
        return rf"\sqrt{{{part}}}"

    def coloured(self, part: str, role: str) -> str:
        return rf"{{\color{{{colour_name(role)}}}{part}}}" if self._in_colour else part


def as_latex_math(line: Line, in_colour: bool = False) -> str:
    """Needs only amsmath, unless it is in colour."""
    return "".join(printed_parts(_LaTeX(in_colour), line)).strip()


def as_display(lines: Sequence[Line]) -> str:
    body = " \\\\\n".join(f"  &{as_latex_math(line)}" for line in lines)
    return f"\\begin{{align*}}\n{body}\n\\end{{align*}}\n"
