"""Everything that defines a lesson, and so everything that a lesson file holds."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from algorithm.dataset import Dataset
from algorithm.leaf_order import MOST_FOR_OPTIMAL
from algorithm.measurements import Metric
from algorithm.methods import HEADLINE, METHODS
from algorithm.scales import SCALES, Scale
from app.errors import InputError
from app.language import _
from app.lesson.beats import Z_SCORES, Beat
from app.lesson.names import text_width
from app.lesson.terms import listing, method_name, method_title, metric_name, scale_name
from app.lesson.topics import topics_for


class TieChoice(NamedTuple):
    """Merge and pair are counted from 0."""

    method: str
    merge: int
    pair: int


class Cut(NamedTuple):
    """By a number of clusters or, if that is 0, at a height."""

    clusters: int = 0
    height: float = 0.0


@dataclass(frozen=True)
class Lesson:
    data: Dataset
    title: str = ""
    example: str = ""
    """The built-in example that the data is, whose words follow the language."""
    method: str = "ward"
    metric: Metric = Metric()  # noqa: RUF009 - frozen
    scale: str = "distance"
    decimals: int | None = None
    ties: tuple[TieChoice, ...] = ()
    beat: Beat = Beat()  # noqa: RUF009 - a tuple
    cut: Cut | None = None
    order: str = "default"
    sideways: bool = False
    compared: tuple[str, ...] = HEADLINE
    """As chosen, whatever the metric. Those on show are `comparable`."""
    axes: tuple[int, ...] | None = None
    """The two measurements to plot, () for principal components, or None for the natural view."""
    group: int | None = None
    """The group column that colours the items, if any."""
    turn: tuple[float, float] = (-18.0, 48.0)
    """How three measurements are turned: about the vertical, and towards the viewer, in degrees."""
    topic: str = "members"
    """Where the interpretation of the tree was left."""
    rival: str = "average"
    """The method that a tanglegram holds against the chosen one."""

    @staticmethod
    def of(data: Dataset, title: str = "", method: str = "ward") -> "Lesson":
        """A few long names read best beside a tree that lies on its side."""
        sideways = len(data) <= 14 and max(map(text_width, data.labels)) * len(data) > 60
        return Lesson(data, title, method=method, sideways=sideways)

    @property
    def shows_z_scores(self) -> bool:
        return self.beat == Z_SCORES and self.metric.standardize and self.data.kind == "points"

    def fitted(self) -> "Lesson":
        """Without any place or view that was chosen for other data, and that this data lacks."""
        data, axes, group = self.data, self.axes, self.group
        too_many = self.order == "optimal" and len(data) > MOST_FOR_OPTIMAL
        has_axes = len(data.columns) > max(axes or (1,))
        return replace(
            self,
            beat=Z_SCORES if self.shows_z_scores else self.beat.fitted(len(data)),
            order="default" if too_many else self.order,
            cut=self.cut and self.cut._replace(clusters=min(self.cut.clusters, len(data))),
            axes=axes if has_axes else None,
            group=group if group in range(len(data.groups)) else None,
        )

    def choices(self, method: str) -> dict[int, int]:
        return {tie.merge: tie.pair for tie in self.ties if tie.method == method}

    def scale_for(self, method: str) -> Scale:
        """The chosen scale, or plain distance for a method that has no such scale."""
        scale = SCALES[self.scale]
        return scale if scale.suits(METHODS[method]) else SCALES["distance"]

    def with_tie(self, merge: int, pair: int) -> "Lesson":
        """Later choices belonged to the branch that is left, so they are dropped."""
        kept = [tie for tie in self.ties if tie.method != self.method or tie.merge < merge]
        chosen = [TieChoice(self.method, merge, pair)] if pair else []
        return replace(self, ties=(*kept, *chosen))

    def usable_methods(self) -> list[str]:
        euclidean = self.data.kind == "distances" or self.metric.name == "euclidean"
        return [name for name, method in METHODS.items() if euclidean or not method.on_squares]

    def comparable(self) -> tuple[str, ...]:
        """The compared methods, with any that the metric rules out replaced by one that works."""
        usable = self.usable_methods()
        spare = iter([method for method in usable if method not in self.compared])
        return tuple(method if method in usable else next(spare) for method in self.compared)

    def shown_topic(self) -> str:
        """The chosen topic, or the first if that does not apply to this data and method."""
        topics = topics_for(self.data, self.method)
        return self.topic if self.topic in topics else topics[0]

    def rival_method(self) -> str:
        """The chosen one or, if that is ruled out or is the lesson's own, another."""
        usable = set(self.usable_methods()) - {self.method}
        return next(each for each in (self.rival, "average", "complete") if each in usable)

    def check_method(self, method: str) -> None:
        if method not in self.usable_methods():
            raise InputError(
                _(
                    "{method} is built on centroids, so it needs Euclidean distances, "
                    "not {metric}. These methods work with {metric}: {methods}."
                ).format(
                    method=method_title(method),
                    metric=metric_name(self.metric.name),
                    methods=listing(map(method_name, self.usable_methods())),
                )
            )

    def check_scale(self, method: str) -> None:
        if self.scale_for(method).name != self.scale:
            suited = [name for name in METHODS if SCALES[self.scale].suits(METHODS[name])]
            raise InputError(
                _("The scale “{scale}” is only for {methods}, not for {method}.").format(
                    scale=scale_name(self.scale),
                    methods=listing(map(method_title, suited)),
                    method=method_title(method),
                )
            )
