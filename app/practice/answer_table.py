"""Every answer to a question, marked beforehand, for a web page or Moodle to look up.

The table is a graph: from a `Position` a right pair leads through its `Row` to the next position.
Tied branches that come to the same clusters share what follows.
"""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

from app.errors import InputError
from app.language import _
from app.lesson.lesson import Lesson
from app.lesson.letters import MOST_IN_FULL
from app.lesson.numbers import MOST_DECIMALS, Numbers
from app.practice.bands import Bands, bands
from app.practice.entries import Entry, typed
from app.practice.exercise import Exercise
from app.practice.feedback import student_names
from app.practice.marker import Marker
from app.practice.marking import after
from app.practice.question import Question
from app.practice.report import Mark
from app.practice.student_matrix import HEIGHT, Pair, pair_of

MOST_FOR_FIRST_DISTANCES = 8
"""Items, and measurements."""
MOST_TIED_CELLS = 100
"""No further tied branch is begun once the others hold this many cells."""


@dataclass(frozen=True)
class Blank:
    """A number to be typed."""

    entry: Entry
    """With the right value, as the matrix shows it."""
    bands: Bands

    @property
    def shown(self) -> str:
        return self.entry.value.text if self.entry.value else ""


@dataclass(frozen=True, eq=False)
class Row:
    """The cells to fill in after a merge, or before the first."""

    exercise: Exercise
    """With none of them filled in."""
    blanks: list[Blank]
    then: "Position"


@dataclass(frozen=True, eq=False)
class Position:
    """A full matrix, from which a pair is to be picked. The last has no pairs."""

    exercise: Exercise
    rows: dict[Pair, Row] = field(default_factory=dict)
    """For the right pairs that the table follows, the usual one first."""

    @cached_property
    def picks(self) -> dict[Pair, Mark]:
        """Every pair, in the order of the tie rule."""
        marker = self.exercise.marker
        pairs = combinations(self.exercise.report.work.live, 2)
        return {pair: marker.judge(Entry("merge", *pair)) for pair in pairs}

    def height(self, pair: Pair) -> Blank:
        """For a student who has not seen this matrix, and so copies a cell of their own."""
        question, entry = self.exercise.question, Entry("merge", *pair)
        marker = after(question, [each for each in self.exercise.entries if each.action == "merge"])
        return _blank(marker, entry, question.replay.numbers)


@dataclass(frozen=True)
class AnswerTable:
    question: Question
    """As it is asked: from a matrix on the screen, with decimals enough to be marked."""
    positions: list[Position]
    """From the first matrix on."""
    first_distances: Row | None
    """For those who work them out."""


def check_items(lesson: Lesson) -> None:
    if (count := len(lesson.data)) > MOST_IN_FULL:
        message = _(
            "A students’ page or a Moodle question holds at most {limit} items, and this data "
            "has {count}. Remove some with Edit → Edit the data (or --skip-rows), or hand out the "
            "worked solution."
        )
        raise InputError(message.format(limit=MOST_IN_FULL, count=f"{count:,}"))


class _TooCoarse(Exception):
    """A right value, as it is shown, could also come from a mistake."""


def _blank(marker: Marker, entry: Entry, numbers: Numbers) -> Blank:
    right = replace(entry, value=typed(numbers.text(marker.judge(entry).expected)))
    return Blank(right, bands(marker, entry, numbers.decimals))


def _blanks(exercise: Exercise) -> list[Blank]:
    marker, numbers = after(exercise.question, exercise.entries), exercise.question.replay.numbers
    blanks = []
    for cell in exercise.open_cells:
        blanks.append(_blank(marker, Entry("update", *cell), numbers))
        if marker.judge(blanks[-1].entry).verdict != "right":
            raise _TooCoarse
        marker.add(blanks[-1].entry)
    return blanks


def _forest(exercise: Exercise) -> Hashable:
    """All that later work depends on, whatever the order of the merges."""
    report = exercise.report
    work, names, text = report.work, student_names(report), report.replay.numbers.text
    return frozenset(
        (
            tuple(work.tree().members(cluster).tolist()),
            names(cluster),
            text(report.exact.value((cluster, HEIGHT))),
        )
        for cluster in range(work.items, len(work.sizes))
    )


class _Branches:
    def __init__(self, question: Question, check: Callable[[], None]) -> None:
        self._question, self._check = question, check
        start = Position(Exercise(question))
        self.positions = {_forest(start.exercise): start}
        self._untried: deque[tuple[Position, Pair]] = deque()
        self.cells = 0
        tree = question.replay.tree
        for merge in range(tree.items - 1):
            start = self._follow(start, tree.pair(merge))

    def add_ties(self, most_cells: int) -> None:
        """Those nearest to the usual branch first, and each to its end."""
        limit = self.cells + most_cells
        while self._untried and self.cells < limit:
            position = self._follow(*self._untried.popleft())
            while not position.rows and position.picks:
                report = position.exercise.report
                cell = report.exact.closest()
                pair = next(pair for pair in position.picks if pair_of(*pair) == cell)
                position = self._follow(position, pair)

    def _follow(self, position: Position, pair: Pair) -> Position:
        self._check()
        if not position.rows:
            right = (other for other, mark in position.picks.items() if mark.verdict == "right")
            self._untried += ((position, other) for other in right if other != pair)
        merged = Exercise(
            self._question, entries=(*position.exercise.entries, Entry("merge", *pair))
        )
        blanks, forest = _blanks(merged), _forest(merged)
        if forest not in self.positions:
            entries = (*merged.entries, *(blank.entry for blank in blanks))
            self.positions[forest] = Position(Exercise(self._question, entries=entries))
        self.cells += len(blanks)
        position.rows[pair] = Row(merged, blanks, self.positions[forest])
        return self.positions[forest]


def answer_table(
    question: Question, tied_cells: int = MOST_TIED_CELLS, check: Callable[[], None] = lambda: None
) -> AnswerTable:
    """`check` is called now and then, and may raise to stop the work."""
    check_items(question.lesson)
    question, data = replace(question, on_screen=True).step_by_step, question.lesson.data
    if "e" in question.replay.widest or question.replay.numbers.decimals > MOST_DECIMALS:
        message = _("The distances are too large or too small to be typed. Use other units.")
        raise InputError(message)
    try:
        branches = _Branches(question, check)
        branches.add_ties(tied_cells)
        positions, first = list(branches.positions.values()), None
        if data.kind == "points" and max(data.values.shape) <= MOST_FOR_FIRST_DISTANCES:
            unmeasured = Exercise(question, first_distances=True)
            first = Row(unmeasured, _blanks(unmeasured), positions[0])
    except _TooCoarse:
        decimals = question.replay.numbers.decimals + 1
        finer = replace(question, lesson=replace(question.lesson, decimals=decimals))
        return answer_table(finer, tied_cells, check)
    return AnswerTable(question, positions, first)
