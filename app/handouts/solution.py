"""The worked solution, from the same working that the window shows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from app.examples import EXAMPLES
from app.explain.arithmetic import distance_line, distance_working
from app.explain.comparing import (
    comparison_narration,
    correlation_meaning,
    correlation_text,
    parting,
)
from app.explain.explanation import working
from app.explain.narration import narration, with_ties
from app.explain.sentence import Span, say
from app.explain.working import general_rule, height_working, update_of
from app.handouts.document import (
    TEXT_WIDTH,
    Beside,
    Block,
    Document,
    Figure,
    Formula,
    Heading,
    Table,
    Text,
    Together,
    paragraph,
    plain_table,
    table_of,
)
from app.handouts.task import roles_note, scale_note
from app.language import _, gap, joined
from app.lesson.beat_state import BeatState
from app.lesson.beats import Z_SCORES, Beat
from app.lesson.display_text import isolated
from app.lesson.lesson import Lesson
from app.lesson.letters import MOST_IN_FULL, lettered
from app.lesson.matching import matched, with_equal_decimals
from app.lesson.names import Names, text_width
from app.lesson.replay import Replay
from app.lesson.results import Results, compute
from app.lesson.terms import listing, method_title, metric_summary, shape
from app.scenes import points as point_scenes
from app.scenes import tables
from app.scenes import trees as tree_scenes
from app.scenes.model import MOST_NAMED, Grid

# What an abridged solution keeps.
_MERGES, _NEAREST, _ROWS, _COLUMNS = 3, 4, 20, 8

# The room for a leaf's name, how many fit a page, and the widest name that is never shortened.
_LEAF, _LEAVES_A_PAGE, _WIDEST_NAME = 17, 50, 32


def _abridged_table(grid: Grid) -> Table:
    return table_of(replace(grid, rows=grid.rows[:_ROWS], columns=grid.columns[:_COLUMNS]))


class _Solution:
    def __init__(self, lesson: Lesson, results: Results, methods: Sequence[str]) -> None:
        self.items = len(lesson.data)
        self.abridged = self.items > MOST_IN_FULL
        self.lesson, self.labels = lettered(lesson)
        self.lettered, self.results = self.lesson is not lesson, results
        self.replays = with_equal_decimals(
            Replay(self.lesson, results, method) for method in methods
        )
        for replay in self.replays:
            replay.names = Names(self.lesson.data.labels, replay.tree, _WIDEST_NAME)

    def at(self, replay: Replay, beat: Beat) -> BeatState:
        return BeatState(replay, replace(self.lesson, beat=beat))

    def opening(self, title: str) -> Iterator[Block]:
        data, first = self.lesson.data, self.replays[0]
        yield Heading(title, 0)
        settings = [
            listing(method_title(replay.method.name) for replay in self.replays),
            shape(data),
        ]
        if data.kind == "points":
            settings.append(metric_summary(first.metric))
        yield paragraph("  ·  ".join(settings), "quiet")
        rounding = _(
            "Results come from unrounded values, so the numbers shown may give another last digit."
        )
        yield paragraph(rounding, "quiet")
        if self.lesson.example:
            yield paragraph(_(EXAMPLES[self.lesson.example].watch_for), "quiet")
        if self.abridged:
            text = _(
                "This solution is abridged. Of {merges} merges it works through the first {shown}, "
                "each with the {clusters} nearest clusters, and its tables stop at {rows} rows. "
                "The tree is complete. For every number, run dendrostep steps."
            )
            merges = f"{self.items - 1:,}"
            yield Text(say(text, merges=merges, shown=_MERGES, clusters=_NEAREST, rows=_ROWS))
        yield from self._data()

    def _data(self) -> Iterator[Block]:
        data, first = self.lesson.data, self.replays[0]
        notes = [paragraph(_("The working calls each item by its letter."))] * self.lettered
        if data.kind == "distances":
            if self.lettered:
                key = [["", _("Item")], *(label.split(": ", 1) for label in self.labels)]
                yield Together((Heading(_("Data")), *notes, plain_table(key)))
            return
        table = _abridged_table(tables.data_grid(replace(data, labels=self.labels)))
        if len(data.columns) > _COLUMNS:
            text = _("Only the first {count} measurements are listed.")
            notes.append(paragraph(text.format(count=_COLUMNS)))
        scatter = point_scenes.scatter(self.at(first, Beat()))
        title = scatter.note if len(scatter.axes) < 3 else _("Projection")
        if table.width > 44:
            yield Together((Heading(_("Data")), *notes, table))
            yield Figure(scatter, 300, 560, title)
        else:
            figure = Figure(scatter, 300 if self.items > 6 else 240, 390, title)
            yield Together((Heading(_("Data")), *notes, Beside((table, figure))))
        if first.metric.standardize:
            yield self._z_scores()
        yield from self._distances()

    def _distances(self) -> Iterator[Block]:
        first = self.replays[0]
        pairs = list(combinations(range(self.items), 2)) if self.items <= 6 else [(0, 1)]
        lines = [Formula(distance_line(first, *pair)) for pair in pairs]
        opening = Heading(_("Distances")), Text(narration(self.at(first, Beat("distances"))))
        if len(pairs) == 1 or first.metric.name != "euclidean" or first.metric.standardize:
            example = distance_working(first, 0, 1, "")
            caption = [Text(example.caption)] if example.caption else []
            yield Together((*opening, *map(Formula, example.lines), *caption))
            yield from lines[1:]
        elif len(first.data.columns) <= 2:
            half = (len(lines) + 1) // 2
            columns = Together(tuple(lines[:half])), Together(tuple(lines[half:]))
            yield Together((*opening, Beside(columns)))
        else:
            yield Together((*opening, *lines))

    def _z_scores(self) -> Block:
        state = self.at(self.replays[0], Z_SCORES)
        grid, example = tables.grid(state), working(state)
        table = _abridged_table(grid)
        opening = (
            Heading(grid.title),
            Text(narration(state)),
            table,
            paragraph(example.title, "quiet"),
        )
        return Together((*opening, *map(Formula, example.lines)))

    def _near(self, replay: Replay, merge: int) -> list[int]:
        """The clusters whose new cells are worked out."""
        others = replay.others(merge)
        if self.abridged:
            nearest = replay.history.row(self.items + merge, others).argsort(kind="stable")
            others = others[np.sort(nearest[:_NEAREST])]
        return [int(cluster) for cluster in others]

    def _matrix(self, state: BeatState) -> Table:
        grid, near = tables.matrix_grid(state), self._near(state.replay, state.beat.merge)
        kept = grid.rows[np.isin(grid.rows, [*state.pair, *near])]
        # Long names along the top too would shrink the table to fit the page.
        heads = Names(self.lesson.data.labels, state.replay.tree).short
        return table_of(replace(grid, rows=kept, columns=kept, column_name=heads))

    def _merge(self, replay: Replay, merge: int) -> Iterator[Block]:
        finding, joining = (self.at(replay, Beat(stage, merge)) for stage in ("find", "join"))
        parts: list[Block] = [
            Heading(_("Merge {number}").format(number=merge + 1), 2),
            Text(with_ties(finding, gap())[1:]),
            self._matrix(finding),
            Text(narration(joining)[1:]),
        ]
        if not replay.scale.heights_are_cells:
            parts += map(Formula, height_working(replay, merge).lines)
        yield Together(tuple(parts))
        for k in self._near(replay, merge):
            yield Formula(update_of(replay, k, self.items + merge).line())

    def _tree(self, state: BeatState, width: int = TEXT_WIDTH) -> list[Figure]:
        """Every leaf is named in full: if need be sideways, and in several parts."""
        replay, scene = state.replay, tree_scenes.dendrogram(state)
        title = scene.note if width == TEXT_WIDTH else method_title(replay.method.name)
        if self.items > MOST_NAMED:
            return [Figure(replace(scene, sideways=False), 360, width, title)]
        labels = scene.labels
        if self.lettered and width == TEXT_WIDTH:
            labels = tuple(map(isolated, self.labels))
        scene = replace(scene, labels=labels, short_labels=())
        sideways = scene.sideways and not (self.lettered and width < TEXT_WIDTH)
        if not sideways and max(map(text_width, labels)) <= 8 and _LEAF * self.items <= width - 70:
            height = 280 if self.items <= 8 else 360
            return [Figure(replace(scene, sideways=False), height, width, title)]
        size = math.ceil(self.items / math.ceil(self.items / _LEAVES_A_PAGE))
        parts = [(first, min(first + size, self.items) - 1) for first in range(0, self.items, size)]
        pitch = max(_LEAF, min(30, 360 // self.items))
        return [
            Figure(
                replace(scene, sideways=True, part=(first, last)),
                60 + pitch * (last + 1 - first),
                width,
                title + f" ({number}/{len(parts)})" * (len(parts) > 1),
            )
            for number, (first, last) in enumerate(parts, 1)
        ]

    def method(self, replay: Replay) -> Iterator[Block]:
        rule, roles = general_rule(replay), joined(roles_note(replay), scale_note(replay))
        opening: list[Block] = [
            Heading(method_title(replay.method.name)),
            Text((*rule.caption, Span(gap() + roles))),
        ]
        if self.lesson.data.kind == "distances":
            opening.insert(1, Text(narration(self.at(replay, Beat("distances")))))
        yield Together((*opening, Formula(rule.lines[0])))
        for merge in range(_MERGES if self.abridged else self.items - 1):
            yield from self._merge(replay, merge)
        finished = self.at(replay, replay.beats.last)
        first, *rest = self._tree(finished)
        cut = [Text(narration(finished))] * (finished.kept is not None)
        yield Together((Heading(_("Dendrogram"), 2), *cut, first))
        yield from rest
        grid = tables.merge_grid(replay)
        title = grid.title
        if len(grid.rows) > _ROWS:
            title = _("The last {count} merges").format(count=_ROWS)
        yield Together((Heading(title, 2), table_of(replace(grid, rows=grid.rows[-_ROWS:]))))

    def comparison(self) -> Iterator[Block]:
        merge = parting(self.replays)
        beat = self.replays[0].beats.last if merge is None else Beat("find", merge)
        reason = comparison_narration([self.at(replay, beat) for replay in self.replays])
        opening = Heading(_("Comparison")), Text(reason[:1] if merge is None else reason)
        longest = max(map(text_width, self.lesson.data.labels))
        # Each method's own tree names the leaves where half a page could not.
        if self.items > MOST_NAMED or (self.items <= _LEAVES_A_PAGE and longest <= 14):
            states = matched([self.at(replay, replay.beats.last) for replay in self.replays])
            trees = [self._tree(state, TEXT_WIDTH // 2 - 10)[0] for state in states]
            pairs = [Beside(tuple(trees[start : start + 2])) for start in range(0, len(trees), 2)]
            together = 2 if trees[0].height <= 420 else 1
            yield Together((*opening, *pairs[:together]))
            yield from pairs[together:]
        else:
            yield Together(opening)
        rows = [
            [method_title(name), correlation_text(self.results.correlation(self.lesson, name))]
            for name in (replay.method.name for replay in self.replays)
        ]
        table = plain_table([["", _("Cophenetic correlation")], *rows])
        yield Together((table, paragraph(correlation_meaning(), "quiet")))


def solution(lesson: Lesson, results: Results, methods: Sequence[str], title: str = "") -> Document:
    title = title or _("Worked solution: {title}").format(title=lesson.title or _("Untitled"))
    writer = _Solution(lesson, results, methods)
    blocks = [*writer.opening(title)]
    for replay in writer.replays:
        blocks += writer.method(replay)
    return Document(title, blocks + ([*writer.comparison()] if len(methods) > 1 else []))


def key_to(lesson: Lesson, title: str) -> Document:
    """The solution to a problem, under its own method."""
    return solution(lesson, compute(lesson, [lesson.method]), [lesson.method], title)
