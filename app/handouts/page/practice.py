"""The page's practice: an answer table in words, with its matrices, hints and trees.

A place in a matrix is its row and column in the HTML table, whose headers are row and column 0.
"""

from collections.abc import Sequence
from dataclasses import replace

from app.explain.sentence import Span, say
from app.files.spreadsheet import as_csv
from app.handouts.document import plain_table
from app.handouts.html import table_html
from app.handouts.page.pieces import Json, Pieces, heading
from app.language import _
from app.practice.answer_table import AnswerTable, Blank, Position, Row
from app.practice.answers import answer_rows
from app.practice.entries import Entry
from app.practice.exercise import MOST_HINTS, Exercise
from app.practice.feedback import UNEXPLAINED, explanation, kind_names, kinds, student_names
from app.practice.prompts import feedback, prompt, working
from app.practice.report import Mark
from app.practice.student_matrix import Pair
from app.scenes import exercise as scenes
from app.scenes.model import Grid
from app.scenes.trees import dendrogram_title


def _place(grid: Grid, cell: Pair) -> list[int]:
    rows, columns = [*grid.rows.tolist(), grid.new_row], grid.columns.tolist()
    return [rows.index(cell[0]) + 1, columns.index(cell[1]) + 1]


class _Practice:
    def __init__(self, table: AnswerTable, labels: Sequence[str], pieces: Pieces) -> None:
        self._labels, self._pieces, self._replay = labels, pieces, table.question.replay
        self._numbers = {position: number for number, position in enumerate(table.positions)}

    def _outcome(self, mark: Mark) -> int:
        """The verdict, what to say, and the kind of mistake: in words, and as `check` has it."""
        names = (kinds(mark) or [UNEXPLAINED]) if mark.verdict == "wrong" else []
        message = explanation(mark, self._replay)
        return self._pieces.add([mark.verdict, message, kind_names(names), " ".join(names)])

    def _outcomes(self, blank: Blank) -> list[list[int]]:
        """Many bands share one mark."""
        marks = {id(band.mark): band.mark for bands in blank.bands for band in bands}
        outcomes = {key: self._outcome(mark) for key, mark in marks.items()}
        return [[outcomes[id(band.mark)] for band in bands] for bands in blank.bands]

    def _line(self, exercise: Exercise, entry: Entry) -> str:
        """The entry's line in an answers file, up to its value."""
        merges = [each for each in exercise.entries if each.action == "merge"]
        return as_csv(answer_rows([*merges, replace(entry, value=None)], self._labels)[-1:])[:-1]

    def _matrix(self, exercise: Exercise) -> int:
        return self._pieces.table(replace(scenes.matrix(exercise), marks={}))

    def _merges(self, finished: Exercise) -> int:
        """The student's own merges and their heights, which stand where the matrix was."""
        scene, names = scenes.dendrogram(finished), student_names(finished.report)
        rows = [
            [str(merge + 1), *map(names.short, scene.tree.pair(merge)), scene.height_text(height)]
            for merge, height in enumerate(scene.heights.tolist())
        ]
        table = plain_table([["", _("Cluster"), _("Joined with"), _("Height")], *rows])
        return self._pieces.add(heading(_("Merges")) + table_html(table))

    def tree(self, exercise: Exercise) -> list[int]:
        title, scene = dendrogram_title(self._replay), scenes.dendrogram(exercise)
        key = self._replay.method.name, tuple(exercise.report.work.pairs)
        return self._pieces.picture(title, "", scene, key)

    def _hints(self, exercise: Exercise) -> list[int]:
        hints = [self._pieces.sentence(feedback(exercise := exercise.hinted()))]
        for _hint in range(MOST_HINTS - 1):
            hints.append(self._pieces.working(working(exercise := exercise.hinted())))
        return hints

    def _blank(self, exercise: Exercise, blank: Blank) -> Json:
        entry = blank.entry
        exercise = exercise.chosen(entry.first, entry.second)
        grid, names = scenes.matrix(exercise.hinted()), student_names(exercise.report)
        first, second = (names.short(cluster) for cluster in reversed(entry.cell))
        places = [_place(grid, (entry.first, entry.second))]
        sources = {cell: role for cell, role in grid.marks.items() if role != "cursor"}
        # Half a unit below a band's first number, where no typed number can lie.
        starts = [
            [(band.first - 0.5) / 10**decimals for band in bands]
            for decimals, bands in enumerate(blank.bands)
        ]
        return {
            "prompt": self._pieces.sentence(prompt(exercise)),
            "name": f"{self._replay.letter}({first}, {second})",
            "line": self._line(exercise, entry),
            "value": blank.shown,
            "places": places if grid.new_row else [places[0], places[0][::-1]],
            "sources": [[*_place(grid, cell), role] for cell, role in sources.items()],
            "hints": self._hints(exercise),
            "starts": self._pieces.add(starts),
            "outcomes": self._outcomes(blank),
        }

    def row(self, row: Row) -> Json:
        return {
            "matrix": self._matrix(row.exercise) if row.blanks else self._merges(row.exercise),
            "tree": self.tree(row.exercise),
            "blanks": [self._blank(row.exercise, blank) for blank in row.blanks],
            "then": self._numbers[row.then],
        }

    def position(self, position: Position) -> Json | None:
        if not position.rows:
            return None
        exercise, usual = position.exercise, next(iter(position.rows))
        grid, names = scenes.matrix(exercise), student_names(exercise.report)
        left_out = say(
            _("This page leaves that branch out, so go on with {a} and {b}, which tie with it."),
            a=Span(names(usual[0]), "a"),
            b=Span(names(usual[1]), "b"),
        )
        picks = {
            ",".join(map(str, _place(grid, pair))): {
                "line": self._line(exercise, mark.entry),
                "outcome": self._outcome(mark),
                "row": self.row(position.rows[pair]) if pair in position.rows else None,
            }
            for pair, mark in position.picks.items()
        }
        hinted = exercise.hinted()
        return {
            "prompt": self._pieces.sentence(prompt(exercise)),
            "matrix": self._matrix(exercise),
            "picks": picks,
            "usual": _place(grid, usual),
            "leftOut": self._pieces.sentence(left_out),
            "hints": [self._pieces.sentence(feedback(e)) for e in (hinted, hinted.hinted())],
        }


def practice(table: AnswerTable, labels: Sequence[str], pieces: Pieces) -> Json:
    """`labels` are the items' names in an answers file."""
    writer, first = _Practice(table, labels, pieces), table.first_distances
    return {
        "tree": writer.tree(table.positions[0].exercise),
        "firstDistances": first and writer.row(first),
        "positions": [writer.position(position) for position in table.positions],
    }
