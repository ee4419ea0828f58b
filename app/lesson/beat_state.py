"""One beat of one run: which clusters and which cell it is about."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from algorithm.arrays import Ints
from app.lesson.beats import Beat
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay

Cell = tuple[int, int]
"""A row and a column of the matrix."""


class Opened(NamedTuple):
    """A cell that the user has opened, by first items, so that it survives a change of method."""

    row: int
    column: int
    in_new_row: bool = False


@dataclass(frozen=True, eq=False)
class BeatState:
    replay: Replay
    lesson: Lesson
    opened: Opened | None = None
    pointed: int | None = None
    held: bool = False
    """The beat's answer is held back, while the class is asked for it."""
    asking: bool = False
    """The class is asked before each answer, so nothing may hint at later merges."""
    matched_colours: Ints | None = None
    """In a comparison, colours that give the same cluster the same colour under every method."""

    def having(self, **settings: Any) -> "BeatState":
        """With these settings of the lesson changed."""
        return replace(self, lesson=replace(self.lesson, **settings))

    @property
    def colours(self) -> Ints:
        """A palette number for each cluster."""
        return self.replay.colours if self.matched_colours is None else self.matched_colours

    @property
    def beat(self) -> Beat:
        return self.lesson.beat

    @property
    def pair(self) -> tuple[int, int]:
        return self.replay.tree.pair(self.beat.merge)

    @property
    def union(self) -> int:
        return self.replay.items + self.beat.merge

    @cached_property
    def clusters(self) -> Ints:
        """The matrix's rows and columns."""
        return self.replay.tree.clusters(self.beat.collapsed)

    @cached_property
    def others(self) -> Ints:
        return self.replay.others(self.beat.merge)

    @property
    def has_new_row(self) -> bool:
        return self.beat.stage in ("join", "update") and len(self.others) > 0

    @cached_property
    def worked(self) -> Ints:
        """The clusters whose cell in the new row is known."""
        if self.beat.stage != "update":
            return self.others[:0]
        if self.replay.beats.cell_by_cell:
            return self.others[: self.beat.cell + (not self.held)]
        return self.others[:0] if self.held else self.others

    @cached_property
    def opened_cell(self) -> Cell | None:
        if self.opened is None or self.beat.stage in ("data", "tree"):
            return None
        inside = self.replay.tree.assignment(self.beat.collapsed)
        row, column = int(inside[self.opened.row]), int(inside[self.opened.column])
        if self.opened.in_new_row:
            return (self.union, column) if self.has_new_row and column in self.others else None
        return (row, column) if row != column else None

    @property
    def z_score_cell(self) -> Cell | None:
        """On the z-scores' beat, the item and the measurement whose working is shown."""
        if not self.lesson.shows_z_scores:
            return None
        row, column = self.opened[:2] if self.opened else (0, 0)
        # An edit may have taken the opened measurement away.
        return row, min(column, len(self.lesson.data.columns) - 1)

    @cached_property
    def cell(self) -> Cell | None:
        """The cell whose working is shown, as row and column."""
        if self.opened_cell:
            return self.opened_cell
        if self.beat.stage == "distances":
            return 0, 1
        if self.beat.stage in ("find", "join"):
            return None if self.held else self.pair
        if self.beat.stage != "update":
            return None
        if self.replay.beats.cell_by_cell:
            return self.union, int(self.others[self.beat.cell])
        nearest = self.replay.history.row(self.union, self.others).argmin()
        return self.union, int(self.others[nearest])

    @property
    def subject(self) -> Cell:
        """The cell's two clusters in the order in which they are named: k before a union."""
        row, column = self.cell or self.pair
        return (column, row) if self.sources and row > column else (row, column)

    @cached_property
    def sources(self) -> dict[str, int]:
        """k, a, b and their union, if the cell's working is an update."""
        if self.cell is None or max(self.cell) < self.replay.items:
            return {}
        if self.beat.stage == "join" and not self.opened_cell:
            return {}
        a, b = self.replay.tree.pair(max(self.cell) - self.replay.items)
        return {"k": min(self.cell), "a": a, "b": b, "new": max(self.cell)}

    @property
    def has_definition(self) -> bool:
        return bool(self.cell and not self.held and self.replay.method.definition)

    @property
    def cell_role(self) -> str:
        """`new` for a cell that is shown as an update of other cells."""
        found = self.beat.stage == "find" and not self.opened_cell
        return "new" if self.sources and not found else "d_ab"

    @cached_property
    def roles(self) -> dict[int, str]:
        if self.cell_role == "new":
            return {cluster: role for role, cluster in self.sources.items()}
        roles = dict(zip(self.cell, "ab", strict=True)) if self.cell else {}
        if self.beat.stage in ("join", "update", "shrink"):
            roles[self.union] = "new"
        return roles

    @cached_property
    def kept(self) -> int | None:
        """How many merges the cut keeps. Only the finished tree is cut."""
        cut = self.lesson.cut
        return self.replay.kept_merges(cut) if cut and self.beat.stage == "tree" else None

    @property
    def merged(self) -> int:
        """How many merges have made the clusters on show."""
        return self.beat.joined if self.kept is None else self.kept

    @cached_property
    def assignment(self) -> Ints:
        return self.replay.tree.assignment(self.merged)

    @cached_property
    def group_colours(self) -> tuple[Ints, list[str]] | None:
        """Each item's number within the chosen group column, and that column's values."""
        if self.lesson.group is None:
            return None
        return self.replay.group_numbers(self.lesson.group)

    @cached_property
    def pointed_items(self) -> Ints:
        if self.pointed is None:
            return np.zeros(0, np.intp)
        return self.replay.tree.members(self.pointed)
