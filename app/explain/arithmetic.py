"""The working for a distance between two items, under each metric."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from algorithm.arrays import Floats
from algorithm.distances import euclidean
from algorithm.expression import Call, Expression, Number, Root, Symbol, root, total, whole
from algorithm.measurements import Metric, mean_and_deviation, whitening
from app.explain.sentence import Span, say
from app.explain.working import Line, Working, abridged, equals
from app.language import _
from app.lesson.names import text_width
from app.lesson.numbers import Numbers, is_short, measurement, same
from app.lesson.replay import Replay
from app.lesson.terms import metric_name

Row = Sequence[Expression]

# Values that were worked out, not typed, are shown to this many digits.
_DIGITS = 4


def _abs(part: Expression) -> Expression:
    return Call((part,), "abs")


def _gaps(x: Row, y: Row) -> list[Expression]:
    return [_abs(u - v) for u, v in zip(x, y, strict=True)]


def _dot(x: Row, y: Row) -> Expression:
    return total(u * v for u, v in zip(x, y, strict=True))


def _cosine(x: Row, y: Row) -> Expression:
    return whole(1) - _dot(x, y) / (root(total(u**2 for u in x)) * root(total(v**2 for v in y)))


def _canberra(x: Row, y: Row) -> Expression:
    # 0/0 counts as 0.
    return total(
        whole(0)
        if isinstance(u, Number) and isinstance(v, Number) and u.value == v.value == 0
        else _abs(u - v) / (_abs(u) + _abs(v))
        for u, v in zip(x, y, strict=True)
    )


def _formula(metric: Metric) -> Callable[[Row, Row], Expression]:
    p = measurement(metric.p)
    inverse = Number(1 / metric.p, f"1/{p.text}")
    formulas: dict[str, Callable[[Row, Row], Expression]] = {
        "euclidean": euclidean,
        "sqeuclidean": lambda x, y: total((u - v) ** 2 for u, v in zip(x, y, strict=True)),
        "cityblock": lambda x, y: total(_gaps(x, y)),
        "chebyshev": lambda x, y: Call(tuple(_gaps(x, y)), "max"),
        "minkowski": lambda x, y: total(gap**p for gap in _gaps(x, y)) ** inverse,
        "canberra": _canberra,
        "cosine": _cosine,
        "correlation": _cosine,
    }
    return formulas[metric.name]


def shown_values(values: Iterable[float], typed: bool, role: str = "") -> list[Number]:
    values = list(values)
    if typed and is_short(values):
        return [measurement(value, role) for value in values]
    return [
        measurement(value, role, _DIGITS) if abs(value) < 1000 else Numbers(1).number(value, role)
        for value in values
    ]


def all_exact(shown: Iterable[Number], values: Iterable[float]) -> bool:
    return all(same(number.value, value) for number, value in zip(shown, values, strict=True))


def vector(parts: Iterable[Expression]) -> Expression:
    return abridged(Call(tuple(parts), "vector"))


def _z_score_line(replay: Replay, item: int, letter: str, role: str) -> Line:
    mean, deviation = (shown_values(v, False) for v in mean_and_deviation(replay.data.values))
    raw = shown_values(replay.data.values[item], True)
    scores = shown_values(replay.space.points[item], False, role)
    worked = [
        (x - m) / s if s.value else whole(0) for x, m, s in zip(raw, mean, deviation, strict=True)
    ]
    return Line((Symbol(letter, role=role), "≈", vector(worked), "≈", vector(scores)), minor=True)


def _counted(metric: str, x: Floats, y: Floats) -> tuple[Expression, Expression]:
    """Hamming and Jaccard count columns instead of measuring them."""
    if metric == "hamming":
        words, counts = (_("columns that differ"), _("all columns")), (x != y, np.ones(len(x)))
    else:
        words = _("columns where just one is not 0"), _("columns where either is not 0")
        counts = (x != 0) != (y != 0), (x != 0) | (y != 0)
    above, below = (whole(int(count.sum())) for count in counts)
    symbols = Symbol(words[0], role="word") / Symbol(words[1], role="word")
    return symbols, above / below if below.value else whole(0)


def distance_working(replay: Replay, first: int, second: int, role: str = "d_ab") -> Working:
    """The arithmetic for a cell of the first matrix."""
    names, left = replay.names, replay.symbol(first, second, role)
    result = replay.number(first, second, role)
    if replay.data.kind == "distances":
        given = measurement(replay.history.distance(first, second))
        parts = on_scale(replay, given)
        line = (left, *equals(parts, True, result)) if parts != given else (left, "=", given)
        return Working(_("Given distance"), (Line(line),), say(_("This distance is in the data.")))

    metric, lines = replay.metric, []
    x, y = replay.space.points[first], replay.space.points[second]
    typed = not metric.standardize
    caption = _("u is {first} and v is {second}.")
    if metric.standardize:
        lines += [_z_score_line(replay, first, "u", "a"), _z_score_line(replay, second, "v", "b")]
        caption = _("u is {first} and v is {second}, as (value − mean) / standard deviation.")
    if metric.name == "correlation":
        means = shown_values([x.mean(), y.mean()], False)
        x, y, typed = x - x.mean(), y - y.mean(), False
        caption = _("u is {first} less its mean, {u_mean}; v is {second} less its mean, {v_mean}.")
        caption = caption.replace("{u_mean}", means[0].text).replace("{v_mean}", means[1].text)
    xs, ys = shown_values(x, typed, "a"), shown_values(y, typed, "b")
    exact = all_exact(xs + ys, [*x, *y])

    if metric.name in ("hamming", "jaccard"):
        (symbols, operands), exact = _counted(metric.name, x, y), True
    elif metric.name == "mahalanobis":
        whiten = whitening(replay.space.points)
        weights = shown_values(whiten @ (whiten.T @ (x - y)), False)
        symbols = root(_dot(_differences(*_letters(len(x))), _indexed("w", len(x))))
        operands, exact = root(_dot(_differences(xs, ys), weights)), False
        product = Symbol("S") ** Number(-1, "−1") * (Symbol("u", role="a") - Symbol("v", role="b"))
        lines.append(Line((Symbol("w"), "=", product, "≈", vector(weights)), minor=True))
        caption += " " + _("S is the covariance matrix.")
    else:
        formula = _formula(metric)
        by_name = _by_name(replay, first, second) if typed else None
        symbols, operands = formula(*(by_name or _letters(len(x)))), formula(xs, ys)
        caption = "" if by_name else caption

    symbols, operands = on_scale(replay, symbols), on_scale(replay, operands)
    if metric.standardize:
        lines.append(Line((replace(left, arguments=("u", "v")), *equals(operands, exact, result))))
    else:
        lines.append(Line((left, "=", abridged(symbols)), minor=True))
        lines.append(Line(equals(operands, exact, result)))
    title = _("{metric} distance").format(metric=metric_name(metric.name))
    who = say(caption, first=Span(names(first), "a"), second=Span(names(second), "b"))
    return Working(title, tuple(lines), who)


def distance_line(replay: Replay, first: int, second: int) -> Line:
    """Just the numbers, in one line."""
    numbers = distance_working(replay, first, second, "").lines[-1].parts[-4:]
    return Line((replay.symbol(first, second), *numbers))


def _indexed(letter: str, count: int, role: str = "") -> list[Symbol]:
    return [Symbol(letter, str(column + 1), role=role) for column in range(count)]


def _letters(count: int) -> tuple[Row, Row]:
    return _indexed("u", count, "a"), _indexed("v", count, "b")


def _by_name(replay: Replay, first: int, second: int) -> tuple[Row, Row] | None:
    """Each value called by its measurement and its item, if that is short enough."""
    columns, names = replay.data.columns, [replay.names(first), replay.names(second)]
    if sum(text_width(column + name) + 2 for column in columns for name in names) > 52:
        return None
    one, other = (
        [Symbol(column, name, role=role) for column in columns]
        for name, role in zip(names, "ab", strict=True)
    )
    return one, other


def _differences(x: Row, y: Row) -> list[Expression]:
    return [u - v for u, v in zip(x, y, strict=True)]


def on_scale(replay: Replay, distance: Expression) -> Expression:
    if not replay.scale.squared:
        return distance
    square = distance.parts[0] if isinstance(distance, Root) else distance**2
    return square / 2 if replay.scale.is_sum_of_squares else square
