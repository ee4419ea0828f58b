"""The scenes of the dendrogram and of its merge heights."""

import numpy as np

from algorithm.arrays import Ints
from algorithm.cut import largest_gap
from app.language import _
from app.lesson.beat_state import BeatState
from app.lesson.replay import Replay
from app.lesson.terms import method_title, short_scale_name
from app.scenes.model import Dendrogram, HeightPlot


def _cut_height(state: BeatState) -> float | None:
    cut = state.lesson.cut
    return state.replay.cut_height(cut) if cut and state.kept is not None else None


def item_colours(state: BeatState) -> Ints | None:
    """A chosen group column comes first, so that it can be held against the cut's outlines."""
    if state.group_colours:
        return state.group_colours[0]
    return None if state.kept is None else state.replay.colours[state.assignment]


def dendrogram(state: BeatState) -> Dendrogram:
    replay, beat, colours = state.replay, state.beat, None
    if (leaves := item_colours(state)) is not None:
        colours = np.append(leaves, np.full(replay.items - 1, -1))
    if colours is not None and state.kept is not None:
        kept = slice(replay.items, replay.items + state.kept)
        colours[kept] = replay.colours[state.assignment[replay.tree.first[kept]]]
    return Dendrogram(
        replay.tree,
        replay.layout,
        replay.heights,
        beat.joined,
        float(replay.heights.max()),
        replay.data.labels if state.lesson.sideways else replay.names.short_labels,
        replay.numbers.text,
        _("Height: {scale}").format(scale=short_scale_name(replay.scale.name)),
        state.roles,
        beat.merge if beat.stage in ("join", "update", "shrink") else None,
        colours,
        _cut_height(state),
        state.lesson.sideways,
        state.pointed,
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
