"""Which beats get a slide."""

from app.language import _
from app.lesson.beats import Z_SCORES, Beat, Beats
from app.lesson.letters import MOST_IN_FULL

_END_MERGES = 3


def slide_beats(beats: Beats, standardized: bool = False) -> list[Beat | None]:
    first, *rest = _numbered_beats(beats)
    return [first, *[Z_SCORES] * standardized, *rest]


def _numbered_beats(beats: Beats) -> list[Beat | None]:
    """None stands where merges are left out."""
    if beats.merges < MOST_IN_FULL:
        return [beats[index] for index in range(len(beats))]
    head, tail = (
        beats.index(Beat("find", _END_MERGES)),
        beats.index(Beat("find", beats.merges - _END_MERGES)),
    )
    return [*(beats[i] for i in range(head)), None, *(beats[i] for i in range(tail, len(beats)))]


def left_out_note(beats: Beats) -> str:
    text = _("Merges {first} to {last} go the same way, and are left out of these slides.")
    return text.format(first=_END_MERGES + 1, last=f"{beats.merges - _END_MERGES:,}")
