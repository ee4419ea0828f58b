"""How many clusters: the criteria, what each favours, and their arithmetic."""

from typing import Literal, get_args

import numpy as np

from algorithm.arrays import Floats
from algorithm.cut import largest_gap
from algorithm.expression import Call, Expression, Symbol, whole
from algorithm.ties import TOLERANCE
from algorithm.validity import Silhouettes
from app.explain.meaning.clusters import no_measurements
from app.explain.meaning.sums import averaged, put_in, summed, worked
from app.explain.sentence import Sentence, Span, say
from app.explain.working import Line, Working, equals, unrounded, word
from app.language import N_, _, gap, ngettext
from app.lesson.numbers import Numbers
from app.lesson.terms import listing
from app.lesson.topic_state import TopicState

Criterion = Literal["height", "silhouette", "calinski_harabasz", "within_ss"]
CRITERIA: tuple[Criterion, ...] = get_args(Criterion)

_NAMES = {
    "height": N_("Merge height"),
    "silhouette": N_("Mean silhouette"),
    "calinski_harabasz": N_("Calinski–Harabasz"),
    "within_ss": N_("Within-cluster sum of squares"),
}


def criterion_name(criterion: Criterion) -> str:
    return _(_NAMES[criterion])


def criterion_values(state: TopicState, criterion: Criterion) -> dict[int, float]:
    """By the number of clusters, where defined. A height is of the merge that leaves them."""
    if criterion == "height":
        return {k: float(state.replay.heights[-k]) for k in (1, *state.findings.counts)}
    values = ((each.clusters, getattr(each, criterion)) for each in state.findings.choices())
    defined = {count: value for count, value in values if value is not None}
    if criterion == "within_ss" and defined:
        return {1: state.findings.total_squares(), **defined}
    return defined


def criterion_numbers(state: TopicState, criterion: Criterion) -> Numbers:
    if criterion in ("height", "silhouette"):
        return state.replay.numbers if criterion == "height" else state.indices
    values = [value for value in criterion_values(state, criterion).values() if value]
    return state.numbers_for(float(np.median(values or [1])))


def _peak(state: TopicState, criterion: Criterion) -> int | None:
    """Of equally good numbers, the smallest. The sum of squares only falls, and so has none."""
    replay = state.replay
    if criterion == "height":
        rises = np.ptp(np.maximum.accumulate(replay.heights)) > TOLERANCE * replay.heights.max()
        return replay.items - largest_gap(replay.heights) if rises else None
    values = {} if criterion == "within_ss" else criterion_values(state, criterion)
    best = max(values.values(), default=0)
    return next((k for k, value in values.items() if best - value <= 1e-9 * abs(best)), None)


def _rises_to_the_end(state: TopicState, criterion: Criterion) -> bool:
    """Whether it is best at the most clusters that were tried, though there could be more."""
    most = state.findings.counts.stop - 1
    return criterion != "height" and _peak(state, criterion) == most < state.replay.items - 1


def _peaks_among_lone_items(state: TopicState, criterion: Criterion) -> bool:
    """It soars as the last few pairs are split, since hardly any spread is left within clusters."""
    count = _peak(state, criterion) if criterion == "calinski_harabasz" else None
    alone = (state.findings.partition(count).sizes == 1).sum() if count else 0
    return bool(2 * alone > state.replay.items)


def favoured(state: TopicState, criterion: Criterion) -> int | None:
    doubtful = _rises_to_the_end(state, criterion) or _peaks_among_lone_items(state, criterion)
    return None if doubtful else _peak(state, criterion)


def verdict(state: TopicState) -> Sentence:
    if len(state.findings.counts) < 2 or not any(favoured(state, each) for each in CRITERIA):
        return say(_("These items are too few, or too alike, for the criteria to choose a cut."))
    if rising := [criterion_name(each) for each in CRITERIA if _rises_to_the_end(state, each)]:
        aside = ngettext(
            "{criteria} is still rising at {count} clusters, the most tried, and favours no cut.",
            "{criteria} are still rising at {count} clusters, the most tried, and favour no cut.",
            len(rising),
        ).format(criteria=listing(rising), count=state.findings.counts[-1])
    elif _peaks_among_lone_items(state, "calinski_harabasz"):
        aside = _("Calinski–Harabasz peaks only where most items are alone, so it favours no cut.")
    else:
        return _favourites(state)
    return *_favourites(state), Span("\n" + aside, "quiet")


def _favourites(state: TopicState) -> Sentence:
    names = {
        "height": _("the largest gap"),
        "silhouette": _("the silhouette"),
        "calinski_harabasz": _("Calinski–Harabasz"),
    }
    backers: dict[int, list[str]] = {}
    for criterion in CRITERIA:
        if count := favoured(state, criterion):
            backers.setdefault(count, []).append(names[criterion])
    if len(backers) == 1:
        [(count, who)] = backers.items()
        text = _("The best cut by {criteria} leaves {count} clusters.")
        return say(text, count=Span(f"{count:,}", "new"), criteria=listing(who))
    spans = say(_("The criteria disagree:") + gap())
    for place, (count, who) in enumerate(sorted(backers.items())):
        clause = _("{count} by {criteria}") if place else _("{count} clusters by {criteria}")
        clause += _("; ") if place + 1 < len(backers) else _(".")
        spans += say(clause, count=Span(f"{count:,}", "new"), criteria=listing(who))
    return spans


