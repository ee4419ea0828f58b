"""A variant on paper: the blank sheet, and its key."""

import math
from dataclasses import replace
from itertools import groupby

import numpy as np

from algorithm.cut import membership
from app.explain.narration import tie_split_note
from app.explain.sentence import Span, say
from app.explain.working import general_rule
from app.files.spreadsheet import exact
from app.handouts.document import (
    Beside,
    Block,
    Document,
    Figure,
    Formula,
    Heading,
    Text,
    Together,
    paragraph,
    plain_table,
    table_of,
)
from app.handouts.solution import key_to
from app.handouts.task import roles_note, rounding_rule, scale_note, task_sentence, z_score_rule
from app.handouts.variants import Variant
from app.language import _, gap, joined, ngettext
from app.lesson.letters import lettered
from app.lesson.replay import Replay
from app.lesson.terms import listing, metric_name, metric_summary, short_scale_name
from app.scenes.model import Dendrogram
from app.scenes.tables import DIAGONAL, data_grid

_LINE = "_" * 6
# More columns than this would be too small to read.
_MOST_COLUMNS = 12


def _blank_matrix(names: list[str]) -> Block:
    rows = [
        [name, *(DIAGONAL * (i == j) for j in range(len(names)))] for i, name in enumerate(names)
    ]
    return plain_table([["", *names], *rows], blank=True)


def _axes(replay: Replay) -> Figure:
    """No leaf order, and a height axis too coarse to tell the last merge."""
    items = np.arange(replay.items)
    unit = float(replay.scale.heights(np.array([replay.cells(items, items).max()]))[0]) or 1.0
    top = unit * max(1, math.ceil(2 * replay.heights.max() / unit) / 2)
    scene = Dendrogram(
        replay.tree, replay.layout, replay.heights, 0, top, ["__"] * replay.items, str, ruled=True
    )
    title = _("Height: {scale}").format(scale=short_scale_name(replay.scale.name))
    return Figure(scene, *((200, 370) if replay.items <= 8 else (360, 640)), title=title)


def _worth(marks: int) -> str:
    return ngettext("{count} mark", "{count} marks", marks).format(count=marks)


def _part(name: str, marks: int) -> Heading:
    text = _("{part} ({marks})").format(part=name, marks=_worth(marks))
    return Heading(text if marks else name, 2)


