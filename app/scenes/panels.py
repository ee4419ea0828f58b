"""The window's panels as titled scenes, for figures and slides."""

from dataclasses import dataclass

from app.explain.definition import derive
from app.explain.explanation import Explanation, working
from app.explain.notation import as_text
from app.explain.working import Line, Working
from app.language import _
from app.lesson.beat_state import BeatState
from app.lesson.terms import metric_summary
from app.scenes import points as point_scenes
from app.scenes import tables
from app.scenes import trees as tree_scenes
from app.scenes.model import Dendrogram, Grid, HeightPlot, Scatter

_MOST_KEYS = 8


@dataclass(frozen=True)
class Panel:
    title: str
    note: str
    scene: Grid | Working | Dendrogram | Scatter | HeightPlot
    legend: tuple[tuple[str, str], ...] = ()
    """A role for each line style or colour, and what it stands for."""


def _link_legend(state: BeatState) -> tuple[tuple[str, str], ...]:
    cells = point_scenes.formula_cells(state).items()
    return tuple((role, as_text(Line((state.replay.symbol(*cell),)))) for role, cell in cells)


def panels(state: BeatState, explanation: Explanation = "formula") -> dict[str, Panel]:
    replay, derivation = state.replay, None
    if explanation == "definition" and state.has_definition:
        derivation = derive(replay, *state.subject)
    grid, tree, scatter = (
        tables.grid(state),
        tree_scenes.dendrogram(state),
        point_scenes.scatter(state, derivation),
    )
    shown = derivation.working if derivation else working(state, explanation)
    keys = tuple((f"colour {number}", name) for number, name in point_scenes.legend(state))
    keys = keys if len(keys) <= _MOST_KEYS else (*keys[:_MOST_KEYS], ("", "…"))
    links = () if derivation else _link_legend(state)
    measure = "" if replay.data.kind == "distances" else metric_summary(replay.metric) + "  ·  "
    return {
        "dendrogram": Panel(tree_scenes.dendrogram_title(replay), measure + tree.note, tree, keys),
        "matrix": Panel(grid.title, grid.note, grid),
        "formula": Panel(shown.title, "", shown),
        "points": Panel(
            _("Points"),
            _("Projection") if len(scatter.axes) == 3 else scatter.note,
            scatter,
            links or (() if scatter.legend else keys),
        ),
        "heights": Panel(_("Merge heights"), tree.note, tree_scenes.height_plot(state)),
    }
