"""Which panels the replay shows, and how they share the room. The window and slides both use it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from app.explain.working import Line
from app.lesson.beat_state import BeatState
from app.lesson.names import text_width

Rectangle = tuple[float, float, float, float]
"""Left, top, width and height."""

# The most leaves that a quarter of the window can name: side by side, and one above another.
_MOST_ACROSS, _MOST_DOWN = 24, 8
# So many leaves can all be named, but only across the whole window.
_NAMED_AT_FULL_WIDTH = range(43, 71)


class Split(NamedTuple):
    """Each part is a share of the room, with a panel's name or another split."""

    across: bool
    parts: tuple[tuple[float, "Split | str"], ...]


def across(*parts: tuple[float, Split | str]) -> Split:
    return Split(True, parts)


def down(*parts: tuple[float, Split | str]) -> Split:
    return Split(False, parts)


def pruned(split: Split, keep: Callable[[str], bool]) -> Split:
    """Without the other panels, whose room goes to their neighbours."""
    parts = ((share, p if isinstance(p, str) else pruned(p, keep)) for share, p in split.parts)
    kept = (
        part for part in parts if (keep(part[1]) if isinstance(part[1], str) else part[1].parts)
    )
    return Split(split.across, tuple(kept))


def tiles(split: Split, room: Rectangle, gap: float) -> Iterator[tuple[str, Rectangle]]:
    left, top, width, height = room
    start, length = (left, width) if split.across else (top, height)
    length -= gap * (len(split.parts) - 1)
    for share, part in split.parts:
        size = length * share / sum(each for each, _part in split.parts)
        own = (start, top, size, height) if split.across else (left, start, width, size)
        yield from [(part, own)] if isinstance(part, str) else tiles(part, own, gap)
        start += size + gap


def quarters(working: str, working_share: float = 38, tree_share: float = 50) -> Split:
    """For a few items, where everything is legible at once and nothing has to move."""
    numbers = down((100 - working_share, "matrix"), (working_share, working))
    pictures = down((tree_share, "dendrogram"), (100 - tree_share, "points"))
    return across((56, numbers), (44, pictures))


def _enlarged(stage: str, working: str, zoom: float) -> Split:
    """Larger text needs more room, which the panels that the beat is least about give up."""
    if stage in ("join", "tree"):
        first = "matrix" if stage == "join" else "points"
        rest = down((50, first), (50, working)) if zoom < 1.5 else down((1, working))
        return across((48, rest), (52, "dendrogram"))
    if stage == "data":
        return across((1, "matrix"), (1, "points"))
    pictures = across((1, "dendrogram"), (1, "points")) if stage != "distances" else "points"
    rest = down((66, working), (34, pictures)) if zoom < 1.3 else down((1, working))
    return across((min(zoom - 0.25, 1.2), "matrix"), (1, rest))


def replay_split(state: BeatState, lines: Sequence[Line], zoom: float = 1) -> Split:
    """The panel that the beat is about gets the room that it needs. `lines` are the working's."""
    stage, items, sideways = state.beat.stage, state.replay.items, state.lesson.sideways
    working = "heights" if stage == "tree" else "formula"
    about_tree = stage in ("join", "tree")
    long_working = len(lines) > 3
    wide_working = long_working or any(line.remark for line in lines)
    share = (58 if items <= 5 else 65) if long_working else 44 if stage == "tree" else 38
    if zoom > 1:
        return _enlarged(stage, working, zoom)
    if items <= (_MOST_DOWN if sideways else _MOST_ACROSS):
        upright_names = not sideways and sum(map(text_width, state.replay.names.short_labels)) > 48
        return quarters(working, share, 58 if upright_names else 50)
    if stage != "tree" and not state.beat.in_merge:
        # The tree has no branches yet.
        return across((56, down((100 - share, "matrix"), (share, working))), (44, "points"))
    if sideways:
        if wide_working:
            rest = down((100 - share, across((62, "matrix"), (38, "points"))), (share, working))
        else:
            rest = down((50, "matrix"), (50, across((62, working), (38, "points"))))
        return across((58, rest), (42, "dendrogram"))
    tree = 31 if long_working else 58 if about_tree else 46
    if items not in _NAMED_AT_FULL_WIDTH:
        pictures = across((64, "dendrogram"), (36, "points"))
        numbers = across((42 if wide_working else 50, "matrix"), (50, working))
        if items > _NAMED_AT_FULL_WIDTH[-1] and stage != "tree" and not long_working:
            # So many merges are played through quickly, and the panels had better keep still.
            tree = 52
        return down((tree, pictures), (100 - tree, numbers))
    shares = (28, 52, 20) if wide_working else (37, 34, 29) if stage == "tree" else (38, 37, 25)
    rest = across(*zip(shares, ("matrix", working, "points"), strict=True))
    return down((tree, "dendrogram"), (100 - tree, rest))
