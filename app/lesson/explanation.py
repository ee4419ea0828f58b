"""Which working goes with a beat."""

from typing import Literal

from app.lesson.arithmetic import distance_working
from app.lesson.moment import Moment
from app.lesson.working import (
    Line,
    Working,
    general_rule,
    height_working,
    scale_working,
    update_of,
    update_title,
)

Explanation = Literal["formula", "definition", "scales"]


def working(moment: Moment, explanation: Explanation = "formula") -> Working:
    """A definition can take long, so it is derived apart; this is the working without one."""
    replay, cell, sources = moment.replay, moment.cell, moment.sources
    if cell is None:
        return general_rule(replay)
    if moment.held:
        symbols, caption = update_of(replay, sources["k"], sources["new"]).symbols()
        return Working(update_title(replay.method.name), (Line(symbols.parts),), caption)
    joining = moment.beat.stage == "join" and not moment.opened_cell
    if explanation == "scales":
        return scale_working(replay, *moment.subject, moment.cell_role)
    if joining:
        return height_working(replay, moment.beat.merge)
    if not sources:
        return distance_working(replay, *cell)
    update = update_of(replay, sources["k"], sources["new"])
    if moment.cell_role == "d_ab":
        return update.recalled(sources["new"] - replay.items)
    return update.working(update_title(replay.method.name))
