"""Words for what was done to a file's numbers before they were clustered."""

from collections.abc import Sequence

from algorithm.dataset import Dataset
from app.language import _
from app.lesson.numbers import measurement

_MOST_NAMES = 20


def _names(names: Sequence[str]) -> str:
    shown = [_("“{name}”").format(name=name) for name in names[:_MOST_NAMES]]
    return _(", ").join(shown + ["…"] * (len(names) > _MOST_NAMES))


def preparation_notes(data: Dataset) -> list[str]:
    """A sentence for each thing that was done."""
    done, notes = data.preparation, []
    if done.similarity is not None:
        note = _("The file holds similarities: each distance is {diagonal} − similarity.")
        notes.append(note.format(diagonal=measurement(done.similarity).text))
    if done.squared:
        notes.append(_("The file holds squared distances: each distance is the square root."))
    if done.diagonal_ignored:
        notes.append(_("The diagonal was taken to be 0."))
    if done.incomplete:
        note = _("Left out for a missing value ({count}): {names}.")
        notes.append(note.format(count=len(done.incomplete), names=_names(done.incomplete)))
    return notes


def layout_notes(data: Dataset) -> list[str]:
    """For whoever opens the file. Its layout means nothing to a class, which has not seen it."""
    done, notes = data.preparation, []
    if done.transposed:
        notes.append(_("The table was transposed: each column of the file is an item."))
    if done.totals:
        note = _("Left out as a total or summary of the rest: {names}.")
        notes.append(note.format(names=_names(done.totals)))
    return notes
