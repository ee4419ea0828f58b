"""Where a number comes from: lines of formulas, in symbols and with the numbers put in."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from algorithm.expression import (
    Call,
    Expression,
    Number,
    Sum,
    Symbol,
    evaluator,
    leaves,
    rewritten,
    substituted,
    whole,
)
from algorithm.methods import DISTANCES, SIZES
from app.explain.sentence import Sentence, Span, plain, say
from app.language import _, gap
from app.lesson.names import placeholders, text_width
from app.lesson.numbers import Numbers, measurement, same
from app.lesson.replay import Replay
from app.lesson.terms import method_idea, method_title, scale_name, scale_users

MOST_TERMS = 5
_LONGEST_NAMES = 8

ELLIPSIS = Symbol("…")

Parts = tuple[Expression | str, ...]
"""Expressions, with relations such as = and ≈ between them."""


@dataclass(frozen=True)
class Line:
    parts: Parts
    minor: bool = False
    """Set smaller, as the symbols are beside the numbers."""
    remark: str = ""
    """A few words beside it."""


@dataclass(frozen=True)
class Working:
    title: str
    lines: tuple[Line, ...] = ()
    caption: Sentence = ()


def word(text: str) -> Symbol:
    """Words where a formula would have a letter."""
    return Symbol(text, role="word")


def _abridged(expression: Expression) -> Expression:
    """Long sums and lists with their middle left out."""

    def shorten(node: Expression) -> Expression:
        if not isinstance(node, Sum | Call) or len(node.parts) <= MOST_TERMS:
            return node
        parts = (*node.parts[:2], ELLIPSIS, node.parts[-1])
        return Call(parts, node.name) if isinstance(node, Call) else Sum(parts, ("+",) * 3)

    return rewritten(expression, shorten)


def equals(operands: Expression, exact: bool, result: Number) -> Parts:
    """“= operands = result”, with ≈ on whichever side rounding took place."""
    follows = False
    # Values that can be standardized may still be too large to square.
    with np.errstate(all="ignore"), suppress(OverflowError):
        follows = same(float(evaluator(operands)({})), result.value)
    return "=" if exact else "≈", _abridged(operands), "=" if follows else "≈", result


def unrounded(numbers: Numbers, values: Iterable[float]) -> bool:
    return all(numbers.relation(value) == "=" for value in values)


def _new_cell(letter: str, names: Mapping[str, str]) -> Symbol:
    return Symbol(letter, "", (names["k"], names["ab"]), "new")


def in_symbols(formula: Expression, letter: str, names: Mapping[str, str]) -> Line:
    """An update, with k, a, b and their union ab called by these names."""
    symbols: dict[str, Expression] = {n.role: Symbol("n", names[n.subscript]) for n in SIZES}
    for d in DISTANCES:
        symbols[d.role] = Symbol(letter, "", tuple(names[x] for x in d.arguments), d.role)
    return Line((_new_cell(letter, names), "=", substituted(formula, symbols)))


def with_numbers(formula: Expression, values: Mapping[str, float], numbers: Numbers) -> Expression:
    shown = {d.role: numbers.number(values[d.role], d.role) for d in DISTANCES}
    return substituted(formula, shown | {n.role: whole(int(values[n.role])) for n in SIZES})


def roles_used(formula: Expression) -> list[str]:
    """The distances that a formula reads."""
    used = {leaf.role for leaf in leaves(formula) if isinstance(leaf, Symbol)}
    return [d.role for d in DISTANCES if d.role in used]


def who_is_who(names: Mapping[str, Span]) -> Sentence:
    """The name that each letter stands for."""
    spans = [s for letter, name in names.items() for s in (Span(f",   {letter}\xa0=\xa0"), name)]
    return Span(spans[0].text.lstrip(", ")), *spans[1:]


def _sizes_added(node: Expression) -> Expression:
    if isinstance(node, Sum) and all(isinstance(p, Number) and not p.role for p in node.parts):
        return whole(int(evaluator(node)({})))
    return node


@dataclass(frozen=True)
class Update:
    """One cell of a new row, from the engine or from a student's own matrix."""

    formula: Expression
    letter: str
    names: Mapping[str, str]
    """For k, a, b and their union ab."""
    values: Mapping[str, float]
    result: float
    numbers: Numbers
    placeholders: Mapping[str, str] | None = None
    """The letters that stand for long names; by default, any that none of `names` is."""

    def symbols(self) -> tuple[Line, Sentence]:
        """Long names give way to letters, with a caption that says who is who."""
        names, caption = self.names, say("")
        if sum(text_width(names[x]) for x in "kab") > _LONGEST_NAMES:
            letters = self.placeholders or placeholders(names.values())
            names, caption = letters, who_is_who({letters[x]: Span(names[x], x) for x in "kab"})
        return replace(in_symbols(self.formula, self.letter, names), minor=True), caption

    def arithmetic(self, compact: bool = False) -> Parts:
        operands = with_numbers(self.formula, self.values, self.numbers)
        exact = unrounded(self.numbers, (self.values[role] for role in roles_used(self.formula)))
        shown = rewritten(operands, _sizes_added) if compact else operands
        return equals(shown, exact, self.numbers.number(self.result, "new"))

    def line(self) -> Line:
        """The cell's name and its arithmetic."""
        return Line((_new_cell(self.letter, self.names), *self.arithmetic()))

    def working(self, title: str) -> Working:
        symbols, caption = self.symbols()
        return Working(title, (symbols, Line(self.arithmetic())), caption)

    def recalled(self, merge: int) -> Working:
        """As the origin of the smallest cell. Its sources are gone, and so are their colours."""

        def recoloured(node: Expression) -> Expression:
            if isinstance(node, Symbol | Number) and node.role:
                return replace(node, role="d_ab" if node.role == "new" else "")
            return node

        working = self.working(_("Worked out in merge {number}").format(number=merge + 1))
        lines = []
        for line in working.lines:
            parts = (p if isinstance(p, str) else rewritten(p, recoloured) for p in line.parts)
            lines.append(Line(tuple(parts), line.minor))
        caption = (Span(plain(working.caption)),) if working.caption else ()
        return Working(working.title, tuple(lines), caption)


