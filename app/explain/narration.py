"""One plain sentence for each beat."""

import numpy as np

from algorithm.cut import merges_below, splits_tie
from algorithm.expression import Number
from algorithm.measurements import constant_columns
from app.explain.sentence import Sentence, Span, say
from app.language import _, gap, joined, ngettext
from app.lesson.beat_state import BeatState
from app.lesson.display_text import isolated, without_isolates
from app.lesson.numbers import Numbers, percent
from app.lesson.preparation import preparation_notes
from app.lesson.replay import MOST_TIED, Replay
from app.lesson.terms import listing, method_title, metric_name


def after_heading(merge: int, merges: int, sentence: Sentence) -> Sentence:
    """“Merge 2 of 4.” and the sentence, with “Now” between them if that begins with a digit."""
    heading = _("Merge {number} of {count}.").format(number=f"{merge + 1:,}", count=f"{merges:,}")
    lead = (Span(_("Now") + gap()),) if without_isolates(sentence[0].text)[:1].isdigit() else ()
    return Span(heading + " ", "quiet"), *lead, *sentence


def pair_name(replay: Replay, pair: tuple[int, int]) -> str:
    return _("{a} and {b}").format(a=replay.names(pair[0]), b=replay.names(pair[1]))


def _tie_list(replay: Replay, merge: int) -> str:
    pairs = replay.tied_pairs(merge)
    if len(pairs) == 1:
        return ""
    names = [pair_name(replay, pair) for pair in pairs] + ["…"] * (len(pairs) == MOST_TIED)
    return _("Tied: {pairs}.").format(pairs=_("; ").join(names))


def with_ties(state: BeatState, separator: str) -> Sentence:
    """The beat's sentence and the tied pairs, for where those cannot be clicked."""
    ties = _tie_list(state.replay, state.beat.merge) if state.beat.stage == "find" else ""
    return (*narration(state), Span(separator + ties, "quiet")) if ties else narration(state)


def caveats(replay: Replay) -> list[str]:
    """What was done to the data, and what is assumed about it."""
    data, notes = replay.data, preparation_notes(replay.data)
    if data.kind == "distances" and replay.method.on_squares:
        note = _("{method} takes the given distances to be Euclidean.")
        notes.append(note.format(method=method_title(replay.method.name)))
    standardized = data.kind == "points" and replay.metric.standardize
    if standardized and (constant := constant_columns(data.values)):
        names = listing(_("“{name}”").format(name=isolated(data.columns[c])) for c in constant[:5])
        note = _("Constant, and so counting for nothing: {columns}.")
        if replay.metric.name in ("correlation", "hamming"):
            note = _("Constant, and so 0 as a z-score, which this metric still counts: {columns}.")
        notes.append(note.format(columns=names))
    return list(filter(None, [*notes, dominance(replay), counting_note(replay)]))


