"""The tree in Newick format."""

import re

from app.lesson.replay import Replay


def _name(label: str) -> str:
    """Unquoted, an underscore would be read as a space."""
    return label if re.fullmatch(r"[^\W_]+", label) else "'" + label.replace("'", "''") + "'"


def as_newick(replay: Replay) -> str:
    """Each branch is as long as it is drawn, which for an inversion is negative."""
    items, children = replay.items, replay.layout.children.tolist()
    levels = [0.0] * items + replay.heights.tolist()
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
            lengths = [f":{levels[node] - levels[child]!r}" for child in (left, right)]
            waiting += [lengths[1] + ")", right, lengths[0] + ",", left, "("]
    return "".join(pieces)