def update_of(replay: Replay, k: int, union: int) -> Update:
    a, b = replay.tree.pair(union - replay.items)
    clusters = {"k": k, "a": a, "b": b, "ab": union}
    cells = replay.cells(np.array([k, a]), np.array([a, b, union]))
    values = {"d_ka": cells[0, 0], "d_kb": cells[0, 1], "d_ab": cells[1, 1]}
    values |= {f"n_{x}": replay.tree.sizes[clusters[x]] for x in "kab"}
    names = {x: replay.names(cluster) for x, cluster in clusters.items()}
    formula = replay.scale.formula(replay.method)
    return Update(
        formula,
        replay.letter,
        names,
        values,
        cells[0, 2],
        replay.numbers,
        replay.names.placeholders,
    )


def update_title(method: str) -> str:
    return _("{method}: update").format(method=method_title(method))


def general_rule(replay: Replay) -> Working:
    """The update for any k, a and b."""
    method = replay.method
    line = in_symbols(replay.scale.formula(method), replay.letter, replay.names.placeholders)
    return Working(update_title(method.name), (line,), say(method_idea(method.name)))


def scale_working(replay: Replay, first: int, second: int, role: str) -> Working:
    """The same cell on every scale that the method has, and who prints it so."""
    d, numbers = replay.history.distance(first, second), replay.numbers
    number = partial(numbers.number, role=role)
    exact = unrounded(numbers, [d])
    names = replay.names(first), replay.names(second)
    # Long names would leave no room for the remarks, and the marked cell says which is meant.
    name = Symbol("d", "", names if text_width("".join(names)) <= 2 * _LONGEST_NAMES else ())
    parts: dict[str, Parts] = {}
    parts["distance"] = (name, numbers.relation(d), number(d))
    if replay.method.on_squares:
        parts["squared"] = (Symbol("d") ** 2, numbers.relation(d * d), number(d * d))
    if ward := replay.method.definition == "growth":
        halved = equals(numbers.number(d * d) / 2, unrounded(numbers, [d * d]), number(d * d / 2))
        parts["sse"] = (Symbol("Δ"), "=", Symbol("d") ** 2 / 2, *halved)
    else:
        parts["half"] = (Symbol("d") / 2, *equals(numbers.number(d) / 2, exact, number(d / 2)))
    lines = [
        Line(line, remark=scale_name(s) + f"\n{scale_users(s)}" * ward) for s, line in parts.items()
    ]
    return Working(_("One number, several scales"), tuple(lines))


def height_working(replay: Replay, merge: int) -> Working:
    """How the merged cell becomes the height of the branch."""
    a, b = replay.tree.pair(merge)
    numbers, cell = replay.numbers, replay.cell(a, b)
    symbol, operand = replay.symbol(a, b, "d_ab"), numbers.number(cell, "d_ab")
    height, left = numbers.number(replay.heights[merge], "d_ab"), word(_("height"))
    parts: Parts = (symbol, numbers.relation(cell), height)
    if replay.scale.running and merge:
        before = replay.heights[merge - 1]
        exact = unrounded(numbers, [before, cell])
        so_far = word(_("total so far"))
        parts = (so_far + symbol, *equals(numbers.number(before) + operand, exact, height))
    elif replay.scale.height_factor != 1:
        divisor = measurement(1 / replay.scale.height_factor)
        parts = (symbol / divisor, *equals(operand / divisor, unrounded(numbers, [cell]), height))
    caption = say(_("The branch is drawn at the height of the cell that was merged."))
    if replay.method.definition == "growth" and not replay.scale.squared:
        text = _("Other books print its square, {square}, or half of that, Δ: {growth}.")
        caption += say(gap() + text, square=numbers.text(cell**2), growth=numbers.text(cell**2 / 2))
    return Working(
        _("Height of the branch"),
        (Line((left, "=", *parts)),),
        caption if len(parts) == 3 else say(scale_name(replay.scale.name)),
    )
