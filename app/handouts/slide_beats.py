"""Which beats get a slide."""

from app.language import _
from app.lesson.beats import Z_SCORES, Beat, Beats
from app.lesson.letters import MOST_IN_FULL

_END_MERGES = 3


def slide_beats(beats: Beats, standardized: bool) -> list[Beat | None]:
    """None stands where merges are left out."""
    shown: list[int | None] = list(range(len(beats)))
    if beats.merges >= MOST_IN_FULL:
        head = beats.index(Beat("find", _END_MERGES))
        tail = beats.index(Beat("find", beats.merges - _END_MERGES))
        shown[head:tail] = [None]
    first, *rest = (None if index is None else beats[index] for index in shown)
    return [first, Z_SCORES, *rest] if standardized else [first, *rest]


def left_out_note(beats: Beats) -> str:
    text = _("Merges {first} to {last} go the same way, and are left out of these slides.")
    return text.format(first=_END_MERGES + 1, last=f"{beats.merges - _END_MERGES:,}")