class Printed:
    def __init__(self, variant: Variant) -> None:
        self.variant, self.marks = variant, variant.marks
        self.lesson, self.labels = lettered(variant.question.lesson)
        self.replay = Replay.of(self.lesson)
        self.items, self.measured = self.replay.items, self.lesson.data.kind == "points"
        self.total = sum(marks for _name, _answer, marks in self._scheme())

    def _title(self, numbered: str, own: str) -> str:
        variant = self.variant
        if not variant.code:
            return own.format(title=self.lesson.title or _("Untitled"))
        text = numbered.format(number=variant.number, code=variant.code)
        if not variant.title:
            return text
        return _("{title}: {problem}").format(title=variant.title, problem=text)

    def sheet(self) -> Document:
        title = self._title(_("Problem {number} ({code})"), "{title}")
        total = "\u2003" + _("Total: {blank} / {marks}").format(blank=_LINE, marks=self.total)
        name = _("Name") + " " + "_" * 40 + total * bool(self.total)
        blocks = [Heading(title, 0), paragraph(name, "quiet"), *self._task(), *self._data()]
        return Document(title, [*blocks, *self._steps(), self._cut_question()])

    def _task(self) -> list[Block]:
        replay = self.replay
        rounding = rounding_rule(max(replay.numbers.decimals, 1))
        task = joined(task_sentence(replay), rounding, _("If pairs tie, take any of them."))
        texts = filter(None, [task, scale_note(replay), roles_note(replay)])
        return [*map(paragraph, texts), Formula(general_rule(replay).lines[0])]

    def _data(self) -> list[Block]:
        data, metric = self.lesson.data, self.replay.metric
        grid = replace(data_grid(data), row_name=self.labels.__getitem__)
        if not self.measured:
            return [Together((Heading(_("Distance matrix"), 2), table_of(grid)))]
        task = _("Work out the {metric} distances").format(metric=metric_name(metric.name))
        if self.replay.scale.squared:
            task = _("Work out the first matrix of {cell}").format(cell=self.replay.letter)
        opening: list[Block] = [_part(task, self.marks.distances)]
        if metric.kind.takes_p:
            opening.append(paragraph(metric_summary(metric)))
        if metric.standardize:
            opening.append(paragraph(z_score_rule()))
        tables = [
            table_of(replace(grid, columns=grid.columns[start : start + _MOST_COLUMNS]))
            for start in range(0, len(grid.columns), _MOST_COLUMNS)
        ]
        matrix = _blank_matrix(list(data.labels))
        if self.items <= 8 and tables[0].width <= (36 if self.items <= 6 else 24):
            return [Together((*opening, Beside((tables[0], matrix))))]
        return [Together((*opening, tables[0])), *tables[1:], matrix]

    def _step(self, merge: int) -> Block:
        last = merge == self.items - 1
        words = _("{a} and {b} at {height}") if last else _("{a} and {b} at {height}, leaving:")
        heading = _part(_("Merge {number}").format(number=merge), self.marks.merge)
        blanks = Text(say(words, a=_LINE, b=_LINE, height=_LINE))
        left = [] if last else [_blank_matrix([""] * (self.items - merge))]
        return Together((heading, blanks, *left))

    def _steps(self) -> list[Block]:
        items = self.items
        steps = [self._step(merge) for merge in range(1, items)]
        tree = Together(
            (_part(_("Draw the dendrogram"), self.marks.dendrogram), _axes(self.replay))
        )
        # Two matrices of up to five clusters fit side by side, and the tree beside the last steps.
        early, late = steps[:-2], Together(tuple(steps[-2:]))
        alone = max(items - 6, 0)
        alone += (len(early) - alone) % 2
        paired = [Beside(tuple(early[at : at + 2])) for at in range(alone, len(early), 2)]
        last = [Beside((late, tree))] if items <= 8 else [Beside(late.parts), tree]
        return [*early[:alone], *paired, *last]

    def _cut_task(self) -> str:
        cut = self.variant.cut
        if not cut.clusters:
            return _("Cut the tree at height {height}").format(height=exact(cut.height))
        text = ngettext(
            "Cut the tree into {count} cluster", "Cut the tree into {count} clusters", cut.clusters
        )
        return text.format(count=cut.clusters)

    def _cut_question(self) -> Block:
        line = paragraph(_("The items of each cluster:") + " " + "_" * 60)
        return Together((_part(self._cut_task(), self.marks.cut), line))

    def _clusters(self) -> str:
        numbers = membership(self.replay.tree, self.replay.kept_merges(self.variant.cut)).tolist()
        items = sorted(range(self.items), key=numbers.__getitem__)
        return listing(
            "{" + ", ".join(self.lesson.data.labels[item] for item in members) + "}"
            for _number, members in groupby(items, numbers.__getitem__)
        )

    def _scheme(self) -> list[tuple[str, str, int]]:
        """Each part, its answer in short, and what it is worth."""
        replay, parts = self.replay, [(_("Distances"), "", self.marks.distances)] * self.measured
        for merge, height in enumerate(replay.heights.tolist()):
            a, b = map(replay.names.short, replay.tree.pair(merge))
            answer = _("{a} and {b} at {height}").format(
                a=a, b=b, height=replay.numbers.text(height)
            )
            parts.append((_("Merge {number}").format(number=merge + 1), answer, self.marks.merge))
        parts.append((_("Dendrogram"), "", self.marks.dendrogram))
        return [*parts, (_("Cut the tree"), "", self.marks.cut)]

    def key(self) -> Document:
        title = self._title(_("Key to problem {number} ({code})"), _("Key: {title}"))
        lesson = replace(self.variant.question.lesson, cut=self.variant.cut)
        blocks = key_to(lesson, title).blocks
        tie = tie_split_note(self.replay, self.replay.kept_merges(self.variant.cut))
        answer = Text((Span(self._clusters()), Span(gap() + tie, "quiet")))
        blocks.append(Together((Heading(self._cut_task(), 2), answer)))
        if self.total:
            rows = [[name, short, str(marks)] for name, short, marks in self._scheme()]
            table = [["", _("Answer"), _("Marks")], *rows, [_("Total"), "", str(self.total)]]
            rounding = _(
                "Accept a value that follows from the student’s own rounded values, even if its "
                "last digit differs from the key’s."
            )
            heading = Heading(_("Marking scheme"), 2)
            blocks.append(Together((heading, paragraph(rounding), plain_table(table))))
        return Document(title, blocks)
