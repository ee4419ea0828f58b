"""The tree in Newick format."""

import re

from app.lesson.replay import Replay


def _name(label: str) -> str:
    """Unquoted, an underscore would be read as a space."""
    return label if re.fullmatch(r"[^\W_]+", label) else "'" + label.replace("'", "''") + "'"


def _length(value: float) -> str:
    """Without the noise of subtraction: 39.63, not 39.629999999999995."""
    return f":{float(f'{value:.12g}')!r}"


def as_newick(replay: Replay, topic: str = "") -> str:
    """Each branch is as long as it is drawn, which for an inversion is negative."""
    # The Branches topic is on the half scale, whichever the lesson has.
    heights = replay.history.heights / 2 if topic == "branches" else replay.heights
    items, children = replay.items, replay.layout.children.tolist()
    levels = [0.0] * items + heights.tolist()
    pieces: list[str] = []
    waiting: list[int | str] = [";\n", 2 * items - 2]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node < items:
            pieces.append(_name(replay.data.labels[node]))
        else:
            left, right = children[node - items]
            lengths = [_length(levels[node] - levels[child]) for child in (left, right)]
            waiting += [lengths[1] + ")", right, lengths[0] + ",", left, "("]
    return "".join(pieces)
