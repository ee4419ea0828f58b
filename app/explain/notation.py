"""How an expression is set: brackets and signs are decided here, once, for every printer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from algorithm.expression import (
    Call,
    Expression,
    Fraction,
    Number,
    Omitted,
    Power,
    Product,
    Root,
    Sum,
    Symbol,
    leaves,
)
from app.explain.working import Line

T = TypeVar("T")

Fold = Callable[[Sequence[T]], T]
"""Sets the terms of a sum or a list, on several lines if they are too long for one."""

_FENCES = {"abs": ("|", "|"), "norm": ("‖", "‖")}


class Printer(Protocol, Generic[T]):
    """The few shapes that formulas are made of."""

    def letter(self, text: str) -> T: ...
    def words(self, text: str) -> T: ...
    def number(self, text: str) -> T: ...
    def sign(self, text: str) -> T: ...
    def row(self, parts: Sequence[T]) -> T: ...
    def fenced(self, part: T, left: str, right: str) -> T: ...
    def subscript(self, base: T, script: T) -> T: ...
    def power(self, base: T, exponent: T) -> T: ...
    def fraction(self, above: T, below: T) -> T: ...
    def root(self, part: T) -> T: ...
    def coloured(self, part: T, role: str) -> T: ...


def _is_signed(node: Expression) -> bool:
    return isinstance(node, Number) and node.text.startswith("−")


def _separated(printer: Printer[T], parts: Iterable[T], fold: Fold[T] | None = None) -> T:
    if fold:
        *most, last = parts
        return fold([*(printer.row([part, printer.sign(",")]) for part in most), last])
    return printer.row([piece for part in parts for piece in (printer.sign(","), part)][1:])


def _symbol(printer: Printer[T], node: Symbol) -> T:
    if node.role == "word" or len(node.letter.rstrip("²")) > 1:
        result = printer.words(node.letter)
    else:
        result = printer.letter(node.letter.rstrip("²"))
        if node.letter.endswith("²"):
            result = printer.power(result, printer.number("2"))
    if node.subscript:
        result = printer.subscript(result, printer.words(node.subscript))
    if node.arguments:
        names = _separated(printer, map(printer.words, node.arguments))
        result = printer.row([result, printer.fenced(names, "(", ")")])
    return result


def printed(printer: Printer[T], node: Expression, fold: Fold[T] | None = None) -> T:
    def part(child: Expression, bracket: bool = False) -> T:
        result = printed(printer, child, fold)
        return printer.fenced(result, "(", ")") if bracket else result

    match node:
        case Omitted(text=text):
            return printer.letter(text)
        case Symbol(role=role) | Number(role=role):
            leaf = _symbol(printer, node) if isinstance(node, Symbol) else printer.number(node.text)
            return printer.coloured(leaf, role) if role not in ("", "word") else leaf
        case Sum(parts=parts, signs=signs):
            pieces = [part(parts[0], isinstance(parts[0], Sum))]
            for sign, term in zip(signs, parts[1:], strict=True):
                pieces += [
                    printer.sign(sign),
                    part(term, isinstance(term, Sum) or _is_signed(term)),
                ]
            if fold:
                signed = zip(pieces[1::2], pieces[2::2], strict=True)
                return fold([pieces[0], *map(printer.row, signed)])
            return printer.row(pieces)
        case Product(parts=parts):
            # Letters multiply by standing side by side; numbers need a sign.
            numeric = all(isinstance(leaf, Number) for leaf in leaves(node))
            pieces = []
            for factor in parts:
                bracket = isinstance(factor, Sum) or _is_signed(factor)
                pieces += [printer.sign("×" if numeric else " "), part(factor, bracket)]
            return printer.row(pieces[1:])
        case Fraction(parts=(above, below)):
            return printer.fraction(part(above), part(below))
        case Power(parts=(base, exponent)):
            simple = isinstance(base, Symbol | Call) or (
                isinstance(base, Number) and not _is_signed(base) and "e" not in base.text
            )
            return printer.power(part(base, not simple), part(exponent))
        case Root(parts=(inner,)):
            return printer.root(part(inner))
        case Call(parts=parts, name=name):
            left, right = _FENCES.get(name, ("(", ")"))
            fenced = printer.fenced(_separated(printer, map(part, parts), fold), left, right)
            return printer.row([printer.words(name), fenced]) if name in ("min", "max") else fenced
    raise TypeError(node)


def printed_parts(printer: Printer[T], line: Line, fold: Fold[T] | None = None) -> list[T]:
    return [
        printer.sign(p) if isinstance(p, str) else printed(printer, p, fold) for p in line.parts
    ]


def clauses(line: Line) -> list[Line]:
    """The pieces between which a line may break: after its commas, or else before its relations."""
    if "," in line.parts:
        starts = [index + 1 for index, part in enumerate(line.parts) if part == ","]
    else:
        starts = [index for index, part in enumerate(line.parts) if index and part in ("=", "≈")]
    bounds = zip([0, *starts], [*starts, None], strict=True)
    return [Line(line.parts[start:end]) for start, end in bounds]


def filled_lines(parts: Iterable[T], width: Callable[[T], float], room: float) -> Iterator[list[T]]:
    """As many parts to a line as fit the room."""
    line: list[T] = []
    taken = 0.0
    for part in parts:
        if line and taken + width(part) > room:
            yield line
            line, taken = [], 0
        line.append(part)
        taken += width(part)
    if line:
        yield line


class _Piece(NamedTuple):
    text: str
    holds: bool = True
    """It holds together without brackets."""

    @property
    def bracketed(self) -> str:
        return self.text if self.holds else f"({self.text})"


class _Text:
    def letter(self, text: str) -> _Piece:
        return _Piece(text)

    number = letter

    def words(self, text: str) -> _Piece:
        return _Piece(text, " " not in text)

    def sign(self, text: str) -> _Piece:
        return _Piece({",": ", ", " ": " "}.get(text, f" {text} "), False)

    def row(self, parts: Sequence[_Piece]) -> _Piece:
        return _Piece("".join(part.text for part in parts), all(part.holds for part in parts))

    def fenced(self, part: _Piece, left: str, right: str) -> _Piece:
        return _Piece(left + part.text + right)

    def subscript(self, base: _Piece, script: _Piece) -> _Piece:
        return _Piece(f"{base.text}_{script.bracketed}")

    def power(self, base: _Piece, exponent: _Piece) -> _Piece:
        text = exponent.text
        raised = "²" if text == "2" else f"^{text}" if text.isdigit() else f"^({text})"
        return _Piece(base.text + raised)

    def fraction(self, above: _Piece, below: _Piece) -> _Piece:
        return _Piece(f"{above.bracketed} / {below.bracketed}", False)

    def root(self, part: _Piece) -> _Piece:
        return _Piece(f"√({part.text})")

    def coloured(self, part: _Piece, role: str) -> _Piece:
        return part


def as_text(line: Line) -> str:
    return "".join(piece.text for piece in printed_parts(_Text(), line)).strip()