def counting_note(replay: Replay) -> str:
    """Advice, if a metric for presence or for categories is used on ordinary measurements."""
    if replay.data.kind == "distances" or not replay.metric.kind.counts:
        return ""
    points = replay.space.points
    some = points[:: len(points) // 100 + 1, :: points.shape[1] // 100 + 1]
    if np.isin(some, (0, 1)).all():
        return ""
    if replay.metric.name == "jaccard":
        text = _(
            "Jaccard counts only zero against non-zero, and few or none of these values are zero. "
            "It is for presence and absence."
        )
        return text if np.mean(some == 0) < 0.2 else ""
    text = _(
        "Hamming counts only equal against unequal, and few or none of these values are equal. "
        "It is for categories."
    )
    first, second = np.triu_indices(len(some), 1)
    return text if np.mean(some[first] == some[second]) < 0.15 else ""


def dominance(replay: Replay) -> str:
    """Advice, if one measurement's units make the others count for almost nothing."""
    data, metric = replay.data, replay.metric
    if len(data.columns) < 2 or metric.standardize or not metric.kind.in_units:
        return ""
    # The other examples are in one unit, and standardizing would spoil their point.
    column = replay.space.dominant_column if replay.example in ("", "units") else None
    if column is None or (shares := replay.space.shares) is None:
        return ""
    text = _(
        "“{column}” holds {share} of the squared distances, and so decides them unless you "
        "standardize."
    )
    if metric.name not in ("euclidean", "sqeuclidean"):
        text = _(
            "“{column}” holds {share} of the variance, and so decides the distances unless you "
            "standardize."
        )
    return text.format(column=data.columns[column], share=percent(shares[column]))


def tie_split_note(replay: Replay, kept: int) -> str:
    if splits_tie(replay.history.heights, kept):
        return _("This cut splits a tie, so another grouping would be just as right.")
    merge = next((merge for merge in reversed(replay.history.ties) if merge < kept), None)
    if merge is not None:
        items = replay.tree.first[np.array(replay.tied_pairs(merge))]
        first, second = replay.tree.assignment(kept)[items].T
        if (first != second).any():
            text = _(
                "Merge {number} is a tie, and another choice there could group the items "
                "differently."
            )
            return text.format(number=merge + 1)
    return ""


def _distances(replay: Replay) -> str:
    if replay.data.kind == "distances":
        text = _("The distance between every pair is given.")
    elif replay.metric.standardize:
        text = _("Standardize each column, then measure the {metric} distance between every pair.")
    else:
        text = _("Measure the {metric} distance between every pair.")
    sentences = [text.format(metric=metric_name(replay.metric.name))]
    if replay.scale.is_sum_of_squares:
        sentences.append(_("Each cell holds half its square, Δ."))
    elif replay.scale.squared:
        sentences.append(_("Each cell holds its square."))
    return joined(*sentences, *caveats(replay))


def _finished(state: BeatState) -> str:
    replay, kept = state.replay, state.kept
    if kept is None or state.lesson.cut is None:
        return _("One cluster is left, and the tree records every merge and its height.")
    count, height = replay.items - kept, replay.numbers.number(replay.cut_height(state.lesson.cut))
    text = ngettext(
        "A cut at {height} leaves {count} cluster.",
        "A cut at {height} leaves {count} clusters.",
        count,
    )
    # With ties, inversions or close merges, no height that can be written gives this cut.
    if merges_below(replay.heights, height.value) != kept:
        text = ngettext(
            "The tree is cut into {count} cluster.", "The tree is cut into {count} clusters.", count
        )
    text = text.format(height=height.text, count=f"{count:,}")
    return joined(text, tie_split_note(replay, kept) or _just_above(replay, kept, height))


def _just_above(replay: Replay, kept: int, cut: Number) -> str:
    """If the first merge that the cut undoes is written with the cut's own height."""
    following = replay.heights[kept : kept + 1]
    if not (following > cut.value).any() or replay.numbers.text(following[0]) != cut.text:
        return ""
    finer = (Numbers(replay.numbers.decimals + more).number(following[0]) for more in range(1, 9))
    exactly = next((each.text for each in finer if each.value != cut.value), cut.text)
    return _("Merge {number} lies just above it, at {height}.").format(
        number=kept + 1, height=exactly
    )


def _update(state: BeatState) -> str:
    if not state.replay.beats.cell_by_cell:
        return _("Work out the row of {new}; for example, its distance to {k} is {value}.")
    return {
        "closest": _("{k} is as far from {new} as from the nearer of {a} and {b}: {value}."),
        "farthest": _("{k} is as far from {new} as from the farther of {a} and {b}: {value}."),
        "mean": _("From {k} to {new}, average over {a} and {b}, weighted by size: {value}."),
        "halves": _("From {k} to {new}, take the plain mean over {a} and {b}: {value}."),
    }.get(
        state.replay.method.definition or "",
        _("The three cells between {k}, {a} and {b} give the new one, from {k} to {new}: {value}."),
    )


def narration(state: BeatState) -> Sentence:
    replay, beat = state.replay, state.beat
    if state.z_score_cell:
        return say(_("Each value becomes a z-score, so that every measurement counts equally."))
    if beat.stage == "data":
        text = _("Each of the {count} items starts as a cluster of its own.")
        return say(text, count=f"{replay.items:,}")
    if beat.stage == "tree" and (note := counting_note(replay)):
        return Span(_finished(state)), Span("\n" + note, "quiet")
    if not beat.in_merge:
        return (Span(_distances(replay) if beat.stage == "distances" else _finished(state)),)

    a, b = state.pair
    values: dict[str, Span | str | int] = {
        role: Span(replay.names(cluster), role)
        for role, cluster in (("a", a), ("b", b), ("new", state.union))
    }
    if state.held and state.cell:
        values["k"] = Span(replay.names(state.cell[1]), "k")
        text = _("How far is {k} from {new}?")
    elif state.held:
        text = _("Which two clusters merge next?")
    elif beat.stage == "find":
        count = len(replay.tied_pairs(beat.merge))
        values |= {"value": Span(replay.number(a, b).text, "d_ab"), "count": count}
        if count == 1:
            text = _("The smallest cell is {value}, between {a} and {b}.")
        elif count < MOST_TIED:
            text = _(
                "{count} pairs tie at {value}, and any choice is right; we follow {a} and {b}."
            )
        else:
            text = _("Many pairs tie at {value}, and any choice is right; we follow {a} and {b}.")
    elif beat.stage == "join":
        values["value"] = Span(replay.numbers.text(replay.heights[beat.merge]), "d_ab")
        text = _("{a} and {b} join at height {value}, and become {new}.")
        if replay.is_inversion(beat.merge):
            text = _(
                "{a} and {b} join at {value}, below the merge before: an inversion, because "
                "merging moved a centre closer."
            )
    elif beat.stage == "update":
        cell = state.cell
        if cell is None or cell[0] != state.union:
            cell = BeatState(replay, state.lesson).cell or state.pair
        values |= {
            "k": Span(replay.names(cell[1]), "k"),
            "value": Span(replay.number(*cell).text, "new"),
        }
        text = _update(state)
    else:
        values["size"] = f"{replay.items - beat.merge - 1:,}"
        text = _("{a} and {b} give way to {new}, and the matrix shrinks to {size} × {size}.")
    return after_heading(beat.merge, replay.items - 1, say(text, **values))
