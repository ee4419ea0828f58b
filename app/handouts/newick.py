"""The tree in Newick format."""

import re

from app.explain.meaning.trees import half_heights
from app.language import _
from app.lesson.replay import Replay
from app.lesson.topics import topics_for


def _name(label: str) -> str:
    """Unquoted, an underscore would be read as a space."""
    return label if re.fullmatch(r"[^\W_]+", label) else "'" + label.replace("'", "''") + "'"


def _length(value: float) -> str:
    """Without the noise of subtraction: 39.63, not 39.629999999999995."""
    return f":{float(f'{value:.12g}')!r}"


def newick_note(replay: Replay, topic: str) -> str:
    """For UPGMA or WPGMA, if the lengths are not those that biologists use."""
    halved = replay.scale.name == "half" or topic == "branches"
    if halved or "branches" not in topics_for(replay.data, replay.method.name):
        return ""
    return _(
        "The branches are as long as they are drawn. In phylogenetics they are half as long: "
        "for those, add --scale half."
    )


def as_newick(replay: Replay, topic: str = "") -> bytes:
    """Each branch is as long as it is drawn, which for an inversion is negative."""
    heights = half_heights(replay) if topic == "branches" else replay.heights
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
    return "".join(pieces).encode()
