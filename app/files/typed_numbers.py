"""A number or a sum, as it is typed into the answer field, the data editor or an answers file."""

import ast
import math
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from app.errors import InputError
from app.files.tables.numerals import halfwidth
from app.language import _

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
        "⋅": "*",
        "･": "・",
        "\u3000": " ",
    }
)
_EQUALS = re.compile("[=≈≒≓≅≃~〜]")
_UNREADABLE = SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError
_LONGEST = 300
_YEAR, _DAY = r"(19|20)\d\d", r"([0-2]?\d|3[01])"
_DATE = re.compile(rf"{_YEAR}[-/]{_DAY}[-/]{_DAY}|{_DAY}[-/]{_DAY}[-/]{_YEAR}|0\d/\d\d/\d\d")


@dataclass(frozen=True)
class Typed:
    text: str
    value: float
    decimals: int | None
    """None for a sum, whose result was not rounded."""
    worked: float | None = None
    """The result of the sum before the number, as in √200 = 14.1."""
    reading: str = ""
    """A sum in plain signs, which shows how it was understood."""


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
    plain = text.translate(_SIGNS).lower().strip().removeprefix("約").removesuffix("%").strip()
    # The dot is a product, but a Japanese keyboard also gives it for the slash.
    plain = re.sub(r"・(?=\s*(√|sqrt|\())", "*", plain).replace("・", "*" if "/" in plain else "/")
    if re.fullmatch(r"[1-9][0-9]{0,2}((,[0-9]{3})+\.[0-9]*|(,[0-9]{3}){2,})", plain):
        return plain.replace(",", "")
    if re.search("min|max", plain):
        return plain
    return re.sub(r"(?<=[0-9]),(?=[0-9])", ".", plain)


def _sum(text: str, plain: str) -> Typed:
    plain = re.sub(r"√\s*([0-9.]+)", r"√(\1)", plain).replace("√", "sqrt")
    # A product may be written with an x, or with no sign at all.
    plain = re.sub(r"(?<=[0-9)])\s*(x|(?=\(|sqrt))", "*", plain)
    if not re.fullmatch(r"([-+*/().,\s0-9]|sqrt|min|max|abs)+", plain):
        raise ValueError
    # Python's parser refuses leading zeros.
    plain = re.sub(r"(?<![0-9.])0+(?=[0-9])", "", plain)
    tree = ast.parse(plain, mode="eval").body
    reading = ast.unparse(tree)
    reading = re.sub(r" \*\* 2(?![0-9.])", "²", reading).replace(" ** ", "^")
    reading = re.sub(r"sqrt\(([0-9.]+)\)", r"√\1", reading).replace("sqrt", "√")
    return Typed(text, _evaluated(tree), None, reading=reading.replace("*", "×").replace("-", "−"))


def _read(text: str, part: str) -> Typed:
    plain = _plain(part)
    if len(plain) > _LONGEST:
        raise ValueError
    if re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,3})?", plain):
        value, decimals = float(plain), -int(Decimal(plain).as_tuple().exponent)
        # Otherwise 0e9 would be a rounding of every answer.
        result = Typed(text, value, decimals if value else max(decimals, 0))
    else:
        result = _sum(text, plain)
    if not abs(result.value) < 1e150:
        raise ValueError
    return result


def typed(text: str) -> Typed:
    """A number, or simple arithmetic, or the last of a chain such as “d = √200 ≒ 14.1”.

    The text is parsed, never run.
    """
    if _DATE.fullmatch(text := text.strip()):
        message = _(
            "“{text}” is a date, which a spreadsheet may have made of a fraction. Type it again "
            "as a decimal."
        )
        raise InputError(message.format(text=text))
    *before, last = _EQUALS.split(halfwidth(text).lstrip("'"))
    try:
        result = _read(text, last)
    except _UNREADABLE:
        message = _("“{text}” is not a number, or a sum such as (20.0+31.6)/2.")
        raise InputError(message.format(text=text[:40])) from None
    # What stands before the result may also be a name, or a step on another scale.
    with suppress(*_UNREADABLE):
        working = _read(text, "".join(before[-1:]))
        if working.decimals is None and math.isclose(working.value, result.value, rel_tol=0.02):
            return replace(result, worked=working.value)
    return result
