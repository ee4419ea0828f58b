"""What a student is told: what they seem to have done, and what to do instead."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from app.language import N_, _, joined
from app.lesson.names import Names
from app.lesson.numbers import Numbers
from app.lesson.replay import Replay
from app.lesson.terms import listing, method_title, metric_name, scale_name
from app.practice.entries import Typed
from app.practice.measuring import BY_N, SIMILARITY, UNSTANDARDIZED
from app.practice.report import OUTDATED, Mark, Report
from app.practice.wrong_formulas import Mistake

UNEXPLAINED = "unexplained"
_MOST_DECIMALS = 6

# A few words for summaries, and the explanation.
_WORDS = {
    "other-method": (
        N_("Another method’s rule"),
        N_("This is what {other} gives, but we are using {method}."),
    ),
    "unweighted": (
        N_("Cluster sizes left out"),
        N_(
            "This is what you get without the cluster sizes. A cluster counts once for each member."
        ),
    ),
    "swapped-sizes": (
        N_("Cluster sizes swapped"),
        N_(
            "This is what you get with the two sizes swapped. Each distance goes with its own "
            "cluster’s size."
        ),
    ),
    "unsquared": (
        N_("Distances not squared"),
        N_(
            "This is what you get without squaring. Square each distance first, and take the root "
            "at the end."
        ),
    ),
    "wrong-sign": (
        N_("Plus for minus"),
        N_("This is what you get by adding the last term. It is subtracted."),
    ),
    "not-subtracted": (
        N_("Own sums of squares not subtracted"),
        N_(
            "This is what you get from the sum of squares of the joined cluster alone. Ward’s "
            "method uses its growth, so subtract the two clusters’ own sums of squares."
        ),
    ),
    "no-size-factor": (
        N_("Size factor left out"),
        N_(
            "This is what you get from the centroids without the size factor. Multiply their "
            "squared distance by n₁n₂ / (n₁ + n₂) to get the growth in the sum of squares."
        ),
    ),
    "other-scale": (
        N_("Another scale, or a forgotten root"),
        N_("This is the right number on the “{other}” scale, but we are using “{scale}”."),
    ),
    "wrong-cell": (
        N_("Wrong cell read"),
        N_(
            "This is what you get from a neighbouring cell. Check the row and column of each "
            "number."
        ),
    ),
    "other-metric": (
        N_("Another metric"),
        N_("This is what {other} distances give, but we are using {metric} ones."),
    ),
    "not-closest": (
        N_("Not the closest pair"),
        N_("Another cell is smaller. Look through the whole matrix."),
    ),
    "farthest-pair": (
        N_("Farthest pair merged"),
        N_(
            "This is the largest cell. Complete linkage takes the larger value only in the new "
            "row; it still merges the smallest cell."
        ),
    ),
    "too-rough": (
        N_("Too few decimals"),
        N_("Nearly: this problem asks for one decimal place."),
    ),
    "truncated": (
        N_("Cut off instead of rounded"),
        N_("Nearly: the last digit should be rounded up."),
    ),
    "wrong-cut": (
        N_("Cut misread"),
        N_("Keep only the merges below the cut. Each branch that the cut crosses is one cluster."),
    ),
    UNEXPLAINED: (
        N_("Other slips"),
        N_("None of the usual mistakes gives this number, so check the arithmetic."),
    ),
}

_WRONG_WAYS = {
    UNSTANDARDIZED: N_("This is what the raw measurements give, but we are using their z-scores."),
    BY_N: N_(
        "This is what you get if the standard deviations divide by n. Some books do so, but here "
        "they divide by n − 1."
    ),
    SIMILARITY: N_(
        "This is what the similarities give, but we are using distances. Subtract each similarity "
        "from the largest possible one first."
    ),
}

SIGNS = {"right": "✓", "wrong": "✗", "follows": "→", "unclear": "?"}
_VERDICTS = {
    "right": N_("right"),
    "wrong": N_("wrong"),
    "follows": N_("follows"),
    "unclear": N_("unclear"),
}


def verdict_word(mark: Mark) -> str:
    return _(_VERDICTS[mark.verdict])


def advice(name: str) -> str:
    return _(_WORDS[name][1])


KINDS = _WORDS.keys()


def _either(names: Iterable[str]) -> str:
    *most, last = [*names] or [""]
    return _(" or ").join([_(", ").join(most), last]) if most else last


def kind_names(names: Iterable[str]) -> str:
    return _either(_(_WORDS[name][0]) for name in names)


def kinds(mark: Mark) -> list[str]:
    return list(dict.fromkeys(mistake.name for mistake in mark.mistakes))


def tally(marks: Iterable[Mark]) -> Counter[tuple[str, ...]]:
    """Wrong entries, by the mistakes that could explain them."""
    return Counter(
        tuple(kinds(mark) or [UNEXPLAINED])
        for mark in marks
        if mark.verdict == "wrong" and OUTDATED not in mark.mistakes
    )


def _explained(mistake: Mistake, replay: Replay) -> str:
    name, other = mistake
    text = _(_WORDS[name][1])
    if name == "other-method":
        other = method_title(other)
    elif other in _WRONG_WAYS:
        text = _(_WRONG_WAYS[other])
    elif name == "other-metric":
        other = metric_name(other)
    elif name == "no-size-factor" and not replay.scale.is_sum_of_squares:
        text = joined(
            text, _("Double that."), "" if replay.scale.squared else _("Take its square root.")
        )
    elif name == "other-scale":
        if other == "squared" and not replay.scale.squared:
            text = joined(text, _("Take its square root."))
        other = scale_name(other)
    return text.format(
        other=other,
        method=method_title(replay.method.name),
        metric=metric_name(replay.metric.name),
        scale=scale_name(replay.scale.name),
    )


def _doubt(mark: Mark) -> str:
    if kinds(mark) == ["not-closest"]:
        return _(
            "As rounded, this pair may or may not be the closest. Work the smallest cells out to "
            "another decimal."
        )
    if not mark.mistakes:
        return _(
            "Rough rounding could give this, but your other values are more exact. Work it out "
            "again with another decimal."
        )
    causes = dict.fromkeys(
        method_title(other) if name == "other-method" else _(_WORDS[name][0])
        for name, other in mark.mistakes
    )
    return _(
        "This may be the right value, rounded, but a usual mistake gives it too ({mistakes}). "
        "Give another decimal."
    ).format(mistakes=_either(causes))


def _is_near(mark: Mark) -> bool:
    value = mark.entry.value
    if not value or value.decimals is None:
        return False
    error = abs(value.value - mark.expected)
    return error < min(1.6 * 10.0**-value.decimals, abs(mark.expected) / 20)


def explanation(mark: Mark, replay: Replay) -> str:
    """Never gives the right value away."""
    if mark.verdict == "right":
        return ""
    if mark.verdict == "follows":
        return _("This step is done correctly; it only carries the earlier error forward.")
    if OUTDATED in mark.mistakes:
        return _("You did this step correctly, but from a number that has since changed. Redo it.")
    if mark.verdict == "unclear":
        return _doubt(mark)
    value = mark.entry.value
    # Digits cut off a rough result may still leave it too high, and rounding up would be no help.
    cut_high = kinds(mark) == ["truncated"] and value and value.value > mark.expected
    if cut_high or (not mark.mistakes and _is_near(mark)):
        return _("Nearly: only the last digit is off. Check your rounding.")
    texts = [_explained(mistake, replay) for mistake in mark.mistakes or [Mistake(UNEXPLAINED)]]
    if len(texts) == 1 or mark.closest:
        return joined(*texts)
    return "\n".join(
        [_("More than one mistake gives this number:"), *(f"• {text}" for text in texts)]
    )


def _numbers(mark: Mark, report: Report) -> Numbers:
    """To as many decimals as the student gave, so that the difference shows."""
    typed = mark.entry.value.decimals or 0 if mark.entry.value else 0
    numbers = Numbers(max(report.replay.numbers.decimals, min(typed, _MOST_DECIMALS)))
    value = mark.entry.value
    while value and mark.verdict == "wrong" and numbers.decimals < _MOST_DECIMALS:
        if not np.isfinite(mark.expected) or numbers.text(value.value) != numbers.text(
            mark.expected
        ):
            break
        numbers = Numbers(numbers.decimals + 1)
    return numbers


def as_read(value: Typed, replay: Replay) -> str:
    """A number as it was typed; a sum with its result, which shows how it was understood."""
    if value.decimals is not None:
        return value.text
    numbers = Numbers(replay.numbers.decimals + 1)
    return f"{value.reading} {numbers.relation(value.value)} {numbers.text(value.value)}"


def correction(mark: Mark, report: Report) -> str:
    """What was written, beside what is right."""
    names, value = student_names(report), mark.entry.value
    if mark.entry.cut and mark.verdict == "wrong":
        clusters = (_listed(each, names) for each in sorted(mark.partition, key=min))
        text = _("{entry} is not one of the clusters. They are {clusters}.")
        return text.format(entry=entry_name(mark, names), clusters=listing(clusters))
    if mark.closest:
        first, second = sorted(mark.closest, key=report.work.tree().first.__getitem__)
        text = _("You merged {pair}, but the closest pair is {first} and {second}.")
        if mark.carried:
            text = _("You merged {pair}, but by your own numbers {first} and {second} are closest.")
        return text.format(pair=entry_name(mark, names), first=names(first), second=names(second))
    if mark.verdict == "wrong" and value and np.isfinite(mark.expected):
        entry = entry_name(mark, names, report.replay.letter)
        if mark.entry.action == "merge":
            entry = _("the height of {pair}").format(pair=entry)
        text = _("For {entry} you have {value}; it should be {expected}.")
        if mark.carried:
            text = _(
                "For {entry} you have {value}; from your own numbers, with their earlier error, "
                "it would be {expected}."
            )
        expected = _numbers(mark, report).text(mark.expected)
        return text.format(entry=entry, value=as_read(value, report.replay), expected=expected)
    signed = f"{SIGNS[mark.verdict]} {entry_name(mark, names, report.replay.letter)}"
    if not value or mark.entry.cut:
        return signed
    if mark.verdict == "right" and value.decimals is not None:
        numbers = Numbers(min(max(value.decimals, 0), _MOST_DECIMALS))
        if numbers.text(mark.expected) != numbers.text(value.value):
            text = _("{entry}: {value}, allowing for rounding; more exactly it is {expected}.")
            expected = _numbers(mark, report).text(mark.expected)
            return text.format(entry=signed, value=value.text, expected=expected)
    return f"{signed}: {value.text}"


def convention_note(report: Report) -> str:
    if not report.other_convention:
        return ""
    note = _(
        "This work is on the “{other}” scale. That is a convention, not a mistake, so it is "
        "marked on that scale."
    )
    return note.format(other=scale_name(report.scale.name))


def student_names(report: Report) -> Names:
    return Names(report.question.lesson.data.labels, report.work.tree())


def _listed(members: frozenset[int], names: Names) -> str:
    return "{" + ", ".join(names.short_labels[item] for item in sorted(members)) + "}"


def entry_name(mark: Mark, names: Names, letter: str = "d") -> str:
    if cut := mark.entry.cut:
        where = f"h = {mark.entry.value.text}" if mark.entry.value else f"k = {cut.clusters}"
        return f"{_listed(mark.entry.members, names)} ({where})"
    first, second = mark.entry.first, mark.entry.second
    if mark.entry.action == "merge":
        return f"{names.short(first)} + {names.short(second)}"
    return f"{letter}({names.short(min(first, second))}, {names.short(max(first, second))})"
