"""What is said when methods run side by side."""

from collections.abc import Sequence

from algorithm.comparison import parting_merge
from algorithm.ties import tie_limit
from app.explain.narration import after_heading, narration, pair_name
from app.explain.sentence import Sentence, Span, say
from app.explain.working import Line, Working, update_of
from app.language import _
from app.lesson.beat_state import BeatState
from app.lesson.names import text_width
from app.lesson.numbers import Numbers
from app.lesson.replay import Replay
from app.lesson.terms import listing, method_idea, method_name

_MOST_CLUSTERS = 4
_LONGEST_LIST = 28


def parting(replays: Sequence[Replay]) -> int | None:
    return parting_merge([replay.history for replay in replays])


def _rival_pairs(replays: Sequence[Replay], merge: int) -> list[tuple[int, int]]:
    """Up to the parting merge every run has the same clusters, so their numbers are shared."""
    return list(dict.fromkeys(replay.tree.pair(merge) for replay in replays))


def _is_only_a_tie(replays: Sequence[Replay], merge: int) -> bool:
    """Whether every method could as well have taken each of the pairs."""
    rivals = _rival_pairs(replays, merge)
    cells = ([replay.history.distance(*pair) for pair in rivals] for replay in replays)
    return all(max(each) <= tie_limit(min(each)) for each in cells)


def _reason(replays: Sequence[Replay], merge: int) -> str:
    rivals, clauses = _rival_pairs(replays, merge), []
    # Cells on different scales cannot be compared, but distances always can.
    alike = len({replay.letter for replay in replays}) == 1
    for pair in rivals[:2]:
        values = [
            replay.numbers.text(replay.cell(*pair) if alike else replay.history.distance(*pair))
            for replay in replays
        ]
        named = [
            _("{value} for {method}").format(value=value, method=method_name(replay.method.name))
            for value, replay in zip(values, replays, strict=True)
        ]
        clause = _("{cell} is {values}").format(
            cell="{}({}, {})".format(
                replays[0].letter if alike else "d", *map(replays[0].names.short, pair)
            ),
            values=values[0] if len(set(values)) == 1 else listing(named),
        )
        clauses.append(clause)
    text = _("The methods part here: {first}, while {second}.")
    if _is_only_a_tie(replays, merge):
        text = _("The trees part here only by the choice in a tie: {first}, and {second}.")
    return text.format(first=clauses[0], second=clauses[1])


def _outcome(replays: Sequence[Replay], parting_merge: int | None) -> str:
    if parting_merge is None:
        return _("The methods agree on every merge; only the heights differ.")
    text = _(
        "The methods first differed at merge {number}. Compare their heights, and their "
        "clusters at one cut."
    )
    if _is_only_a_tie(replays, parting_merge):
        text = _("The trees first differed at merge {number}, only by the choice in a tie.")
    return text.format(number=parting_merge + 1)


def correlation_meaning() -> str:
    return _(
        "Cophenetic correlation: how well the heights at which pairs join follow their distances. "
        "1 is best."
    )


def comparison_narration(states: Sequence[BeatState]) -> Sentence:
    replays, beat = [state.replay for state in states], states[0].beat
    merge = parting(replays)
    if beat.stage == "tree":
        return Span(_outcome(replays, merge)), Span("\n" + correlation_meaning(), "quiet")
    if not beat.in_merge:
        return narration(states[0])
    if beat.merge == merge and beat.stage in ("find", "join"):
        text = _reason(replays, merge)
    elif beat.stage == "update":
        text = _("Each method works out the new row by its own formula.")
    elif beat.stage == "shrink":
        text = _("Each matrix shrinks, and the next merge is chosen from its new row too.")
    elif merge is None or beat.merge < merge:
        text = _("Every method joins {pair}.").format(pair=pair_name(replays[0], states[0].pair))
    else:
        text = _("Each method joins the closest pair in its own matrix.")
    return after_heading(beat.merge, replays[0].items - 1, (Span(text),))


def _cell_line(replay: Replay, pair: tuple[int, int], role: str) -> Line:
    relation = replay.numbers.relation(replay.cell(*pair))
    return Line((replay.symbol(*pair, role), relation, replay.number(*pair, role)), minor=not role)


