"""What the window shows, in the form that saving and copying take it."""

from collections.abc import Callable
from dataclasses import replace

from app.files.spreadsheet import membership_rows
from app.language import N_
from app.scenes.panels import Panel, panels
from app.session import Session

PANELS = {
    "dendrogram": N_("Dendrogram"),
    "matrix": N_("Matrix or table"),
    "formula": N_("Formula"),
    "points": N_("Points"),
    "heights": N_("Merge heights"),
}


def panels_named(session: Session, name: str) -> Callable[[], list[Panel]]:
    """One panel for each method on show, as it is now, to be made when it is needed."""
    state, moments = session.state, [replace(session.moment(), pointed=None)]
    if state.mode == "compare":
        moments = list(map(session.compared_moment, state.methods))
    return lambda: [panels(moment, state.explanation)[name] for moment in moments]


def memberships(session: Session) -> list[list[str]]:
    """No rows unless one method's tree is cut."""
    replay, cut = session.replay, session.state.lesson.cut
    return (
        membership_rows(replay, replay.kept_merges(cut))
        if cut and session.state.mode == "replay"
        else []
    )
