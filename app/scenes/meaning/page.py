"""What every topic's page has, and what it shows unless the topic says otherwise."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from algorithm.arrays import Floats, Ints
from algorithm.history import Progress
from app.explain.sentence import Sentence, Span
from app.explain.working import Working
from app.lesson.beat_state import BeatState, Cell
from app.lesson.topic_state import TopicState
from app.scenes.model import Grid, Link, Scatter
from app.scenes.panels import Panel
from app.scenes.points import scatter
from app.scenes.trees import dendrogram, dendrogram_title

_MOST_LINES, _MOST_QUICK_VALUES = 60, 300_000


def spokes(places: Floats, ends: Floats, role: str) -> list[Link]:
    """A line from each place to its end, or to the one end of all; of very many, an even sample."""
    step, ends = len(places) // _MOST_LINES + 1, np.broadcast_to(ends, places.shape)
    return [Link(*line, role) for line in zip(places[::step], ends[::step], strict=True)]


def table_panel(grid: Grid, note: str = "") -> Panel:
    return Panel(grid.title, note, grid)


def undefined_panel(title: str, reason: str) -> Panel:
    return Panel(title, "", Working(title, (), (Span(reason),)))


class Page:
    """Each part is made when it is asked for, so that a figure costs only its own numbers."""

    tall = False
    """The main panel has a row for each item, and so takes the whole height."""

    def __init__(self, state: TopicState) -> None:
        self.state, self.replay, self.partition = state, state.replay, state.partition

    def slow_part(self) -> Hashable:
        """What `prepare` depends on besides the trees; None if it takes less than a frame."""
        return None

    @property
    def is_wide(self) -> bool:
        data = self.replay.data
        return data.kind == "points" and data.values.size > _MOST_QUICK_VALUES

    def prepare(self, progress: Progress) -> None:
        """Work out the slow numbers, which are kept, so that the rest is quick."""

    def sentence(self) -> Sentence:
        raise NotImplementedError

    def main(self) -> Panel:
        raise NotImplementedError

    def second(self) -> Panel | None:
        if self.tall:
            return None
        tree = dendrogram(self.finished)
        return Panel(dendrogram_title(self.replay), tree.note, tree)

    def working(self) -> Working | None:
        """The arithmetic of the opened number."""
        return None

    def points(self) -> Scatter:
        """With the lines that the working is about."""
        return scatter(self.finished)

    def tables(self) -> Sequence[Grid]:
        """The page's numbers, for copying."""
        raise NotImplementedError

    def openable(self) -> tuple[Sequence[int], Sequence[int]]:
        """The rows and the columns of the numbers that open, in the order in which they stand."""
        grid = self.tables()[0]
        return grid.rows.tolist(), grid.columns.tolist()

    def neighbour(self, down: int, right: int) -> Cell:
        """The number next to the opened one, or the first if none is."""
        (rows, columns), cell = self.openable(), self.state.opened
        if cell is None or cell[0] not in rows:
            return rows[0], columns[0]
        place = columns.index(cell[1]) + right if cell[1] in columns else 0
        return rows[(rows.index(cell[0]) + down) % len(rows)], columns[place % len(columns)]

    def figure(self) -> Sequence[Panel]:
        """To stand alone, where no working explains a marked number."""
        panel = self.main()
        if isinstance(panel.scene, Grid):
            return [replace(panel, scene=replace(panel.scene, marks={}))]
        if isinstance(panel.scene, Working):
            return [panel]
        return [replace(panel, scene=replace(panel.scene, opened=None))]

    @cached_property
    def finished(self) -> BeatState:
        """Coloured by cluster, even if the replay is coloured by a group column."""
        return self.state.finished.having(group=None)

    @cached_property
    def colours(self) -> Ints:
        """Each cluster's, as in the dendrogram."""
        return self.replay.colours[self.partition.nodes]

    def with_pair(self, first: int, second: int, text: str) -> Scatter:
        scene = scatter(self.finished)
        ends = scene.coordinates[[first, second]]
        link = Link(ends[0], ends[1], "d_ab", text)
        return replace(scene, links=[link], pointed=np.array([first, second]))

    def with_items(self, items: Iterable[int] | Ints) -> Scatter:
        return replace(scatter(self.finished), pointed=np.fromiter(items, np.intp))

    def along(self, column: int) -> tuple[Scatter, int]:
        """The points with this measurement on an axis, and which axis that is."""
        columns = len(self.replay.data.columns)
        if columns <= 2:
            return scatter(self.finished), column
        return scatter(self.finished.having(axes=(column, (column + 1) % columns))), 0

    def deviations(self, column: int, items: Ints) -> Scatter:
        """A line along one measurement from each of these items to their mean."""
        scene, axis = self.along(column)
        places = scene.coordinates[items]
        centre, feet = places.mean(axis=0), places.copy()
        feet[:, axis] = centre[axis]
        line = Link(feet.min(axis=0), feet.max(axis=0), "new")
        links = [*spokes(places, feet, "pair"), line]
        return replace(scene, links=links, centres=[(centre, "new")], outlines={}, numbers={})
