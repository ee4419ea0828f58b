"""Text and formulas as LaTeX."""

from collections.abc import Sequence

from app.explain.notation import printed_parts
from app.explain.working import Line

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
_TEXT = (
    {sign: rf"\ensuremath{{{macro}}}" for sign, macro in _SIGNS.items()}
    | {c: "\\" + c for c in "&%$#_{}"}
    # Braces stop a [ or * from continuing a \\ before it, and a kern stops the ligature --.
    | {c: f"{{{c}}}" for c in "[]*"}
    | {"-": r"-\kern0pt{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"}
    | {"`": r"\textasciigrave{}", "'": r"\textquotesingle{}", "²": r"\textsuperscript{2}"}
    | {"’": "'", "“": "``", "”": "''", "–": "--", "\n": " "}
)
_ESCAPES = str.maketrans(_TEXT)


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def colour_name(role: str) -> str:
    return "role" + "".join(filter(str.isalpha, role))


class _LaTeX:
    def __init__(self, in_colour: bool) -> None:
        self._in_colour = in_colour

    def letter(self, text: str) -> str:
        return (
            f"{_SIGNS[text]} "
            if text in _SIGNS
            else text
            if text.isascii() and text.isalpha()
            else self.words(text)
        )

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
