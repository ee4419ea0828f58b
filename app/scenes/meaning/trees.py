"""The pages on whether to believe the tree: by another method, by its distances, by its units."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from algorithm.cut import membership
from algorithm.history import Progress
from algorithm.tanglegram import Untangled, shared_subtrees
from algorithm.validity import pair_counts
from app.explain.meaning import trees as words
from app.explain.meaning.clusters import rand_working
from app.explain.meaning.measurements import share_working, shares_sentence, spread_working
from app.explain.sentence import Sentence
from app.explain.working import Working
from app.language import _
from app.lesson.beat_state import BeatState, Cell
from app.lesson.lesson import Cut
from app.lesson.replay import Replay
from app.lesson.terms import method_name, method_title, short_scale_name
from app.scenes.meaning import tables
from app.scenes.meaning.charts import Phylogram, Tanglegram
from app.scenes.meaning.page import Page, table_panel
from app.scenes.model import Grid, Scatter
from app.scenes.panels import Panel
from app.scenes.tables import merge_grid, opened_in
from app.scenes.trees import dendrogram, dendrogram_title

_MOST_QUICKLY_UNTANGLED, _MOST_QUICK_ITEMS = 20, 150


class TanglegramPage(Page):
    """Opens to (item, 0)."""

    tall = True

    @property
    def _rival(self) -> Replay:
        assert self.state.rival
        return self.state.rival

    @property
    def _untangled(self) -> Untangled:
        return self.state.findings.untangled(self._rival.tree)

    @cached_property
    def _shared(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        own, other = self.replay.tree, self._rival.tree
        return self.state.findings.once(
            "shared", other, lambda: (shared_subtrees(own, other), shared_subtrees(other, own))
        )

    def slow_part(self) -> Hashable:
        return True if self.replay.items > _MOST_QUICKLY_UNTANGLED else None

    def prepare(self, progress: Progress) -> None:
        self.state.findings.untangled(self._rival.tree, progress)

    def sentence(self) -> Sentence:
        items, crossings = self.replay.items, self._untangled.crossings
        return words.tanglegram_sentence(int(self._shared[0][items:].sum()), items - 1, crossings)

    def main(self) -> Panel:
        # Heights mean different things under different methods, so the count is what is shared.
        lesson = replace(self.finished.lesson, cut=Cut(self.partition.count), sideways=True)
        sides = (self.replay, self._untangled.left), (self._rival, self._untangled.right)
        left, right = (
            replace(dendrogram(BeatState(replay, lesson)), layout=layout)
            for replay, layout in sides
        )
        cell = self.state.opened_within(self.replay.items, 1)
        scene = Tanglegram(
            (left, right),
            (method_title(self.replay.method.name), method_title(self._rival.method.name)),
            self._shared,
            self.colours[self.partition.labels],
            cell and cell[0],
        )
        return Panel(
            _("Tanglegram"), _("Bold: in both trees. Colours: the left tree’s clusters"), scene
        )

    def working(self) -> Working:
        other = membership(self._rival.tree, self.partition.kept)
        first, second = (
            _("a cluster by {method}").format(method=method_name(replay.method.name))
            for replay in (self.replay, self._rival)
        )
        working = rand_working(self.state, pair_counts(self.partition.labels, other), first, second)
        title = _("Adjusted Rand index of the two cuts at k = {count}")
        return replace(working, title=title.format(count=f"{self.partition.count:,}"))

    def points(self) -> Scatter:
        cell = self.state.opened_within(self.replay.items, 1)
        return self.with_items(cell[:1]) if cell else super().points()

    def openable(self) -> tuple[Sequence[int], Sequence[int]]:
        return self._untangled.left.order.tolist(), [0]

    def tables(self) -> Sequence[Grid]:
        replays = self.replay, self._rival
        return [replace(merge_grid(each), title=method_title(each.method.name)) for each in replays]


class BranchesPage(Page):
    """Opens to a cell of the table of lengths, whose rows are clusters."""

    @cached_property
    def _cluster(self) -> int:
        """By default the first branch that does not begin at height 0."""
        tree, cell = self.replay.tree, self.state.opened_within(2 * self.replay.items - 2, 3)
        branches = tree.pairs.ravel()
        return cell[0] if cell else int(branches[(branches >= tree.items).argmax()])

    def sentence(self) -> Sentence:
        return words.branches_sentence()

    def main(self) -> Panel:
        replay = self.replay
        heights = words.half_heights(replay)
        tree = replace(
            dendrogram(self.finished.having(sideways=True, cut=None)),
            heights=heights,
            top=float(heights.max()),
            height_text=words.length_numbers(self.state).text,
        )
        note = _("Height: {scale}").format(scale=short_scale_name("half"))
        return Panel(dendrogram_title(replay), note, Phylogram(tree, self._cluster))

    def second(self) -> Panel:
        return table_panel(opened_in(self.tables()[0], (self._cluster, 2)))

    def working(self) -> Working:
        return words.branch_working(self.state, self._cluster)

    def points(self) -> Scatter:
        return self.with_items(self.replay.tree.members(self._cluster))

    def tables(self) -> Sequence[Grid]:
        return [tables.branches_grid(self.state)]


class CopheneticPage(Page):
    """Opens to two items."""

    @cached_property
    def _cell(self) -> Cell | None:
        cell = self.state.opened_within(self.replay.items, self.replay.items)
        return cell if cell and cell[0] != cell[1] else None

    def slow_part(self) -> Hashable:
        return True if self.replay.items > _MOST_QUICK_ITEMS else None

    def prepare(self, progress: Progress) -> None:
        self.state.findings.cophenetic(progress)

    def sentence(self) -> Sentence:
        return words.cophenetic_sentence(self.state)

    def main(self) -> Panel:
        return table_panel(opened_in(tables.pair_grid(self.state, False), self._cell, "d_ab"))

    def second(self) -> Panel:
        correlation = self.state.findings.cophenetic().correlation
        note = "" if correlation is None else f"r = {self.state.indices.text(correlation)}"
        return table_panel(opened_in(tables.pair_grid(self.state, True), self._cell), note)

    def working(self) -> Working:
        if self._cell:
            return words.pair_working(self.state, *self._cell)
        return words.correlation_working(self.state)

    def points(self) -> Scatter:
        if not self._cell:
            return super().points()
        distance = self.replay.history.distance(*self._cell)
        return self.with_pair(*self._cell, self.state.distances.text(distance))

    def tables(self) -> Sequence[Grid]:
        return [tables.pair_grid(self.state, cophenetic) for cophenetic in (False, True)]

    def figure(self) -> Sequence[Panel]:
        return [self.main(), self.second()]


class SharesPage(Page):
    """Opens to a cell of the table of shares, whose rows are measurements."""

    @cached_property
    def _cell(self) -> Cell:
        widest = int(self.replay.space.moments[1].argmax())
        return self.state.opened_within(len(self.replay.data.columns), 4) or (widest, 3)

    def slow_part(self) -> Hashable:
        return True if self.is_wide else None

    def prepare(self, progress: Progress) -> None:
        shares_sentence(self.replay.space)

    def sentence(self) -> Sentence:
        return shares_sentence(self.replay.space)

    def main(self) -> Panel:
        note = _("Before standardizing") if self.replay.metric.standardize else ""
        return table_panel(opened_in(self.tables()[0], self._cell), note)

    def working(self) -> Working:
        measurement, column = self._cell
        return (share_working if column == 3 else spread_working)(self.replay.space, measurement)

    def points(self) -> Scatter:
        return self.deviations(self._cell[0], np.arange(self.replay.items))

    def tables(self) -> Sequence[Grid]:
        return [tables.shares_grid(self.replay.space)]
