"""The window's panels as titled scenes, for figures and slides."""

from dataclasses import dataclass

from app.handouts.letters import MOST_IN_FULL
from app.language import _
from app.lesson import grids, plots
from app.lesson.beats import Beat, Beats
from app.lesson.definition import derive
from app.lesson.explanation import Explanation, working
from app.lesson.moment import Moment
from app.lesson.notation import as_text
from app.lesson.scenes import Dendrogram, Grid, HeightPlot, Scatter
from app.lesson.terms import metric_summary
from app.lesson.working import Line, Working

_END_MERGES = 3
_MOST_KEYS = 8


@dataclass(frozen=True)
class Panel:
    title: str
    note: str
    scene: Grid | Working | Dendrogram | Scatter | HeightPlot
    legend: tuple[tuple[str, str], ...] = ()
    """A role for each line style or colour, and what it stands for."""


def _link_legend(moment: Moment) -> tuple[tuple[str, str], ...]:
    cells = plots.formula_cells(moment).items()
    return tuple((role, as_text(Line((moment.replay.symbol(*cell),)))) for role, cell in cells)


def panels(moment: Moment, explanation: Explanation = "formula") -> dict[str, Panel]:
    replay, derivation = moment.replay, None
    if explanation == "definition" and moment.has_definition:
        derivation = derive(replay, *moment.subject)
    grid, tree, scatter = (
        grids.grid(moment),
        plots.dendrogram(moment),
        plots.scatter(moment, derivation),
    )
    shown = derivation.working if derivation else working(moment, explanation)
    keys = tuple((f"colour {number}", name) for number, name in plots.legend(moment))
    keys = keys if len(keys) <= _MOST_KEYS else (*keys[:_MOST_KEYS], ("", "…"))
    links = () if derivation else _link_legend(moment)
    measure = "" if replay.data.kind == "distances" else metric_summary(replay.metric) + "  ·  "
    return {
        "dendrogram": Panel(plots.dendrogram_title(replay), measure + tree.note, tree, keys),
        "matrix": Panel(grid.title, grid.note, grid),
        "formula": Panel(shown.title, "", shown),
        "points": Panel(
            _("Points"),
            _("Projection") if len(scatter.axes) == 3 else scatter.note,
            scatter,
            links or (() if scatter.legend else keys),
        ),
        "heights": Panel(_("Merge heights"), tree.note, plots.height_plot(moment)),
    }


def slide_beats(beats: Beats) -> list[Beat | None]:
    """None stands where merges are left out."""
    if beats.merges < MOST_IN_FULL:
        return [beats[index] for index in range(len(beats))]
    head, tail = (
        beats.index(Beat("find", _END_MERGES)),
        beats.index(Beat("find", beats.merges - _END_MERGES)),
    )
    return [*(beats[i] for i in range(head)), None, *(beats[i] for i in range(tail, len(beats)))]


def left_out_note(beats: Beats) -> str:
    text = _("Merges {first} to {last} go the same way, and are left out of these slides.")
    return text.format(first=_END_MERGES + 1, last=f"{beats.merges - _END_MERGES:,}")
