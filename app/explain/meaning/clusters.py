"""What each cluster is: its members, its means, and how it stands to known groups."""

from dataclasses import replace

import numpy as np

from algorithm.arrays import Ints
from algorithm.expression import Expression, Symbol, whole
from algorithm.validity import PairCounts, pair_counts
from app.explain.meaning.sums import averaged, put_in, typed, worked
from app.explain.narration import tie_split_note
from app.explain.sentence import Sentence, Span, say
from app.explain.working import Line, Working, equals, word
from app.language import _, gap, joined, ngettext
from app.lesson.numbers import Numbers
from app.lesson.terms import listing
from app.lesson.topic_state import TopicState

# A mean is worth a mention from this many standard deviations away from that of all items.
_NOTABLE = 0.5
_MOST_TRAITS, _MOST_SIZES = 4, 6


def cluster_name(cluster: int) -> str:
    return _("Cluster {number}").format(number=cluster + 1)


def no_measurements() -> str:
    return _("Undefined: a distance matrix has no measurements.")


def cut_sentence(state: TopicState) -> Sentence:
    partition = state.partition
    count, sizes = partition.count, partition.sizes.tolist()
    if count == 1:
        text = _("All {items} items are in one cluster. Cut lower to split it.")
    elif count == state.replay.items:
        text = _("Each of the {items} items is alone. Cut higher to join them.")
    elif count <= _MOST_SIZES:
        text = _("The cut leaves {count} clusters, of {sizes} items.")
    else:
        text = _("The cut leaves {count} clusters, of {fewest} to {most} items.")
    return say(
        joined(text, tie_split_note(state.replay, partition.kept)),
        items=f"{state.replay.items:,}",
        count=Span(f"{count:,}", "k"),
        sizes=listing(f"{size:,}" for size in sizes[:_MOST_SIZES]),
        fewest=f"{min(sizes):,}",
        most=f"{max(sizes):,}",
    )


def traits(state: TopicState, cluster: int) -> str:
    """What sets a cluster apart, most marked first."""
    replay, partition = state.replay, state.partition
    if partition.count == 1:
        return ""
    if replay.data.kind == "distances":
        merge = partition.nodes[cluster] - replay.items
        text = _("Its members have all joined by height {height}.")
        return "" if merge < 0 else text.format(height=replay.numbers.text(replay.heights[merge]))
    scores, parts = replay.space.z_scores(partition.means[cluster]), []
    for sign, text in ((1, _("High in {columns}.")), (-1, _("Low in {columns}."))):
        marked = np.flatnonzero(sign * scores >= _NOTABLE)
        # Of thousands, only the few that can be named are put in order.
        strengths = sign * scores[marked]
        most = marked[strengths >= np.sort(strengths)[-_MOST_TRAITS:].min(initial=np.inf)]
        most = most[(-sign * scores[most]).argsort(kind="stable")[:_MOST_TRAITS]]
        names = [replay.data.columns[column] for column in most.tolist()]
        if len(marked) > _MOST_TRAITS:
            names[-1] = _("{count} more").format(count=f"{len(marked) - _MOST_TRAITS + 1:,}")
        if names:
            parts.append(text.format(columns=listing(names)))
    return joined(*parts) or _("Near the mean of all items in every measurement.")


def traits_note() -> str:
    return _("High and low: half a standard deviation or more from the mean of all items.")


def profile_sentence(state: TopicState, cluster: int) -> Sentence:
    if state.partition.count in (1, cluster):
        return cut_sentence(state)
    role = f"colour {state.replay.colours[state.partition.nodes[cluster]]}"
    return say(
        _("{name}: {text}"), name=Span(cluster_name(cluster), role), text=traits(state, cluster)
    )


def mean_numbers(state: TopicState, column: int) -> Numbers:
    """Enough decimals to show differences of the size that this measurement has."""
    mean, deviation = (float(each[column]) for each in state.replay.space.moments)
    return state.numbers_for(min(max(abs(mean), deviation), 10 * deviation) or abs(mean))


def members_or_all(state: TopicState, cluster: int) -> Ints:
    """One past the last cluster stands for all the items."""
    partition = state.partition
    return (
        partition.members(cluster) if cluster < partition.count else np.arange(state.replay.items)
    )


def _some_names(state: TopicState, items: Ints) -> str:
    names = [state.replay.names(item) for item in items[:_MOST_SIZES].tolist()]
    text = ngettext("{count} item: {names}", "{count} items: {names}", len(items))
    more = ["…"] * (len(items) > len(names))
    return text.format(count=f"{len(items):,}", names=", ".join(names + more)) if names else ""


