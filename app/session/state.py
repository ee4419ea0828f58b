"""The document together with the view of it: the value that every command changes."""

from dataclasses import dataclass, replace
from typing import Literal

from app.explain.explanation import Explanation
from app.lesson.beat_state import Opened
from app.lesson.lesson import Lesson
from app.session.document import Document

Mode = Literal["replay", "compare", "interpret", "practise", "homework"]


@dataclass(frozen=True)
class View:
    """How the document is being looked at. It is never saved."""

    mode: Mode = "replay"
    explanation: Explanation = "formula"
    as_linkage: bool = False
    """The table of merges is shown as SciPy's linkage matrix."""
    opened: Opened | None = None
    pointed: int | None = None
    held: bool = False
    """The beat's answer is held back, while the class is asked for it."""
    returns_to: Mode | None = None
    """The exercise from which the editor was opened, whose answers must stay hidden."""

    @property
    def is_exercise(self) -> bool:
        """The student works, and the replay's answers stay out of sight."""
        return self.mode in ("practise", "homework")

    def cleared(self) -> "View":
        """With nothing opened, pointed at or held back."""
        return replace(self, opened=None, pointed=None, held=False)


@dataclass(frozen=True)
class State:
    document: Document
    view: View = View()

    @property
    def lesson(self) -> Lesson:
        return self.document.lesson

    @property
    def methods(self) -> tuple[str, ...]:
        lesson, mode = self.lesson, self.view.mode
        if mode == "interpret" and lesson.shown_topic() == "tanglegram":
            return lesson.method, lesson.rival_method()
        return lesson.comparable() if mode == "compare" else (lesson.method,)

    @property
    def cut_method(self) -> str:
        """The method on whose tree the cut's height is measured."""
        return self.methods[-1] if self.view.mode == "compare" else self.lesson.method

    def having(self, lesson: Lesson, view: View | None = None) -> "State":
        """A pointed cluster's number may mean another in the changed lesson, so it goes."""
        return State(
            replace(self.document, lesson=lesson), replace(view or self.view, pointed=None)
        )
