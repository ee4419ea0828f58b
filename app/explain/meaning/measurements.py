"""A measurement's mean, spread, z-scores and share of the distances."""

import numpy as np

from algorithm.expression import Symbol, root, whole
from app.explain.columns import all_exact, written_columns
from app.explain.meaning.sums import averaged, put_in, stated, summed, typed, worked
from app.explain.sentence import Sentence, Span, say
from app.explain.working import Line, Parts, Working, equals, word
from app.language import _, joined
from app.lesson.numbers import Z_NUMBERS, Numbers, percent
from app.lesson.results import Space
from app.lesson.shortening import name_among

_MEAN, _DEVIATION = Symbol("m"), Symbol("s")


def _mean_line(space: Space, column: int) -> Line:
    values, mean = space.data.values[:, column], space.moments[0][column]
    return Line((_MEAN, *averaged(values, typed, worked(mean))), minor=True)


def _variance(space: Space, column: int) -> Parts:
    values, (means, deviations) = space.data.values[:, column], space.moments
    mean, variance = worked(means[column]), float(deviations[column]) * float(deviations[column])
    relation, *rest = summed(
        values, typed, worked(variance), len(values) - 1, lambda value: (value - mean) ** 2
    )
    return relation if all_exact([mean], [means[column]]) else "≈", *rest


def spread_working(space: Space, column: int) -> Working:
    deviation = float(space.moments[1][column])
    lines = (
        _mean_line(space, column),
        Line((_DEVIATION**2, *_variance(space, column))),
        Line((_DEVIATION, *put_in(root, [deviation * deviation], worked(deviation))), minor=True),
    )
    title = _("Mean and standard deviation of {column}")
    caption = say(_("The variance, s², divides by one less than the number of items."))
    return Working(title.format(column=space.data.columns[column]), lines, caption)


def z_score_working(space: Space, item: int, column: int) -> Working:
    data, (mean, deviation) = space.data, (float(each[column]) for each in space.moments)
    title = _("z-score of {item} in {column}")
    title = title.format(item=data.labels[item], column=data.columns[column])
    if not deviation:
        caption = _("Every item has the same value here, so its z-scores are taken as 0.")
        return Working(title, (Line((Symbol("z"), "=", whole(0))),), say(caption))
    value = float(data.values[item, column])
    shown = typed(value), worked(mean), worked(deviation)
    numbers = equals(
        (shown[0] - shown[1]) / shown[2],
        all_exact(shown, [value, mean, deviation]),
        Z_NUMBERS.number((value - mean) / deviation, "new"),
    )
    spread = _variance(space, column)
    assert not isinstance(spread[1], str)
    lines = (
        _mean_line(space, column),
        Line((_DEVIATION, spread[0], root(spread[1]), *stated(deviation, shown[2])), minor=True),
        Line((Symbol("z", role="new"), "=", (Symbol("x") - _MEAN) / _DEVIATION, *numbers)),
    )
    return Working(title, lines)


def value_working(space: Space, item: int, column: int) -> Working:
    """A cell of the data, as it was clustered."""
    if space.metric.standardize:
        return z_score_working(space, item, column)
    data, value = space.data, space.data.values[item, column]
    name = Symbol(name_among(data.columns)(column), name_among(data.labels)(item), role="word")
    lines = Line((name, *stated(value, typed(value)))), _mean_line(space, column)
    caption = _("This value is in the data; m is the mean of all items.")
    return Working(data.columns[column], lines, say(caption))


def share_working(space: Space, column: int) -> Working:
    title = _("Share of {column} in the squared distances")
    title = title.format(column=space.data.columns[column])
    if space.shares is None:
        return Working(title, (), shares_sentence(space))
    with np.errstate(over="ignore"):
        variances = np.square(space.moments[1])
    result = Numbers(3).number(space.shares[column], "new")
    added = summed(variances, worked, result)[1]
    assert not isinstance(added, str)
    listed = variances[[column, *written_columns(len(variances))]]
    exact = all_exact(map(worked, listed), listed)
    symbols = _DEVIATION**2 / word(_("sum of all variances"))
    numbers = "=" if exact else "≈", worked(variances[column]) / added
    lines = (
        Line((_DEVIATION**2, *_variance(space, column)), minor=True),
        Line((word(_("share")), "=", symbols, *numbers, *stated(space.shares[column], result))),
    )
    caption = _("Over all pairs, a measurement’s squared differences add up to n(n − 1) s².")
    return Working(title, lines, say(caption))


def shares_sentence(space: Space) -> Sentence:
    shares = space.shares
    if shares is None:
        return say(_("All the items are identical, so there are no distances to share out."))
    if space.metric.standardize:
        text = _(
            "As z-scores all measurements count equally; otherwise {column} would hold {share}."
        )
    elif space.dominant_column is not None:
        text = _(
            "{column} holds {share} of the squared distances. Standardize to give the others a say."
        )
    else:
        text = _("{column} holds the largest share of the squared distances, {share}.")
    if space.metric.name not in ("euclidean", "sqeuclidean"):
        text = joined(text, _("These are the shares for Euclidean distances."))
    column = Span(space.data.columns[int(shares.argmax())], "k")
    return say(text, column=column, share=Span(percent(float(shares.max())), "new"))