def mean_working(state: TopicState, cluster: int, column: int) -> Working:
    """Column −1 is the size."""
    data, partition, members = state.replay.data, state.partition, members_or_all(state, cluster)
    inside, caption = cluster < partition.count, (Span(_some_names(state, members)),)
    name = cluster_name(cluster) if inside else _("All items")
    if column < 0:
        return Working(name, (Line((Symbol("n"), "=", whole(len(members)))),), caption)
    means = partition.means[cluster] if inside else state.replay.space.moments[0]
    result = mean_numbers(state, column).number(means[column], "new")
    line = Line((word(_("mean")), *averaged(data.values[members, column], typed, result)))
    return Working(
        _("{name}: {text}").format(name=name, text=data.columns[column]), (line,), caption
    )


def group_counts(state: TopicState, group: int) -> PairCounts:
    return pair_counts(state.partition.labels, state.replay.group_numbers(group)[0])


def agreement(state: TopicState, counts: PairCounts) -> Sentence:
    index = counts.adjusted_rand
    if index is None:
        return say(
            _("The adjusted Rand index is undefined: both sides join all the items, or none.")
        )
    text = _("The adjusted Rand index is {index}, where 1 is the same grouping and 0 is chance.")
    return say(text, index=Span(state.indices.text(index), "new"))


def groups_sentence(state: TopicState, group: int) -> Sentence:
    name = Span(state.replay.data.groups[group].name, "k")
    opening = say(_("Clusters against {group}.") + gap(), group=name)
    return opening + agreement(state, group_counts(state, group))


def _rand_letters(state: TopicState) -> dict[str, str]:
    """What the formula calls T, A, B, N and E: other letters, if those are items' names."""
    taken = not set("TABNE").isdisjoint(state.replay.data.labels)
    return dict(zip("TABNE", "tuvne" if taken else "TABNE", strict=True))


def rand_working(state: TopicState, counts: PairCounts, first: str, second: str) -> Working:
    """`first` and `second` say where the pairs that A and B count are together."""
    title, index = _("Adjusted Rand index"), counts.adjusted_rand
    if index is None:
        return Working(title, (), agreement(state, counts))
    letters = _rand_letters(state)
    t, a, b, n, e = map(Symbol, letters.values())

    def formula(t: Expression, a: Expression, b: Expression, e: Expression) -> Expression:
        return (t - e) / ((a + b) / 2 - e)

    expected = equals(
        whole(counts.first) * whole(counts.second) / counts.total, True, worked(counts.expected)
    )
    numbers = put_in(formula, [*counts[:3], counts.expected], state.indices.number(index, "new"))
    caption = say(
        _(
            "Of {N} = {n} pairs of items, {A} = {a} share {first}, {B} = {b} share {second}, and "
            "{T} = {t} share both. {E} is the {T} to expect by chance."
        ),
        first=first,
        second=second,
        **letters,
        **{name: f"{count:,}" for name, count in zip("tabn", counts, strict=True)},
    )
    lines = (
        Line((e, "=", a * b / n, *expected), minor=True),
        Line((Symbol("ARI", role="new"), "=", formula(t, a, b, e), *numbers)),
    )
    return Working(title, lines, caption)


def group_rand_working(state: TopicState, group: int) -> Working:
    return rand_working(state, group_counts(state, group), _("a cluster"), _("a group"))


def items_in_both(state: TopicState, group: int, cluster: int, value: int) -> Ints:
    numbers = state.replay.group_numbers(group)[0]
    return np.flatnonzero((state.partition.labels == cluster) & (numbers == value))


def count_working(state: TopicState, group: int, cluster: int, value: int) -> Working:
    """One cell of the table of counts, and the pairs that it adds to the Rand index."""
    items = items_in_both(state, group, cluster, value)
    count, others = len(items), max(len(items) - 1, 0)
    pairs = replace(whole(count * others // 2), role="new")
    line = Line((word(_("pairs")), *equals(whole(count) * whole(others) / 2, True, pairs)))
    text = _("The pairs in all the cells add up to the Rand index’s {T}.")
    caption = joined(text.format(**_rand_letters(state)), _some_names(state, items))
    name = state.replay.group_numbers(group)[1][value]
    return Working(
        _("{a} and {b}").format(a=cluster_name(cluster), b=name), (line,), (Span(caption),)
    )
