"""The working for a distance between two items, under each metric."""

from dataclasses import replace
from math import ceil, log10

from algorithm.expression import Expression, Number, Root, Symbol, root, substituted
from algorithm.measurements import mean_and_deviation
from algorithm.metrics import OverColumns, one_over_p, p, u
from app.explain.columns import Row, with_rows, with_symbols, written_columns
from app.explain.sentence import Span, say
from app.explain.working import MOST_TERMS, Line, Working, equals
from app.language import _
from app.lesson.names import text_width
from app.lesson.numbers import measurement
from app.lesson.replay import Replay
from app.lesson.terms import metric_name

_Z_SCORES = OverColumns(((u - Symbol("m", role="m")) / Symbol("s", role="s"),), "vector")


def distance_working(replay: Replay, first: int, second: int, role: str = "d_ab") -> Working:
    """The arithmetic for a cell of the first matrix."""
    names, left = replay.names, replay.symbol(first, second, role)
    result = replay.number(first, second, role)
    if replay.data.kind == "distances":
        return _given_working(replay, replay.history.distance(first, second), left, result)

    metric, kind, lines = replay.metric, replay.metric.kind, []
    x, y = replay.space.points[first], replay.space.points[second]
    typed = not metric.standardize
    caption = _("u is {first} and v is {second}.")
    if metric.standardize:
        lines += [_z_score_line(replay, first, "u", "a"), _z_score_line(replay, second, "v", "b")]
        caption = _("u and v are the z-scores of {first} and {second}.")
    if kind.centres_rows:
        means = [Row(row.mean(keepdims=True)).numbers[0] for row in (x, y)]
        x, y, typed = x - x.mean(), y - y.mean(), False
        caption = _("u is {first} less its mean, {u_mean}; v is {second} less its mean, {v_mean}.")
        caption = caption.replace("{u_mean}", means[0].text).replace("{v_mean}", means[1].text)
    rows = {"u": Row(x, typed, "a"), "v": Row(y, typed, "b")}
    if (whitening := replay.space.distances.whitening) is not None:
        rows["w"] = Row(whitening @ (whitening.T @ (x - y)))
        product = Symbol("S") ** Number(-1, "−1") * (Symbol("u", role="a") - Symbol("v", role="b"))
        lines.append(Line((Symbol("w"), "=", product, "≈", rows["w"].vector), minor=True))
        caption += " " + _("S is the covariance matrix.")

    exponent = measurement(metric.p)
    inverse = Number(1 / metric.p, f"1/{exponent.text}")
    formula = substituted(kind.formula, {p.role: exponent, one_over_p.role: inverse})
    formula = on_scale(replay, formula)
    letters = {
        letter: [Symbol(letter, str(c + 1), role=row.role) for c in written_columns(len(x))]
        for letter, row in rows.items()
    }
    if typed and not (kind.counts or kind.whitens) and (named := _by_name(replay, first, second)):
        letters, caption = named, ""
    exact = kind.counts or all(row.exact for row in rows.values())
    numbers = equals(with_rows(formula, **rows), exact, result)
    if metric.standardize:
        lines.append(Line((replace(left, arguments=("u", "v")), *numbers)))
    else:
        lines.append(Line((left, "=", with_symbols(formula, len(x), **letters)), minor=True))
        lines.append(Line(numbers))
    title = _("{metric} distance").format(metric=metric_name(metric.name))
    who = say(caption, first=Span(names(first), "a"), second=Span(names(second), "b"))
    return Working(title, tuple(lines), who)


def distance_line(replay: Replay, first: int, second: int) -> Line:
    """Just the numbers, in one line."""
    parts = distance_working(replay, first, second, "").lines[-1].parts
    return Line((replay.symbol(first, second), *parts[not isinstance(parts[0], str) :]))


def on_scale(replay: Replay, distance: Expression) -> Expression:
    """What the matrix holds for this distance."""
    if not replay.scale.squared:
        return distance
    square = distance.parts[0] if isinstance(distance, Root) else distance**2
    return square / 2 if replay.scale.is_sum_of_squares else square


def _given_working(replay: Replay, distance: float, left: Symbol, result: Number) -> Working:
    """From the number in the file to the cell."""
    preparation = replay.data.preparation
    given: Expression = measurement(distance)
    caption = _("This distance is given.")
    if (diagonal := preparation.similarity) is not None:
        # The subtraction that made the distance left noise in the last digits of the diagonal.
        similarity = round(diagonal - distance, 13 - ceil(log10(max(abs(diagonal), distance) or 1)))
        given = measurement(diagonal) - measurement(similarity)
        caption = _("The data gives a similarity, which is taken from the diagonal’s value.")
    elif preparation.squared:
        given = root(measurement(distance**2))
        caption = _("The data gives the square of this distance.")
    cell = on_scale(replay, given)
    line = (left, "=", cell) if isinstance(cell, Number) else (left, *equals(cell, True, result))
    return Working(_("Given distance"), (Line(line),), say(caption))


def _z_score_line(replay: Replay, item: int, letter: str, role: str) -> Line:
    values = replay.data.values
    # Only the written columns' means are needed; the others would take long among millions.
    written = written_columns(values.shape[1])
    mean, deviation = values[item].copy(), values[item].copy()
    mean[written], deviation[written] = mean_and_deviation(values[:, written])
    worked = with_rows(_Z_SCORES, u=Row(values[item], True), m=Row(mean), s=Row(deviation))
    scores = Row(replay.space.points[item], role=role)
    return Line((Symbol(letter, role=role), "≈", worked, "≈", scores.vector), minor=True)


def _by_name(replay: Replay, first: int, second: int) -> dict[str, list[Symbol]]:
    """Each value called by its measurement and its item, if that is short enough."""
    columns, names = replay.data.columns, [replay.names(first), replay.names(second)]
    widths = (text_width(column + name) + 2 for column in columns for name in names)
    if len(columns) > MOST_TERMS or sum(widths) > 52:
        return {}
    return {
        letter: [Symbol(column, name, role=role) for column in columns]
        for letter, name, role in zip("uv", names, "ab", strict=True)
    }