def why_undefined(state: TopicState, criterion: Criterion) -> str:
    """Why the criterion has no value at this cut."""
    count = state.partition.count
    if criterion in ("calinski_harabasz", "within_ss") and state.replay.data.kind == "distances":
        return no_measurements()
    if count == state.replay.items:
        return _("Undefined: every item is alone in its cluster.")
    if count == 1:
        return _("Undefined: one cluster has no other to be compared with.")
    if criterion == "silhouette":
        return _("Undefined: the items are identical.")
    return _("Undefined: the members of each cluster are identical.")


def silhouette_sentence(state: TopicState) -> Sentence:
    found = state.findings.silhouettes(state.partition.count)
    if found is None or found.mean is None:
        return say(
            _("{name}: {text}"), name=_("Silhouette"), text=why_undefined(state, "silhouette")
        )
    astray = int((found.values < -TOLERANCE).sum())
    text = ngettext(
        "{count} item is nearer to another cluster than to its own.",
        "{count} items are nearer to another cluster than to their own.",
        astray,
    )
    return say(
        _("The mean silhouette is {mean}.")
        + gap()
        + (text if astray else _("No item is nearer to another cluster than to its own.")),
        mean=Span(state.indices.text(found.mean), "k"),
        count=f"{astray:,}",
    )


def silhouette_working(state: TopicState, found: Silhouettes, item: int) -> Working:
    partition, numbers = state.partition, state.distances
    own, neighbour = int(partition.labels[item]), int(found.neighbours[item])
    title = _("Silhouette of {item}").format(item=state.replay.data.labels[item])
    a, b, s = Symbol("a"), Symbol("b", role="new"), Symbol("s")
    if partition.sizes[own] == 1:
        caption = _("An item that is alone in its cluster has no a, and is given 0.")
        return Working(title, (Line((s, "=", whole(0))),), say(caption))
    fellows, lines = partition.members(own), []
    values = float(found.a[item]), float(found.b[item])
    shown = numbers.number(values[0]), numbers.number(values[1], "new")
    for symbol, others, result in zip(
        (a, b), (fellows[fellows != item], partition.members(neighbour)), shown, strict=True
    ):
        distances = state.replay.history.initial.block(np.array([item]), others)[0]
        lines.append(Line((symbol, *averaged(distances, numbers.number, result)), minor=True))
    if not max(values):
        caption = _("With a and b both 0 the formula has no value, and the item is given 0.")
        return Working(title, (*lines, Line((s, "=", whole(0)))), say(caption))

    def formula(a: Expression, b: Expression) -> Expression:
        return (b - a) / Call((a, b), "max")

    result = state.indices.number(found.values[item])
    numeric = equals(formula(*shown), unrounded(numbers, values), result)
    return Working(
        title,
        (*lines, Line((s, "=", formula(a, b), *numeric))),
        say(
            _(
                "Mean distances: {a} within cluster {own}, "
                "{b} to the next nearest cluster, {other}."
            ),
            a=Span("a", "k"),
            b=Span("b", "new"),
            own=own + 1,
            other=neighbour + 1,
        ),
    )


def mean_silhouette_working(state: TopicState, values: Floats, title: str) -> Working:
    result = state.indices.number(float(values.mean()), "new")
    line = Line((word(_("mean")), *averaged(values, state.indices.number, result)))
    caption = _("The mean of the items’ silhouettes, from −1 to 1. Higher is better.")
    return Working(title, (line,), say(caption))


def _height_working(state: TopicState, title: str) -> Working:
    replay, count = state.replay, state.partition.count
    if count in (1, replay.items):
        return Working(title, (), say(_("Undefined: this cut does not lie between two merges.")))
    # After an inversion, a cut must clear the highest merge so far.
    ends = np.maximum.accumulate(replay.heights)[[1 - count, -count]].tolist()
    above, below = map(replay.numbers.number, ends)
    result = replay.numbers.number(ends[0] - ends[1], "new")
    line = word(_("gap")), *equals(above - below, unrounded(replay.numbers, ends), result)
    caption = _("The next merge’s height less the last one’s. A wide gap marks a natural cut.")
    return Working(title, (Line(line),), say(caption))


def criterion_working(state: TopicState, criterion: Criterion) -> Working:
    """At the present cut."""
    partition, items = state.partition, state.replay.items
    title = _("{criterion} at k = {count}")
    title = title.format(criterion=criterion_name(criterion), count=f"{partition.count:,}")
    if criterion == "height":
        return _height_working(state, title)
    value = getattr(state.findings.choice(partition.count), criterion)
    if value is None:
        return Working(title, (), say(why_undefined(state, criterion)))
    result = criterion_numbers(state, criterion).number(value, "new")
    if criterion == "silhouette" and (found := state.findings.silhouettes(partition.count)):
        return mean_silhouette_working(state, found.values, title)
    spread, (w, b, n, k) = partition.spread, map(Symbol, "WBnk")
    if criterion == "within_ss":
        caption = _(
            "Each cluster adds the squared distances from its members to its centroid. W falls as "
            "k grows, so look for the elbow."
        )
        line = Line((w, *summed(spread.squares, worked, result)))
        return Working(title, (line,), say(caption))

    def formula(b: Expression, w: Expression, n: Expression, k: Expression) -> Expression:
        return (b / (k - whole(1))) / (w / (n - k))

    values = [spread.between, spread.within, items, partition.count]
    line = Line((Symbol("CH"), "=", formula(b, w, n, k), *put_in(formula, values, result)))
    total = spread.between + spread.within
    caption = _(
        "Of the total sum of squares, {total}, W lies within the clusters and B, the rest, between "
        "them. Higher is better."
    )
    return Working(title, (line,), say(caption, total=worked(total).text))
