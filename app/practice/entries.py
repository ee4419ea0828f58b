"""What a student writes down, and how a typed number or sum is read."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from app.errors import InputError
from app.files.tables.numerals import halfwidth
from app.language import _
from app.lesson.lesson import Cut

_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "sqrt": math.sqrt,
    "min": min,
    "max": max,
    "abs": abs,
}
_SIGNS = str.maketrans(
    {
        "×": "*",
        "·": "*",
        "÷": "/",
        "^": "**",
        "²": "**2",
        "ー": "-",
        "。": ".",
        "、": ",",
        "・": "/",
        "\u3000": " ",
    }
)
_LONGEST = 300


@dataclass(frozen=True)
class Typed:
    text: str
    value: float
    decimals: int | None
    """None for a sum, whose result was not rounded."""
    worked: float | None = None
    """The result of the sum before the number, as in √200 = 14.1."""


@dataclass(frozen=True)
class Entry:
    """Clusters are numbered as in SciPy, along the student's own merges."""

    action: Literal["merge", "update", "cut"]
    first: int
    second: int
    value: Typed | None = None
    cut: Cut | None = None
    """Only on a row of a cut, which names one cluster by its `members` and has no cell."""
    members: frozenset[int] = frozenset()

    @staticmethod
    def of_cut(members: Iterable[int], clusters: int = 0, height: Typed | None = None) -> "Entry":
        """One of the clusters when the tree is cut into so many, or at a height."""
        cut = Cut(clusters) if clusters or not height else Cut(height=height.value)
        return Entry("cut", 0, 0, None if clusters else height, cut, frozenset(members))

    @property
    def cell(self) -> tuple[int, int]:
        """The younger cluster, then the older."""
        return max(self.first, self.second), min(self.first, self.second)


def _evaluated(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            return float(value)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return _evaluated(operand) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_evaluated(left), _evaluated(right))
        case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(_evaluated, args))
    raise ValueError


def _plain(text: str) -> str:
    """In ASCII, with a point for the decimal mark and no thousands separators."""
    plain = halfwidth(text).translate(_SIGNS).lower().strip().lstrip("'=≈ ")
    if re.fullmatch(r"[1-9][0-9]{0,2}((,[0-9]{3})+\.[0-9]*|(,[0-9]{3}){2,})", plain):
        return plain.replace(",", "")
    if re.search("min|max", plain):
        return plain
    return re.sub(r"(?<=[0-9]),(?=[0-9])", ".", plain)


def _worked_out(plain: str) -> float:
    plain = re.sub(r"√\s*([0-9.]+)", r"√(\1)", plain).replace("√", "sqrt")
    # A product may be written with an x, or with no sign at all.
    plain = re.sub(r"(?<=[0-9)])\s*(x|(?=\(|sqrt))", "*", plain)
    if not re.fullmatch(r"([-+*/().,\s0-9]|sqrt|min|max|abs)+", plain):
        raise ValueError
    # Python's parser refuses leading zeros.
    plain = re.sub(r"(?<![0-9.])0+(?=[0-9])", "", plain)
    return _evaluated(ast.parse(plain, mode="eval").body)


def typed(text: str) -> Typed:
    """A number, or simple arithmetic. The text is parsed, never run."""
    plain = _plain(text)
    try:
        if len(plain) > _LONGEST:
            raise ValueError
        if re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,3})?", plain):
            value, decimals = float(plain), -int(Decimal(plain).as_tuple().exponent)
            # Otherwise 0e9 would be a rounding of every answer.
            result = Typed(text.strip(), value, decimals if value else max(decimals, 0))
        else:
            result = Typed(text.strip(), _worked_out(plain), None)
        if not abs(result.value) < 1e150:
            raise ValueError
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError):
        message = _("“{text}” is not a number, or a sum such as (20.0+31.6)/2.")
        raise InputError(message.format(text=text.strip()[:40])) from None
    return result
