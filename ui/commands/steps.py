"""dendrostep steps. Both forms stream, since 10,000 items make gigabytes."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from app.explain.arithmetic import distance_line
from app.explain.narration import narration, with_ties
from app.explain.notation import as_text
from app.explain.sentence import plain
from app.explain.working import general_rule, update_of
from app.handouts.plain_text import table_line
from app.language import _
from app.lesson.beat_state import BeatState
from app.lesson.beats import Beat
from app.lesson.lesson import Lesson
from app.lesson.names import text_width
from app.lesson.replay import Replay
from app.lesson.terms import method_title, scale_name
from app.scenes.model import Grid
from app.scenes.tables import as_rows, matrix_grid, merge_grid
from ui.commands.arguments import Input
from ui.commands.options import add_data, add_json

_MOST_FOR_FIRST_DISTANCES = 12


def add_options(parser: ArgumentParser) -> None:
    add_data(parser)
    add_json(parser)


def _json(replay: Replay) -> Iterator[str]:
    head = {"labels": replay.data.labels, "method": replay.method.name, "scale": replay.scale.name}
    yield json.dumps(head, ensure_ascii=False)[:-1] + ', "merges": ['
    for merge in range(replay.items - 1):
        pair, union = replay.tree.pair(merge), replay.items + merge
        others = np.sort(replay.others(merge))
        cells = replay.cells(np.array([union]), others)[0].tolist()
        entry = {
            "a": min(pair),
            "b": max(pair),
            "height": float(replay.heights[merge]),
            "size": int(replay.tree.sizes[union]),
            "ties": [sorted(other) for other in replay.tied_pairs(merge) if other != pair][:20],
            "updates": [
                {"other": k, "distance": d} for k, d in zip(others.tolist(), cells, strict=True)
            ],
        }
        yield json.dumps(entry) + ("," if merge < replay.items - 2 else "]}")


def _table(grid: Grid) -> Iterator[str]:
    """Widths are settled from the names and the first rows, so that the rest can stream."""

    def block(start: int) -> list[list[str]]:
        return as_rows(replace(grid, rows=grid.rows[start : start + 50]), len(grid.columns) + 50)

    sample = block(0)
    widths = [max(map(text_width, cells)) for cells in zip(*sample, strict=True)]
    widths[0] = max(text_width(grid.row_name(row)) for row in grid.rows.tolist())
    yield from (table_line(row, widths) for row in sample)
    for start in range(50, len(grid.rows), 50):
        yield from (table_line(row, widths) for row in block(start)[1:])


def _text(replay: Replay, lesson: Lesson) -> Iterator[str]:
    def at(beat: Beat) -> BeatState:
        return BeatState(replay, replace(lesson, beat=beat, cut=None))

    yield f"{method_title(replay.method.name)} ({scale_name(replay.scale.name)})"
    yield "  " + as_text(general_rule(replay).lines[0])
    yield "\n" + plain(narration(at(Beat("distances"))))
    if replay.data.kind == "points" and replay.items <= _MOST_FOR_FIRST_DISTANCES:
        for pair in combinations(range(replay.items), 2):
            yield "  " + as_text(distance_line(replay, *pair))
    for merge in range(replay.items - 1):
        finding = at(Beat("find", merge))
        yield ""
        yield from _table(replace(matrix_grid(finding), column_name=replay.names))
        yield "\n" + plain(with_ties(finding, "\n  "))
        yield "  " + plain(narration(at(Beat("join", merge)))[1:])
        for k in replay.others(merge).tolist():
            yield "  " + as_text(update_of(replay, k, replay.items + merge).line())
    yield "\n" + _("Merges")
    yield from _table(merge_grid(replay))


def run(arguments: Namespace) -> int:
    given = Input(arguments)
    given.print_notes()
    lines = _json(given.replay) if arguments.json else _text(given.replay, given.lesson)
    sys.stdout.writelines(line + "\n" for line in lines)
    return 0
