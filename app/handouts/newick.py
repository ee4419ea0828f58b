"""The tree in Newick format."""

import re

from algorithm.arrays import Floats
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


def _is_phylogenetic(replay: Replay) -> bool:
    """UPGMA or WPGMA, whose branches add up to the distance between two leaves."""
    return "branches" in topics_for(replay.data, replay.method.name)


def newick_note(replay: Replay) -> str:
    """Says so if the usual heights are not those of the dendrogram."""
    if replay.scale.name == "half" or not _is_phylogenetic(replay):
        return ""
    return _("As usual for UPGMA and WPGMA, each node stands at half its merge’s distance.")


def as_newick(replay: Replay, heights: Floats | None = None) -> bytes:
    """A branch is the difference of two merges' `heights`, which for an inversion is negative."""
    if heights is None:
        heights = half_heights(replay) if _is_phylogenetic(replay) else replay.heights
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
