"""How far to believe a tree: its branch lengths, its cophenetic distances, and another's tree."""

import numpy as np

from algorithm.arrays import Floats
from algorithm.cophenetic import branch_ends, joining_merges
from algorithm.expression import Expression, Symbol, root
from app.explain.meaning.sums import put_in, stated, worked
from app.explain.sentence import Sentence, Span, say
from app.explain.working import Line, Working, equals, unrounded, word
from app.language import _, gap, ngettext
from app.lesson.numbers import Numbers
from app.lesson.replay import Replay
from app.lesson.topic_state import TopicState


def half_heights(replay: Replay) -> Floats:
    return replay.history.heights / 2


def length_numbers(state: TopicState) -> Numbers:
    """Halving may need one more decimal."""
    numbers, halves = state.distances, half_heights(state.replay)[-20:].tolist()
    finer = Numbers(numbers.decimals + 1)
    needed = not unrounded(numbers, halves) and unrounded(finer, halves)
    return finer if needed and state.lesson.decimals is None else numbers


def branches_sentence() -> Sentence:
    return say(
        _("A node stands at half its merge’s distance; a branch is a difference of heights.")
    )


def branch_line(state: TopicState, cluster: int) -> Line:
    replay, numbers = state.replay, length_numbers(state)
    ends = [float(end[cluster]) for end in branch_ends(replay.tree, half_heights(replay))]
    top, foot = map(numbers.number, ends)
    result = numbers.number(ends[0] - ends[1], "new")
    name = Symbol(_("length"), arguments=(replay.names(cluster),), role="word")
    return Line((name, *equals(top - foot, unrounded(numbers, ends), result)))


def branch_working(state: TopicState, cluster: int) -> Working:
    replay, lines = state.replay, []
    for node in (int(replay.tree.parent[cluster]), cluster):
        if node >= replay.items:
            merge = node - replay.items
            distance = float(replay.history.heights[merge])
            cell = Symbol("d", arguments=tuple(map(replay.names.short, replay.tree.pair(merge))))
            halved = equals(
                state.distances.number(distance) / 2,
                unrounded(state.distances, [distance]),
                length_numbers(state).number(distance / 2),
            )
            height = Symbol(_("height"), arguments=(replay.names(node),), role="word")
            lines.append(Line((height, "=", cell / 2, *halved), minor=True))
    title = _("Length of the branch to {name}").format(name=replay.names(cluster))
    caption = say(_("An item stands at height 0.")) if cluster < replay.items else ()
    return Working(title, (*lines, branch_line(state, cluster)), caption)


def cophenetic_sentence(state: TopicState) -> Sentence:
    correlation = state.findings.cophenetic().correlation
    if correlation is None:
        return say(
            _("The cophenetic correlation is undefined: one matrix is the same in every cell.")
        )
    text = _(
        "The tree puts each pair at the height where it joins. The two matrices correlate at {r}."
    )
    return say(text, r=Span(state.indices.text(correlation), "new"))


def correlation_working(state: TopicState) -> Working:
    sums, title = state.findings.cophenetic(), _("Cophenetic correlation")
    if sums.correlation is None:
        return Working(title, (), cophenetic_sentence(state))
    d, c = (Symbol(letter) - Symbol("m", letter) for letter in "dc")

    def formula(both: Expression, first: Expression, second: Expression) -> Expression:
        return both / root(first * second)

    sigma, items = Symbol("Σ"), state.replay.items
    symbols = formula(sigma * d * c, sigma * d**2, sigma * c**2)
    result = state.indices.number(sums.correlation, "new")
    numbers = put_in(formula, [sums.products, sums.distance_squares, sums.height_squares], result)
    caption = say(
        _(
            "Over the {count} pairs, the distances d have the mean {d}, and the cophenetic "
            "distances c have {c}."
        ),
        count=f"{items * (items - 1) // 2:,}",
        d=worked(sums.mean_distance).text,
        c=worked(sums.mean_height).text,
    )
    return Working(title, (Line((Symbol("r", role="new"), "=", symbols, *numbers)),), caption)


def pair_working(state: TopicState, first: int, second: int) -> Working:
    """Two items' cophenetic distance, and what they add to the correlation."""
    replay, numbers, sums = state.replay, state.distances, state.findings.cophenetic()
    merge = int(joining_merges(replay.tree, np.array([first]), np.array([second]))[0, 0])
    d, c = replay.history.distance(first, second), float(replay.history.heights[merge])
    names = replay.names.short(first), replay.names.short(second)
    joined = Symbol("d", arguments=tuple(map(replay.names.short, replay.tree.pair(merge))))
    height = (
        Symbol("c", arguments=names, role="new"),
        "=",
        joined,
        *stated(c, numbers.number(c, "new")),
    )
    distance = Symbol("d", arguments=names, role="d_ab"), *stated(d, numbers.number(d, "d_ab"))
    term = put_in(
        lambda d, m, c, n: (d - m) * (c - n),
        [d, sums.mean_distance, c, sums.mean_height],
        worked((d - sums.mean_distance) * (c - sums.mean_height)),
    )
    caption = say(_("They are first in one cluster after merge {number}."), number=f"{merge + 1:,}")
    lines = Line(height), Line(distance), Line((word(_("term of r")), *term), minor=True)
    title = _("Cophenetic distance of {a} and {b}")
    return Working(title.format(a=replay.names(first), b=replay.names(second)), lines, caption)


def tanglegram_sentence(shared_merges: int, merges: int, crossings: int) -> Sentence:
    if shared_merges == merges:
        return say(_("The two trees have the same shape; only their heights can differ."))
    text = _("{shared} of the {merges} merges lie in subtrees that both trees have, drawn bold.")
    crossed = ngettext("{count} crossing is left.", "{count} crossings are left.", crossings)
    return say(
        text + gap() + (crossed if crossings else _("No lines cross.")),
        shared=Span(f"{shared_merges:,}", "k"),
        merges=f"{merges:,}",
        count=f"{crossings:,}",
    )
