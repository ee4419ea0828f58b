"""What to read out when the screen changes, for someone who cannot see it."""

from app.explain.sentence import plain
from app.scenes.spoken import spoken_cell, spoken_working
from app.session.screen import EmptyScreen, ExerciseScreen, ReplayScreen, Screen

Remark = tuple[str, object]
"""Words, and the very object that they are about: the same verdict on a new answer is news."""


class Commentary:
    """It reads only the screen's scenes, and so says nothing that they hide."""

    def __init__(self) -> None:
        self._said: list[Remark] = []

    def news(self, screen: Screen) -> str:
        said, self._said = self._said, _remarks(screen)
        return "\n".join(
            words
            for words, about in self._said
            if words and not any(words == old and about is subject for old, subject in said)
        )


def _remarks(screen: Screen) -> list[Remark]:
    sentence: Remark = plain(screen.sentence), None
    match screen:
        case ExerciseScreen(columns=(panels,)):
            exercise, grid = panels.exercise, panels.matrix.scene
            cursor = ""
            if grid.focus and exercise.task == "pick":
                row, column = grid.focus
                value = spoken_cell(grid, row, column)
                cursor = f"{grid.row_name(row)}, {grid.column_name(column)}: {value}"
            return [
                (plain(panels.feedback), panels.complaint or exercise.attempt),
                (spoken_working(panels.formula.scene) if exercise.hints else "", None),
                sentence,
                (cursor, None),
            ]
        case ReplayScreen(columns=(replayed,)) if replayed.state.opened_cell:
            return [sentence, (spoken_working(replayed.formula.scene), None)]
        case EmptyScreen():
            return [sentence, (screen.reason, None)]
    return [sentence]
