"""Problem sheets: for each variant a blank sheet, a key, its data and an answers template."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from app.explain.sentence import Span, say
from app.explain.working import general_rule
from app.files.spreadsheet import csv_file, data_rows
from app.handouts.document import (
    Beside,
    Block,
    Document,
    Figure,
    Formula,
    Heading,
    Text,
    Together,
    plain_table,
    table_of,
)
from app.handouts.solution import roles_note, solution
from app.jobs import Progress
from app.language import _
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.lesson.results import compute
from app.lesson.terms import method_title, scale_name, short_scale_name
from app.practice.answers import template_rows
from app.practice.problems import Recipe, problem
from app.scenes.model import Dendrogram
from app.scenes.tables import DIAGONAL, data_grid

_LINE = "_" * 6


@dataclass(frozen=True)
class Variant:
    name: str
    sheet: Document
    key: Document
    tables: dict[str, bytes]


def _blank_matrix(names: list[str]) -> Block:
    rows = [
        [name, *(DIAGONAL * (i == j) for j in range(len(names)))] for i, name in enumerate(names)
    ]
    return plain_table([["", *names], *rows], blank=True)


def _axes(replay: Replay) -> Figure:
    """No leaf order, and a height axis too coarse to tell the last merge."""
    items = np.arange(replay.items)
    unit = float(replay.scale.heights(np.array([replay.cells(items, items).max()]))[0])
    top = unit * max(1, math.ceil(2 * replay.heights.max() / unit) / 2)
    scene = Dendrogram(
        replay.tree, replay.layout, replay.heights, 0, top, ["__"] * replay.items, str, ruled=True
    )
    return Figure(
        scene,
        270,
        370,
        title=_("Height: {scale}").format(scale=short_scale_name(replay.scale.name)),
    )


def _blank_sheet(lesson: Lesson, replay: Replay, title: str) -> Document:
    data, items = lesson.data, len(lesson.data)
    task = _(
        "Cluster the {count} items by {method}. Give every value to one decimal place. If pairs "
        "tie, take any of them."
    )
    blocks: list[Block] = [
        Heading(title, 0),
        Text((Span(_("Name") + " " + "_" * 40, "quiet"),)),
        Text(say(task, count=items, method=method_title(lesson.method))),
    ]
    if replay.scale.name != "distance":
        blocks.append(Text(say(_("Scale: {scale}"), scale=scale_name(replay.scale.name))))
    blocks.append(Text(say(roles_note())))
    blocks.append(Formula(general_rule(replay).lines[0]))
    if data.kind == "points":
        first = Beside((table_of(data_grid(data)), _blank_matrix(list(data.labels))))
        blocks.append(Together((Heading(_("Work out the Euclidean distances"), 2), first)))
    else:
        blocks.append(Together((Heading(_("Distance matrix"), 2), table_of(data_grid(data)))))

    def step(merge: int) -> Block:
        last = merge == items - 1
        words = _("{a} and {b} at {height}") if last else _("{a} and {b} at {height}, leaving:")
        heading = Heading(_("Merge {number}").format(number=merge), 2)
        blanks = Text(say(words, a=_LINE, b=_LINE, height=_LINE))
        return Together(
            (heading, blanks, *([] if last else [_blank_matrix([""] * (items - merge))]))
        )

    steps = [step(merge) for merge in range(1, items)]
    # Two matrices of up to five clusters fit side by side, and the tree beside the last steps.
    alone = max(items - 6, 0)
    alone += (items - 3 - alone) % 2
    paired = [Beside(tuple(steps[at : at + 2])) for at in range(alone, items - 3, 2)]
    tree = Together((Heading(_("Draw the dendrogram"), 2), _axes(replay)))
    last = Beside((Together(tuple(steps[-2:])), tree))
    return Document(title, [*blocks, *steps[:alone], *paired, last])


def variants(recipe: Recipe, count: int, scale: str, progress: Progress) -> Iterator[Variant]:
    """A variant depends only on the seed and its own number, so asking for more keeps the first."""
    for number in range(1, count + 1):
        own = replace(recipe, seed=recipe.seed * 1000 + number)
        progress((number - 1) / count)
        lesson = replace(problem(own).lesson, scale=scale)
        lesson.check_scale(lesson.method)
        results = compute(lesson, [lesson.method])
        words = {"number": number, "code": own.code}
        yield Variant(
            f"{number:02}",
            _blank_sheet(
                lesson,
                Replay(lesson, results, lesson.method),
                _("Problem {number} ({code})").format(**words),
            ),
            solution(
                lesson,
                results,
                [lesson.method],
                _("Key to problem {number} ({code})").format(**words),
            ),
            {
                "data": csv_file(data_rows(lesson.data)),
                "answers-template": csv_file(template_rows(recipe.items, own.code)),
            },
        )
