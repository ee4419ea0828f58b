"""The tables of the replay: the data, the distance matrix and the merges."""

from dataclasses import replace
from functools import cache

import numpy as np

from algorithm.arrays import Ints
from algorithm.dataset import Dataset
from app.explain.working import roles_used
from app.language import _
from app.lesson.beat_state import BeatState, Cell
from app.lesson.numbers import (
    Z_NUMBERS,
    Numbers,
    enough_decimals,
    is_short,
    measurement,
    median,
    typed_decimals,
)
from app.lesson.replay import Replay
from app.lesson.shortening import name_among
from app.lesson.terms import scale_name, shape
from app.scenes.model import Grid, by_cell

DIAGONAL = "·"
UNKNOWN = "?"


def opened_in(grid: Grid, cell: Cell | None, role: str = "new") -> Grid:
    return replace(grid, marks={cell: role}, focus=cell) if cell else grid


def data_grid(data: Dataset) -> Grid:
    rows, columns = np.arange(len(data)), np.arange(data.values.shape[1])
    some = rows[:: len(rows) // 20 + 1], columns[:: len(columns) // 8 + 1]
    values = data.values[np.ix_(*some)]
    # Values that were typed are shown as typed; those with endless decimals are lined up.
    typed = is_short(values.ravel().tolist())
    numbers = Numbers(enough_decimals(median(np.abs(values)), np.zeros(1)) + 1)

    @cache
    def decimals(column: int) -> int:
        """Typed values are padded to the most that their column, or their matrix, has."""
        sample = data.values[:: len(rows) // 100 + 1, column] if data.kind == "points" else values
        return max(typed_decimals(value) for value in set(sample.ravel().tolist()))

    def text(row: int, column: int) -> str:
        value = data.values.item(row, column)
        if not typed:
            return numbers.text(value)
        shown, most = measurement(value).text, decimals(column * (data.kind == "points"))
        return shown if "e" in shown or typed_decimals(value) >= most else Numbers(most).text(value)

    texts = by_cell(text)
    widest = max((each for row in texts(*some) for each in row), key=len)
    headers = data.columns if data.kind == "points" else data.labels
    names = name_among(data.labels), name_among(headers)
    return Grid(_("Data"), rows, columns, *names, texts, widest, shape(data))


def z_score_grid(replay: Replay, opened: Cell | None = None) -> Grid:
    data, scores = replay.data, replay.space.points
    texts = by_cell(lambda row, column: Z_NUMBERS.text(scores.item(row, column)))
    keys = np.arange(len(data)), np.arange(len(data.columns))
    grid = Grid(_("z-scores"), *keys, replay.names, name_among(data.columns), texts, "−0.00")
    return opened_in(grid, opened)


def merge_grid(replay: Replay, as_linkage: bool = False) -> Grid:
    """One row a merge, keyed by the cluster that it made."""
    items, tree = replay.items, replay.tree

    def text(cluster: int, column: int) -> str:
        pair = tree.pair(cluster - items)
        if column < 2:
            return str(sorted(pair)[column]) if as_linkage else replay.names.short(pair[column])
        height = replay.heights[cluster - items]
        return replay.numbers.text(height) if column == 2 else str(tree.sizes[cluster])

    def name(cluster: int) -> str:
        return f"Z[{cluster - items}]" if as_linkage else str(cluster - items + 1)

    headers = [_("Cluster"), _("Joined with"), _("Height"), _("Size")]
    rows = np.arange(items, 2 * items - 1)
    note = _("Items are 0 to {last}; row i makes cluster {items} + i")
    return Grid(
        _("SciPy’s linkage matrix") if as_linkage else _("Merges"),
        rows,
        np.arange(4),
        name,
        (["a", "b", "height", "size"] if as_linkage else headers).__getitem__,
        by_cell(text),
        max((text(row, column) for row in rows[-12:].tolist() for column in range(4)), key=len),
        note.format(last=items - 1, items=items) if as_linkage else "",
        focus=(int(rows[-1]), 0),
        describe=replay.names.listed,
    )


def matrix_title(replay: Replay) -> str:
    if replay.scale.is_sum_of_squares:
        return _("Matrix of Δ, the growth in the sum of squares")
    return _("Squared distance matrix") if replay.scale.squared else _("Distance matrix")


def rule_marks(replay: Replay, k: int, a: int, b: int) -> dict[Cell, str]:
    """The cells from which the method's rule makes the distance from k to the union of a and b."""
    cells = {"d_ka": (a, k), "d_kb": (b, k), "d_ab": (a, b)}
    return {cells[role]: role for role in roles_used(replay.method.rule)}


def _marks(state: BeatState) -> dict[Cell, str]:
    replay, marks, sources = state.replay, {}, state.sources
    if state.beat.stage == "find" and not state.held:
        marks = dict.fromkeys(replay.tied_pairs(state.beat.merge), "tie") | {state.pair: "d_ab"}
    if state.cell is None:
        return marks
    if state.cell_role == "d_ab":
        return dict.fromkeys(marks, "tie") | {state.cell: "d_ab"}
    if sources["new"] == state.union and state.has_new_row:
        marks |= rule_marks(replay, sources["k"], sources["a"], sources["b"])
    return marks | {state.cell: "new"}


def matrix_grid(state: BeatState) -> Grid:
    replay, clusters = state.replay, state.clusters
    new_row = state.union if state.has_new_row else None

    def text(row: int, column: int, value: float) -> str:
        if row == column:
            return DIAGONAL
        if row == new_row and column in state.pair:
            return ""
        known = not state.held if (row, column) == state.cell else column in state.worked
        hidden = row == new_row and not known
        return UNKNOWN if hidden else replay.numbers.text(value)

    def texts(rows: Ints, columns: Ints) -> list[list[str]]:
        keys = columns.tolist()
        return [
            [text(row, column, value) for column, value in zip(keys, values, strict=True)]
            for row, values in zip(rows.tolist(), replay.cells(rows, columns).tolist(), strict=True)
        ]

    size = len(clusters)
    note = f"{size:,} × {size:,}" + (f"  →  {size - 1:,} × {size - 1:,}" if new_row else "")
    return Grid(
        matrix_title(replay),
        clusters,
        clusters,
        replay.names,
        replay.names.short,
        texts,
        replay.widest,
        note,
        room=max(size, min(replay.items, 5)),
        roles=state.roles,
        marks=_marks(state),
        new_row=new_row,
        focus=state.cell or (state.union, state.union),
        describe=replay.names.listed,
        longest_name=replay.names.typical,
    )


def grid(state: BeatState, as_linkage: bool = False) -> Grid:
    """The table that belongs to the beat, with the pointed cluster's rows marked."""
    replay, stage, pointed = state.replay, state.beat.stage, state.pointed
    if stage == "tree":
        table = merge_grid(replay, as_linkage)
        if not as_linkage and replay.scale.name != "distance":
            table = replace(table, note=scale_name(replay.scale.name))
    elif state.z_score_cell:
        table = z_score_grid(replay, state.z_score_cell)
    else:
        table = data_grid(replay.data) if stage == "data" else matrix_grid(state)
    if pointed is None:
        return table
    inside = replay.tree.assignment(state.beat.collapsed)[state.pointed_items].tolist()
    return replace(table, pointed=frozenset([pointed] if stage == "tree" else [pointed, *inside]))


def holds_value(table: Grid, row: int, column: int) -> bool:
    return table.text(row, column) not in ("", DIAGONAL)


def as_rows(table: Grid, most: int) -> list[list[str]]:
    """The first rows and columns as text, with their names."""
    rows, columns = table.with_new_row(table.rows[:most]), table.columns[:most]
    body = zip(rows.tolist(), table.texts(rows, columns), strict=True)
    header = ["", *map(table.column_name, columns.tolist())]
    return [header, *([table.row_name(row), *texts] for row, texts in body)]
