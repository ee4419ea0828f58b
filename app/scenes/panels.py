"""The panels of one method's column, each a titled scene that is made when it is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from app.errors import InputError
from app.explain.comparing import column_summary, column_working
from app.explain.definition import Derivation
from app.explain.explanation import Explanation, working
from app.explain.notation import as_text
from app.explain.sentence import Sentence, plain, say
from app.explain.working import Line, Working
from app.language import N_, _
from app.lesson.beat_state import BeatState
from app.lesson.replay import Replay
from app.lesson.terms import method_title, metric_summary
from app.scenes import points as point_scenes
from app.scenes import tables
from app.scenes import trees as tree_scenes
from app.scenes.model import Dendrogram, Grid, HeightPlot, Scatter

Scene = TypeVar("Scene", covariant=True)

_MOST_KEYS = 8


@dataclass(frozen=True)
class Titled(Generic[Scene]):
    """The note and the legend let it stand alone, as a figure."""

    title: str
    note: str
    scene: Scene
    legend: tuple[tuple[str, str], ...] = ()
    """A role for each line style or colour, and what it stands for."""


Panel = Titled[Any]


def working_panel(shown: Working) -> Titled[Working]:
    return Titled(shown.title, "", shown)


def points_panel(scene: Scatter) -> Titled[Scatter]:
    """A figure cannot be dragged, so its note does not say so."""
    return Titled(_("Points"), _("Projection") if len(scene.axes) == 3 else scene.note, scene)


class Panels:
    FIGURES: ClassVar[dict[str, str]]
    """The panels that can be saved or copied: each one's attribute, and its name in menus."""

    @property
    def is_complete(self) -> bool:
        """Nothing in it is still being computed."""
        return True

    def figures(self) -> dict[str, str]:
        return self.FIGURES

    def __getitem__(self, name: str) -> Panel:
        panel: Panel = getattr(self, name)
        return panel


@dataclass(frozen=True, eq=False)
class ReplayPanels(Panels):
    FIGURES: ClassVar[dict[str, str]] = {
        "dendrogram": N_("Dendrogram"),
        "matrix": N_("Matrix or table"),
        "formula": N_("Formula"),
        "points": N_("Points"),
        "heights": N_("Merge heights"),
    }

    state: BeatState
    explanation: Explanation = "formula"
    derivation: Derivation | InputError | None = None
    """The cell's definition, once it has been worked out."""
    as_linkage: bool = False
    editing: bool = False
    """The points are as typed, and the whole tree follows them."""

    @property
    def is_complete(self) -> bool:
        return self._derived is not None or not self._wants_definition

    @property
    def _wants_definition(self) -> bool:
        return self.explanation == "definition" and self.state.has_definition

    @property
    def _derived(self) -> Derivation | None:
        return self.derivation if isinstance(self.derivation, Derivation) else None

    @cached_property
    def _colour_legend(self) -> tuple[tuple[str, str], ...]:
        kind = "group" if self.state.group_colours else "colour"
        keys = tuple((f"{kind} {number}", name) for number, name in point_scenes.legend(self.state))
        return keys if len(keys) <= _MOST_KEYS else (*keys[:_MOST_KEYS], ("", "…"))

    def _tree(self) -> Dendrogram:
        tree = tree_scenes.dendrogram(self.state)
        whole = self.editing and not self.state.beat.in_merge
        return replace(tree, joined=self.state.replay.items - 1) if whole else tree

    @cached_property
    def dendrogram(self) -> Titled[Dendrogram]:
        replay, tree = self.state.replay, self._tree()
        measure = "" if replay.data.kind == "distances" else metric_summary(replay.metric) + "  ·  "
        title = tree_scenes.dendrogram_title(replay)
        return Titled(title, measure + tree.note, tree, self._colour_legend)

    @cached_property
    def matrix(self) -> Titled[Grid]:
        grid = tables.grid(self.state, self.as_linkage)
        return Titled(grid.title, grid.note, grid)

    def _working(self) -> Working:
        if self._derived:
            return self._derived.working
        if self._wants_definition:
            text = str(self.derivation or _("Going through the members…"))
            return Working(_("Definition"), (), say("{text}", text=text))
        return working(self.state, self.explanation)

    @cached_property
    def formula(self) -> Titled[Working]:
        return working_panel(self._working())

    def _scatter(self) -> Scatter:
        raw = self.editing and self.state.replay.data.kind == "points"
        return point_scenes.scatter(self.state, self._derived, raw)

    @cached_property
    def points(self) -> Titled[Scatter]:
        state, replay, scatter = self.state, self.state.replay, self._scatter()
        cells = {} if self._derived else point_scenes.formula_cells(state)
        links = tuple((role, as_text(Line((replay.symbol(*at),)))) for role, at in cells.items())
        legend = links or (() if scatter.legend else self._colour_legend)
        return replace(points_panel(scatter), legend=legend)

    @cached_property
    def heights(self) -> Titled[HeightPlot]:
        plot = tree_scenes.height_plot(self.state)
        return Titled(_("Merge heights"), self.dendrogram.scene.note, plot)


class ComparedPanels(ReplayPanels):
    """One of several methods, on an axis that they share."""

    def __init__(
        self, state: BeatState, replays: Sequence[Replay], correlation: float | None
    ) -> None:
        super().__init__(state)
        self._replays, self._correlation = replays, correlation

    def _tree(self) -> Dendrogram:
        tree = super()._tree()
        return replace(tree, top=tree_scenes.shared_top(self._replays, self.state.beat) or tree.top)

    def _scatter(self) -> Scatter:
        """A column has room for lines but not for their numbers, which stand just below."""
        scatter = super()._scatter()
        return replace(scatter, links=[link._replace(text="") for link in scatter.links], key=())

    @cached_property
    def _merge(self) -> tuple[Sentence, Working]:
        return column_working(self.state, self._replays)

    @property
    def heading(self) -> Sentence:
        """Which pair this method merges."""
        return self._merge[0]

    def _working(self) -> Working:
        title = method_title(self.state.replay.method.name), plain(self.heading)
        return replace(self._merge[1], title=": ".join(filter(None, title)))

    @property
    def summary(self) -> Sentence:
        return column_summary(self.state, self._correlation)
