"""The pages on what the clusters are: members, profiles, heat maps and known groups."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from algorithm.arrays import Ints
from algorithm.history import Progress
from app.explain.arithmetic import distance_working
from app.explain.meaning import clusters as words
from app.explain.meaning.measurements import value_working
from app.explain.meaning.sums import typed
from app.explain.sentence import Sentence, say
from app.explain.working import Working
from app.language import _
from app.lesson.beat_state import BeatState, Cell
from app.lesson.numbers import Z_NUMBERS
from app.lesson.shortening import as_names
from app.scenes.meaning import tables
from app.scenes.meaning.charts import Entry, HeatMap, Profiles, Roster, Shades
from app.scenes.meaning.page import Page, table_panel
from app.scenes.model import Grid, Link, Scatter
from app.scenes.panels import Panel
from app.scenes.points import scatter
from app.scenes.tables import data_grid, matrix_title, opened_in, z_score_grid
from app.scenes.trees import dendrogram

_MOST_NAMES, _MOST_PROFILES, _MOST_SHADES = 600, 20, 500


class _MeansPage(Page):
    def slow_part(self) -> Hashable:
        return self.partition.count if self.is_wide else None

    def prepare(self, progress: Progress) -> None:
        words.traits(self.state, 0)


class MembersPage(_MeansPage):
    """Opens to (cluster, 0)."""

    def sentence(self) -> Sentence:
        return words.cut_sentence(self.state)

    def _entry(self, cluster: int) -> Entry:
        members, name = self.partition.members(cluster), _("Cluster {number} ({size})")
        most = max(_MOST_NAMES // self.partition.count, 30)
        return Entry(
            int(self.colours[cluster]),
            name.format(number=cluster + 1, size=f"{len(members):,}"),
            words.traits(self.state, cluster),
            [self.replay.names(item) for item in members[:most].tolist()],
            len(members),
        )

    def main(self) -> Panel:
        cell = self.state.opened_within(self.partition.count, 1)
        note = words.traits_note() if self.replay.data.kind == "points" else ""
        return Panel(
            _("Members"), note, Roster(self.partition.count, self._entry, cell and cell[0])
        )

    def points(self) -> Scatter:
        cell = self.state.opened_within(self.partition.count, 1)
        return self.with_items(self.partition.members(cell[0])) if cell else super().points()

    def openable(self) -> tuple[Sequence[int], Sequence[int]]:
        return range(self.partition.count), [0]

    def tables(self) -> Sequence[Grid]:
        return [tables.members_grid(self.state)]


class ProfilesPage(_MeansPage):
    """Opens to a cell of the table of means."""

    @cached_property
    def _cell(self) -> Cell:
        columns = len(self.replay.data.columns) + 1
        return self.state.opened_within(self.partition.count + 1, columns) or (0, 1)

    def sentence(self) -> Sentence:
        return words.profile_sentence(self.state, self._cell[0])

    def main(self) -> Panel:
        roles = {row: f"colour {number}" for row, number in enumerate(self.colours.tolist())}
        grid = replace(opened_in(tables.means_grid(self.state), self._cell), roles=roles)
        return table_panel(grid, _("In the data’s units"))

    def second(self) -> Panel:
        space, partition = self.replay.space, self.partition
        means, overall, axis = partition.means[:_MOST_PROFILES], space.moments[0], _("Mean")
        note = ""
        if space.metric.standardize:
            means, overall, axis = space.z_scores(means), 0 * overall, _("Mean z-score")
            note = _("Plotted as z-scores, labelled in the data’s units")

        def text(cluster: int, column: int) -> str:
            return words.mean_numbers(self.state, column).text(partition.means[cluster, column])

        names = list(map(words.cluster_name, range(len(means))))
        columns = as_names(space.data.columns)
        scene = Profiles(
            means, overall, columns, axis, self.colours, names, text, self.state.opened
        )
        if partition.count > len(means):
            note = _("The first {count} clusters").format(count=len(means))
        return Panel(_("Profiles"), note, scene)

    def working(self) -> Working:
        cluster, column = self._cell
        return words.mean_working(self.state, cluster, column - 1)

    def points(self) -> Scatter:
        cluster, column = self._cell
        members = words.members_or_all(self.state, cluster)
        return self.deviations(column - 1, members) if column else self.with_items(members)

    def tables(self) -> Sequence[Grid]:
        return [tables.means_grid(self.state)]

    def figure(self) -> Sequence[Panel]:
        return [self.second()]


def _sample(keys: Ints) -> Ints:
    count = min(len(keys), _MOST_SHADES)
    return keys[(2 * np.arange(count) + 1) * len(keys) // (2 * count)]


class HeatMapPage(Page):
    """Opens to (item, measurement)."""

    tall = True

    def _measure(self) -> Shades:
        space = self.replay.space
        rows = _sample(self.replay.layout.order)
        columns = _sample(np.arange(len(space.data.columns)))
        low, high = float(space.points.min()), float(space.points.max())
        if space.metric.standardize:
            low, high = min(low, -high), max(high, -low)
        return Shades(space.points[np.ix_(rows, columns)], rows, columns, low, high)

    @cached_property
    def _shades(self) -> Shades:
        return self.state.findings.once("shades", type(self).__name__, self._measure)

    def slow_part(self) -> Hashable:
        return True if self.is_wide else None

    def prepare(self, progress: Progress) -> None:
        self.main()
        self.working()

    @cached_property
    def _cell(self) -> Cell:
        data = self.replay.data
        first = int(self.replay.layout.order[0])
        return self.state.opened_within(len(data), len(data.columns)) or (first, 0)

    def sentence(self) -> Sentence:
        return say(_("In the order of the leaves, alike rows lie together and form bands."))

    def _panel(self, title: str, scene: HeatMap) -> Panel:
        sampled = len(scene.shades.rows) < self.replay.items
        note = _("An even sample of {count} items").format(count=_MOST_SHADES)
        return Panel(title, note if sampled else scene.tree.note, scene)

    def _map(self) -> HeatMap:
        standardized = self.replay.metric.standardize
        return HeatMap(
            self._shades,
            dendrogram(self.finished.having(sideways=True)),
            as_names(self.replay.data.columns),
            Z_NUMBERS.text if standardized else lambda value: typed(value).text,
            _("z-score") if standardized else _("Value"),
            diverging=standardized,
            opened=self._cell,
        )

    def main(self) -> Panel:
        return self._panel(_("Heat map of the data"), self._map())

    def working(self) -> Working:
        return value_working(self.replay.space, *self._cell)

    def points(self) -> Scatter:
        item, column = self._cell
        scene, axis = self.along(column)
        at = scene.coordinates
        feet = at.copy()
        feet[:, axis] = at.mean(axis=0)[axis]
        links = [
            Link(feet.min(axis=0), feet.max(axis=0), "pair"),
            Link(at[item], feet[item], "new"),
        ]
        return replace(scene, links=links, outlines={}, numbers={}, pointed=np.array([item]))

    def tables(self) -> Sequence[Grid]:
        replay = self.replay
        grid = z_score_grid(replay) if replay.metric.standardize else data_grid(replay.data)
        return [replace(grid, rows=self.replay.layout.order)]


class DistanceMapPage(HeatMapPage):
    """Opens to two items."""

    def _measure(self) -> Shades:
        items = _sample(self.replay.layout.order)
        values = self.replay.scale.cells(self.replay.history.initial.block(items, items))
        return Shades(values, items, items, 0, float(values.max()))

    @cached_property
    def _cell(self) -> Cell:
        cell = self.state.opened_within(self.replay.items, self.replay.items)
        first, second = self.replay.layout.order[:2].tolist()
        return cell if cell and cell[0] != cell[1] else (first, second)

    def sentence(self) -> Sentence:
        return say(
            _("In the order of the leaves, a tight cluster is a dark block on the diagonal.")
        )

    def main(self) -> Panel:
        replay = self.replay
        scene = replace(
            self._map(),
            column_names=replay.names.labels,
            text=replay.numbers.text,
            unit=replay.letter,
            diverging=False,
            square=True,
        )
        return self._panel(
            _("{name}: {text}").format(name=_("Heat map"), text=matrix_title(replay)), scene
        )

    def working(self) -> Working:
        return distance_working(self.replay, *self._cell)

    def points(self) -> Scatter:
        return self.with_pair(*self._cell, self.replay.number(*self._cell).text)

    def tables(self) -> Sequence[Grid]:
        order = self.replay.layout.order
        return [replace(tables.pair_grid(self.state, False), rows=order, columns=order)]


class GroupsPage(Page):
    """Opens to (cluster, value of the group column)."""

    @cached_property
    def _group(self) -> int:
        return self.state.lesson.group or 0

    @cached_property
    def _cell(self) -> Cell | None:
        values = self.replay.group_numbers(self._group)[1]
        return self.state.opened_within(self.partition.count, len(values))

    @cached_property
    def finished(self) -> BeatState:
        return self.state.finished.having(group=self._group)

    def sentence(self) -> Sentence:
        return words.groups_sentence(self.state, self._group)

    def main(self) -> Panel:
        return table_panel(opened_in(self.tables()[0], self._cell))

    def working(self) -> Working:
        if self._cell:
            return words.count_working(self.state, self._group, *self._cell)
        return words.group_rand_working(self.state, self._group)

    def points(self) -> Scatter:
        if not self._cell:
            return scatter(self.finished)
        return self.with_items(words.items_in_both(self.state, self._group, *self._cell))

    def tables(self) -> Sequence[Grid]:
        return [tables.groups_grid(self.state, self._group)]
