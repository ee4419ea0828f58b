"""Which working goes with a beat."""

from typing import Literal

from app.explain.arithmetic import distance_working
from app.explain.working import (
    Line,
    Working,
    general_rule,
    height_working,
    scale_working,
    update_of,
    update_title,
)
from app.lesson.beat_state import BeatState

Explanation = Literal["formula", "definition", "scales"]


def working(state: BeatState, explanation: Explanation = "formula") -> Working:
    """A definition can take long, so it is derived apart; this is the working without one."""
    replay, cell, sources = state.replay, state.cell, state.sources
    if state.z_score_cell:
        from app.explain.meaning.measurements import z_score_working

        return z_score_working(replay.space, *state.z_score_cell)
    if cell is None:
        return general_rule(replay)
    if state.held:
        symbols, caption = update_of(replay, sources["k"], sources["new"]).symbols()
        return Working(update_title(replay.method.name), (Line(symbols.parts),), caption)
    joining = state.beat.stage == "join" and not state.opened_cell
    if explanation == "scales":
        return scale_working(replay, *state.subject, state.cell_role)
    if joining:
        return height_working(replay, state.beat.merge)
    if not sources:
        return distance_working(replay, *cell)
    update = update_of(replay, sources["k"], sources["new"])
    if state.cell_role == "d_ab":
        return update.recalled(sources["new"] - replay.items)
    return update.working(update_title(replay.method.name))