def column_working(state: BeatState, replays: Sequence[Replay]) -> tuple[Sentence, Working]:
    """One method's merge, and its update set for a narrow column."""
    replay, beat = state.replay, state.beat
    if not beat.in_merge:
        first = (_cell_line(replay, (0, 1), "d_ab"),) if beat.stage == "distances" else ()
        return (), Working("", first, say(method_idea(replay.method.name)))
    a, b = (
        Span(replay.names(cluster), role) for cluster, role in zip(state.pair, "ab", strict=True)
    )
    height = Span(replay.numbers.text(replay.heights[beat.merge]), "d_ab")
    heading = say(_("{a} and {b} at {height}"), a=a, b=b, height=height)
    if beat.stage == "update":
        update = update_of(replay, state.sources["k"], state.union)
        _relation, operands, *_result = update.arithmetic(compact=True)
        lines = Line((operands,), minor=True), _cell_line(replay, state.subject, "new")
        return heading, Working("", lines)
    if beat.stage == "shrink":
        nearest = replay.history.row(state.union, state.others).argsort(kind="stable")[:3]
        others = state.others[sorted(nearest)].tolist()
        return heading, Working(
            "", tuple(_cell_line(replay, (k, state.union), "new") for k in others)
        )
    pairs = _rival_pairs(replays, beat.merge) if beat.merge == parting(replays) else [state.pair]
    cells = [_cell_line(replay, pair, "d_ab" if pair == state.pair else "") for pair in pairs]
    tied = beat.merge in replay.history.ties
    return heading, Working("", tuple(cells), say(_("Tied with another pair.")) if tied else ())


def correlation_text(correlation: float | None) -> str:
    return _("undefined") if correlation is None else Numbers(3).text(correlation)


def _members(replay: Replay, cluster: int) -> str:
    """All of them if they fit on a line, or else how many, and the first."""
    size, labels = replay.tree.sizes[cluster], replay.names.short_labels
    names = [labels[item] for item in replay.tree.members(cluster)[:10]]
    if size <= len(names) and (size == 1 or text_width(", ".join(names)) <= _LONGEST_LIST):
        return ", ".join(names)
    count = _("{count} items").format(count=f"{size:,}")
    lists = (f"{count}: {', '.join(names[:shown])}, …" for shown in range(len(names) - 1, 0, -1))
    return next((text for text in lists if text_width(text) <= _LONGEST_LIST), count)


def summary_lines(state: BeatState) -> int:
    """The most lines that any method's summary has, so that the columns stay level."""
    clusters = 0 if state.kept is None else state.replay.items - state.kept
    return 1 + min(clusters + bool(state.lesson.ties), _MOST_CLUSTERS)


def column_summary(state: BeatState, correlation: float | None) -> Sentence:
    """The cophenetic correlation, and the largest clusters at the cut."""
    replay = state.replay
    value = correlation_text(correlation)
    spans = list(say(_("Cophenetic correlation {value}"), value=Span(value, "k")))
    if choices := state.lesson.choices(replay.method.name):
        note = _("Follows your choice at merge {number}").format(number=min(choices) + 1)
        spans.append(Span("\n" + note, "quiet"))
    if state.kept is not None:
        clusters, lines = replay.tree.clusters(state.kept), _MOST_CLUSTERS - bool(choices)
        listed = len(clusters) if len(clusters) <= lines else lines - 1
        largest = (-replay.tree.sizes[clusters]).argsort(kind="stable")[:listed]
        for index in sorted(largest.tolist()):
            cluster = int(clusters[index])
            number = int(state.colours[cluster])
            # Known groups have the colours and shapes, and then clusters go by their numbers.
            marker = Span("\n" + "●■▲◆▼"[number % 5], f"colour {number}")
            spans.append(Span(f"\n({index + 1})", "k") if state.group_colours else marker)
            spans.append(Span(" " + _members(replay, cluster)))
        if len(clusters) > listed:
            more = _("and {count} more").format(count=f"{len(clusters) - listed:,}")
            spans.append(Span("\n" + more, "quiet"))
    return tuple(spans)
