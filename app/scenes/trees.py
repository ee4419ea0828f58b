"""The scenes of the dendrogram and of its merge heights."""

import math
from collections.abc import Sequence
from copy import copy

import numpy as np

from algorithm.arrays import Ints
from algorithm.cut import largest_gap
from algorithm.tree import Layout, Tree
from app.language import _
from app.lesson.beat_state import BeatState
from app.lesson.beats import Beat
from app.lesson.replay import Replay
from app.lesson.terms import method_title, short_scale_name
from app.scenes.model import Dendrogram, HeightPlot

_MOST_NUMBERED = 12
_MOST_FOR_FIXED_AXIS = 12


def _cut_height(state: BeatState) -> float | None:
    cut = state.lesson.cut
    return state.replay.cut_height(cut) if cut and state.kept is not None else None


def cluster_numbers(state: BeatState) -> dict[int, int]:
    """The numbers of the cut's largest clusters, unless colours and names tell them apart."""
    tree = state.replay.tree
    if state.kept is None or (tree.items <= 30 and not state.group_colours):
        return {}
    clusters = tree.clusters(state.kept)
    largest = (-tree.sizes[clusters]).argsort(kind="stable")[:_MOST_NUMBERED].tolist()
    return {int(clusters[index]): index + 1 for index in largest}


def _cluster_colours(state: BeatState) -> Ints | None:
    """While known groups have the colours, clusters have only their numbers."""
    if state.kept is None or state.group_colours:
        return None
    tree = state.replay.tree
    colours, kept = np.full(len(tree.sizes), -1), slice(tree.items + state.kept)
    colours[kept] = state.colours[state.assignment[tree.first[kept]]]
    return colours


def _layout_so_far(tree: Tree, joined: int) -> Layout:
    """The clusters so far in the data's order, which says nothing of the merges to come."""
    layout, clusters = copy(tree.layout), tree.clusters(joined)
    shifts = np.zeros(len(tree.sizes), np.intp)
    shifts[clusters] = tree.sizes[clusters].cumsum() - tree.sizes[clusters] - layout.start[clusters]
    shifts = shifts[tree.assignment(joined)[tree.first]]
    layout.start, layout.x = layout.start + shifts, layout.x + shifts
    layout.order = layout.start[: tree.items].argsort()
    return layout


def axis_top(replay: Replay, beat: Beat) -> float:
    """Among many items the axis doubles as the tree grows, or the early merges would lie flat."""
    top = float(replay.heights.max())
    if replay.items <= _MOST_FOR_FIXED_AXIS or not beat.in_merge:
        return top
    so_far = max(float(replay.heights[: beat.merge + 1].max()), top / 16)
    return top / 2.0 ** math.floor(math.log2(top / so_far)) if top else 0


def shared_top(replays: Sequence[Replay], beat: Beat) -> float | None:
    """One height axis for all, so that equal heights look equal, unless it would flatten a tree."""
    tops = [float(replay.heights.max()) for replay in replays]
    return max(axis_top(replay, beat) for replay in replays) if max(tops) <= 3 * min(tops) else None


def dendrogram(state: BeatState) -> Dendrogram:
    replay, beat = state.replay, state.beat
    secret = state.asking and beat.stage != "tree"
    return Dendrogram(
        replay.tree,
        _layout_so_far(replay.tree, beat.joined) if secret else replay.layout,
        replay.heights,
        beat.joined,
        axis_top(replay, beat),
        replay.names.labels,
        replay.numbers.text,
        _("Height: {scale}").format(scale=short_scale_name(replay.scale.name)),
        state.roles,
        beat.merge if beat.stage in ("join", "update", "shrink") else None,
        _cluster_colours(state),
        _cut_height(state),
        state.lesson.sideways,
        state.pointed,
        short_labels=replay.names.short_labels,
        cluster_name=replay.names,
        groups=state.group_colours[0] if state.group_colours else None,
        numbers=cluster_numbers(state),
    )


def dendrogram_title(replay: Replay) -> str:
    return _("Dendrogram: {method}").format(method=method_title(replay.method.name))


def height_plot(state: BeatState) -> HeightPlot:
    replay = state.replay
    return HeightPlot(
        replay.heights,
        replay.numbers.text,
        replay.items - largest_gap(replay.heights),
        None if state.kept is None else replay.items - state.kept,
        _cut_height(state),
    )
