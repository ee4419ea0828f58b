"""The questions around saving: where to, whether first, and what if the file has changed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from algorithm.dataset import Dataset
from app.errors import InputError
from app.files.disk import readable
from app.files.lesson_file import SUFFIX
from app.language import _, joined
from app.lesson.terms import method_name, method_title
from app.session.document import Answers, AnswersKey, answers_key
from app.session.items import items_asked
from app.session.saving import FileChanged, Saving
from app.session.session import Session
from ui.common import dialogs

if TYPE_CHECKING:
    from app.session.answering import Answering
Then = Callable[[], object]
Write = Callable[[Path, Then, Callable[[InputError], None]], None]


def _nothing() -> None:
    pass


def _save_text(path: Path | None, without_file: str) -> str:
    """A button that writes over a file names it."""
    return _("Save to “{name}”").format(name=readable(path.name)) if path else without_file


class Saves:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        answering: Callable[[], "Answering"],
        saving: Saving,
    ) -> None:
        self._window, self._session = window, session
        self._answering, self._saving = answering, saving
        self.after_typing: Callable[[Then], object] = lambda then: then()
        """Goes on once the document holds all that has been typed."""
        self.saved: Callable[[Path], None] = lambda path: None

    def guard(
        self, proceed: Then, kept: Dataset | None = None, given_up: tuple[AnswersKey, ...] = ()
    ) -> None:
        """Go on once all work is saved or given up. Going on does not lose the data in `kept`."""
        guard = partial(self._guard_all, proceed, kept, given_up)
        self.after_typing(lambda: self._saving.when_idle(guard))

    def _guard_all(
        self, proceed: Then, kept: Dataset | None, given_up: tuple[AnswersKey, ...]
    ) -> None:
        document, again = self._session.document, partial(self.guard, proceed, kept)
        # Answers come first, because their file holds the data too; and first, those on show.
        if unsaved := [each for each in document.unsaved_answers if each.key not in given_up]:
            shown = answers_key(document.lesson, self._session.view.mode != "practise")
            answers = min(unsaved, key=lambda each: each.key != shown)
            discarded = partial(again, (*given_up, answers.key))
            self._ask_about_answers(answers, partial(again, given_up), discarded)
        elif document.lesson.data is kept and not document.unfinished:
            proceed()
        else:
            self._guard_data(proceed)

    def guard_answers(self, answers: Answers | None, proceed: Then) -> None:
        if answers and answers.is_unsaved:
            self._ask_about_answers(answers, proceed, proceed)
        else:
            proceed()

    def _ask_about_answers(self, answers: Answers, saved: Then, discarded: Then) -> None:
        text = _("Save your practice of {method}? Otherwise its answers will be lost.")
        if answers.exercise.is_homework:
            text = _("Save the homework that you have typed? Otherwise it will be lost.")
        if set(items_asked(answers.lesson)) != set(items_asked(self._session.lesson)):
            text = joined(text, _("It is from before items were added or removed."))
        dialogs.ask(
            self._window,
            text.format(method=method_title(answers.lesson.method)),
            {
                _save_text(answers.path, _("Save answers…")): partial(
                    self.save_answers, answers, saved
                ),
                _("Discard answers"): discarded,
            },
        )

    def _guard_data(self, proceed: Then) -> None:
        if not self._session.document.has_unsaved_data:
            proceed()
            return
        save = partial(
            self.save_lesson, partial(self._saving.when_idle, partial(self._guard_data, proceed))
        )
        text = _save_text(self._session.document.path, _("Save lesson…"))
        dialogs.ask(
            self._window,
            _("The data that you have entered or edited is not saved."),
            {text: save, _("Discard changes"): proceed},
        )

    @property
    def saves_answers(self) -> bool:
        """Whether Save means the answers on show, rather than the lesson."""
        view = self._session.view
        held = self._session.document.answers_for(view.mode == "homework")
        return view.is_exercise and bool(held and held.exercise.entries)

    def save(self, rename: bool = False) -> None:
        if self.saves_answers:
            self.save_answers(self._answering().answers, rename=rename)
        else:
            self.save_lesson(rename=rename)

    def save_lesson(self, then: Then = _nothing, rename: bool = False) -> None:
        self.after_typing(partial(self._save_lesson, then, rename))

    def _save_lesson(self, then: Then, rename: bool) -> None:
        document = self._session.document
        try:
            document.check_finished()
        except InputError as error:
            dialogs.tell(self._window, error)
            return
        name, kinds = document.lesson.title or _("Untitled"), _("Lessons") + f" (*{SUFFIX})"
        choose = partial(dialogs.choose_target, self._window, _("Save lesson"), name, kinds)
        self._save(self._saving.save_lesson, None if rename else document.path, choose, then)

    def save_answers(self, answers: Answers, then: Then = _nothing, rename: bool = False) -> None:
        method = "" if answers.exercise.is_homework else method_name(answers.lesson.method)
        name = " - ".join(filter(None, [answers.lesson.title, method, _("Answers")]))
        choose = partial(
            dialogs.choose_target, self._window, _("Save answers"), name, "CSV (*.csv)"
        )
        write = partial(self._saving.save_answers, self._answering().updated(answers))
        self._save(write, None if rename else answers.path, choose, then)

    def _save(
        self,
        write: Write,
        path: Path | None,
        choose: Callable[[Callable[[Path], object]], None],
        then: Then,
    ) -> None:
        def overwrite(target: Path) -> None:
            self._saving.stamps.pop(target, None)
            self._save(write, target, choose, then)

        def chosen(target: Path) -> None:
            if target == self._session.document.source:
                message = _("“{name}” is the file that you opened. Choose another name.")
                raise InputError(message.format(name=readable(target.name)))
            overwrite(target)

        if path is None:
            choose(chosen)
            return

        def done() -> None:
            self.saved(path)
            then()

        def failed(error: InputError) -> None:
            choices: dict[str, Then] = {_("Save under another name…"): partial(choose, chosen)}
            if isinstance(error, FileChanged):
                choices[_("Replace it")] = partial(overwrite, path)
            dialogs.ask(self._window, joined(str(error), _("Your work is not saved.")), choices)

        write(path, done, failed)
