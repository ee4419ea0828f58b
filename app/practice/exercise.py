"""A student working one question: what is asked next, and what each answer leads to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Literal

from app.errors import InputError
from app.language import _
from app.lesson.lesson import Cut
from app.practice.cluster_names import ClusterNames
from app.practice.cut_question import cut_entries, example_cut, next_cut
from app.practice.entries import Entry, renumbered, typed
from app.practice.feedback import entry_name, student_names
from app.practice.marker import Marker
from app.practice.marking import after, mark, report_of
from app.practice.pasting import spaced_values
from app.practice.question import Question
from app.practice.report import OUTDATED, Mark, Report
from app.practice.student_matrix import Pair, pair_of

Style = Literal["at once", "at the end", "homework", "homework merges"]
Task = Literal["distance", "pick", "height", "update", "review"]

MOST_HINTS = 4


@dataclass(frozen=True)
class Exercise:
    question: Question
    style: Style = "at once"
    first_distances: bool = False
    entries: tuple[Entry, ...] = ()
    picked: Pair | None = None
    """In homework, the pair whose height is still to be typed."""
    cursor: Pair | None = None
    """Row and column."""
    hints: int = 0
    attempt: Mark | None = None
    """With feedback at once, the answer just given. A wrong one is not among the entries."""
    slips: tuple[Mark, ...] = ()
    """Wrong answers that were refused or have been put right."""
    reviewed: int | None = None
    """The entry on show, once the work has been checked."""
    uncorrected: Report | None = None
    """The marks before the last correction."""
    earlier: Marker | None = field(default=None, compare=False)
    """It took the entries before the last change, which saves marking them again."""

    @property
    def is_homework(self) -> bool:
        return self.style in ("homework", "homework merges")

    @cached_property
    def marker(self) -> Marker:
        """It has taken the entries one at a time."""
        return after(self.question, self.entries, self.earlier)

    @cached_property
    def report(self) -> Report:
        if self.reviewed is not None and self.style != "at once":
            return mark(self.question, self.entries).recalling(self.uncorrected)
        return report_of(self.marker, self.entries, diagnosed=self.style == "at once")

    @property
    def is_marked(self) -> bool:
        return "report" in self.__dict__

    def marked(self) -> "Exercise":
        """Itself, once all that is slow to find has been found."""
        report = self.report
        if self.reviewed is not None:
            _route = report.route
        return self

    def _changed(self, **changes: object) -> "Exercise":
        earlier = self.__dict__.get("marker", self.earlier)
        return replace(self, earlier=earlier, **changes)  # type: ignore[arg-type]

    def _with(self, **changes: object) -> "Exercise":
        """A change that leaves the marks as they are."""
        report = self.report
        return self._changed(**changes).with_report(report)

    def with_report(self, report: Report) -> "Exercise":
        """A copy whose marks are these, and so are not worked out again."""
        result = replace(self)
        result.__dict__["report"] = report
        return result

    @cached_property
    def open_cells(self) -> list[Pair]:
        """The cells to fill in before the next merge, as row and column."""
        work = self.report.work
        if not work.pairs:
            cells = list(combinations(work.live, 2)) * self.first_distances
        else:
            union = len(work.sizes) - 1
            cells = [
                (union, k) for k in work.live if k != union and self.style != "homework merges"
            ]
        filled = {entry.cell for entry in self.entries if entry.action == "update"}
        return [cell for cell in cells if pair_of(*cell) not in filled]

    @property
    def task(self) -> Task:
        if self.reviewed is not None:
            return "review"
        if self.picked:
            return "height"
        if self.open_cells:
            return "update" if self.report.work.pairs else "distance"
        return "pick"

    @property
    def target(self) -> Pair | None:
        """The cell that the answer is for."""
        if self.task in ("update", "distance"):
            return self.cursor if self.cursor in self.open_cells else self.open_cells[0]
        return self.picked or self.cursor

    @property
    def finished(self) -> bool:
        merges = sum(entry.action == "merge" for entry in self.entries)
        return merges == len(self.question.lesson.data) - 1

    @property
    def goes_on(self) -> bool:
        """In a review with nothing to correct, what is typed is the next answer."""
        return not (self.finished or self.report.to_correct)

    @property
    def asked_cut(self) -> Cut | None:
        """Once the tree is finished: the cut on show if it is wrong or, in practice, the next.

        Homework comes with a question of its own.
        """
        if not self.finished or self.reviewed is None:
            return None
        if self.report.to_correct:
            shown = self.report.marks[self.reviewed]
            return shown.entry.cut if shown.needs_work else None
        return None if self.is_homework else next_cut(self.report)

    @property
    def _names(self) -> ClusterNames:
        return ClusterNames(self.question.lesson.data.labels, self.report.work)

    def _with_cut(self, text: str) -> "Exercise | None":
        """If the text is the clusters of a cut. They replace any earlier answer for that cut."""
        asked = self.asked_cut
        rows = cut_entries(text, self._names, asked) if self.finished else None
        if rows is None:
            return None
        # A wrong cut may have been a slip in where it lies, unless this is of the other kind.
        slip = asked and self.report.to_correct and bool(asked.clusters) == (not rows[0].value)
        replaced = {rows[0].cut, asked if slip else None} - {None}
        old = [mark for mark in self.report.marks if mark.entry.cut in replaced]
        slips = tuple(mark for mark in old if mark.verdict == "wrong")[:1]
        kept = tuple(entry for entry in self.entries if entry.cut not in replaced)
        result = self._changed(entries=(*kept, *rows), slips=self.slips + slips, uncorrected=None)
        wrong = [index for index in result.report.wrong if index >= len(kept)]
        return result.review([*wrong, len(result.entries) - 1][0])

    def filled(self, values: Sequence[str]) -> "Exercise":
        """A pasted row or column of numbers goes into the open cells, up to one that is refused."""
        if len(values) > len(self.open_cells) or self.task not in ("update", "distance"):
            message = _("{values} numbers were pasted, but {cells} cells are waiting for one.")
            cells = len(self.open_cells) if self.task in ("update", "distance") else 0
            raise InputError(message.format(values=len(values), cells=cells))
        result = self._with(cursor=None)
        for value in values:
            result = result.answered(value)
            if result.attempt and result.attempt.needs_work:
                break
        return result

    def moved(self, down: int, right: int) -> "Exercise":
        """The arrow keys move among the cells that can be answered, or through the review."""
        if self.reviewed is not None:
            return self.review(self.reviewed + down + right)
        if self.task == "height":
            return self
        if self.task != "pick" and self.target:
            at = self.open_cells.index(self.target) + down + right
            return self._with(
                cursor=self.open_cells[at % len(self.open_cells)], hints=0, attempt=None
            )
        live = self.report.work.live
        if self.cursor is None:
            return self._with(cursor=(live[0], live[1]))
        row, column = map(live.index, self.cursor)
        for _step in range(2):
            row, column = (row + down) % len(live), (column + right) % len(live)
            if row != column:
                break
        return self._with(cursor=(live[row], live[column]))

    def chosen(self, row: int, column: int) -> "Exercise":
        """A click on a cell."""
        if self.reviewed is not None:
            about = (at for at, e in enumerate(self.entries) if e.cell == pair_of(row, column))
            return self.review(next(about, self.reviewed)) if row != column else self
        if self.task in ("update", "distance"):
            cell = next((c for c in self.open_cells if pair_of(*c) == pair_of(row, column)), None)
            return (
                self._with(cursor=cell, hints=0, attempt=None)
                if cell and cell != self.target
                else self
            )
        live = self.report.work.live
        if row == column or not {row, column} <= set(live):
            return self
        first, second = sorted((row, column), key=live.index)
        if self.is_homework:
            return self._with(picked=(first, second))
        return self._entered(Entry("merge", first, second))

    def answered(self, text: str) -> "Exercise":
        if self.reviewed is not None:
            if not text.strip():
                return self.next_wrong()
            if self.goes_on:
                return self.resumed().answered(text)
            return self._with_cut(text) or self._corrected(self.reviewed, text)
        if self.task == "pick":
            pair = self._named_pair(text) if text.strip() else self.cursor
            return self.chosen(*pair) if pair else self
        if self.target is None or not (text.strip() or self.task == "height"):
            return self
        if self.task != "height" and (values := spaced_values(text)):
            return self.filled(values)
        value = typed(text) if text.strip() else None
        return self._entered(
            Entry("merge" if self.task == "height" else "update", *self.target, value)
        )

    def _named_pair(self, text: str) -> Pair:
        if pair := self._names.pair(text, self.report.work):
            return pair
        raise InputError(
            _(
                "Click a cell, move to it with the arrow keys, or type its two clusters with a "
                "space between."
            )
        )

    def _entered(self, entry: Entry) -> "Exercise":
        result = self._changed(
            entries=(*self.entries, entry), picked=None, cursor=None, hints=0, attempt=None
        )
        if self.style == "at once":
            attempt = result.report.marks[-1]
            if attempt.needs_work:
                slips = self.slips + (attempt,) * (attempt.verdict == "wrong")
                return self._with(attempt=attempt, slips=slips, cursor=(entry.first, entry.second))
            result = result._with(attempt=attempt)
        live = result.report.work.live
        if len(live) == 2 and result.task == "pick":
            last = live[0], live[1]
            result = result._with(picked=last) if self.is_homework else result._with(cursor=last)
        return result.checked() if result.finished else result

    def _corrected(self, index: int, text: str) -> "Exercise":
        """Once an entry is put right, the next wrong one comes up."""
        old = self.report.marks[index]
        labels = self.question.lesson.data.labels
        if old.entry.cut or (
            self.finished and not old.needs_work and not any(map(str.isdigit, text))
        ):
            message = _(
                "Type every item once, with commas between the clusters, as in “{example}”."
            )
            raise InputError(message.format(example=example_cut(labels)))
        if old.closest:
            raise InputError(_("To choose another pair, press “Redo from here”."))
        entries = list(self.entries)
        entries[index] = replace(entries[index], value=typed(text))
        result = self._changed(entries=tuple(entries), uncorrected=self.report)
        if old.verdict == "right" and index in result.report.wrong:
            message = _("{entry} is right as it stands. Choose the entry that you want to correct.")
            name = entry_name(old, student_names(self.report), self.report.replay.letter)
            raise InputError(message.format(entry=name))
        wrong = result.report.to_correct
        if old.verdict == "wrong" and index not in wrong:
            result = result._with(slips=(*self.slips, old))
        return result.next_wrong() if wrong and index not in wrong else result

    @property
    def to_redo(self) -> list[int]:
        """The entries that were worked from a number that has since been corrected."""
        marks = self.report.marks if self.uncorrected and self.question.has_tree else ()
        return [index for index, each in enumerate(marks) if OUTDATED in each.mistakes]

    def redoing(self, indices: Collection[int]) -> "Exercise":
        """As after a correction that left these entries to be redone."""
        marks = enumerate(self.report.marks)
        then = [replace(each, verdict="follows") if at in indices else each for at, each in marks]
        return self._changed(uncorrected=replace(self.report, marks=then))

    def among(self, places: Sequence[int | None], items: int) -> "Exercise":
        """For a question with so many items, in which the present ones have these places."""
        if list(places) == list(range(items)):
            return self
        entries = renumbered(self.entries, places, items)
        finished = sum(entry.action == "merge" for entry in entries) == items - 1
        return Exercise(
            self.question,
            self.style,
            self.first_distances,
            tuple(entries),
            slips=self.slips,
            reviewed=len(entries) - 1 if finished else None,
        )

    def hinted(self) -> "Exercise":
        if self.is_homework or self.reviewed is not None:
            return self
        wrong = self.attempt if self.attempt and self.attempt.needs_work else None
        return self._with(hints=min(self.hints + 1, MOST_HINTS), attempt=wrong)

    def undone(self) -> "Exercise":
        """Take back the last entry."""
        chosen = self.picked and len(self.report.work.live) > 2
        return self._with(picked=None) if chosen else self.before(len(self.entries) - 1)

    def before(self, entry: int) -> "Exercise":
        """Without this entry and all after it, and without the rest of its cut."""
        cut = self.entries[entry].cut if self.entries[entry:] else None
        kept = tuple(each for each in self.entries[:entry] if not cut or each.cut != cut)
        result = self._changed(entries=kept, picked=None, cursor=None, hints=0)
        return result.checked() if result.finished else result._changed(attempt=None, reviewed=None)

    def checked(self) -> "Exercise":
        """Mark the work, and go to the first wrong entry."""
        if not self.entries:
            return self
        result = self._changed(reviewed=0, picked=None, cursor=None, attempt=None, hints=0)
        return result.review([*result.report.to_correct, len(self.entries) - 1][0])

    def resumed(self) -> "Exercise":
        return self if self.finished else self._changed(reviewed=None)

    def review(self, index: int) -> "Exercise":
        return self._with(reviewed=min(max(index, 0), len(self.entries) - 1))

    def next_wrong(self) -> "Exercise":
        wrong = self.report.to_correct
        later = [index for index in wrong if index > (self.reviewed or 0)]
        return self.review((later or wrong)[0]) if wrong else self.resumed()
