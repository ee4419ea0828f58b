"""A marked class: the lists on the left, and the chosen student's work on the right."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QSizePolicy, QStackedLayout, QWidget

from app.classroom.gradebook import Gradebook
from app.classroom.grading import Grader
from app.classroom.review import Review
from app.files.disk import check_output, readable, write_atomically
from app.jobs import Runner
from app.language import N_, _, joined
from app.lesson.lesson import Lesson
from app.practice.feedback import convention_note
from app.practice.script_report import outcome
from ui.classroom.lists import MistakeList, StudentList
from ui.classroom.work import StudentWork
from ui.common import dialogs
from ui.common.controls import Button, column, holder, label, named, row
from ui.common.notice import Notice
from ui.common.window_style import Follower, as_tooltip, refresh_followers


def choose_class(
    window: QWidget, runner: Runner, lesson: Lesson, inputs: Sequence[Path], zipped: bool
) -> None:
    """Answers that name no problem are marked against `lesson`, which came from `inputs`."""

    def chosen(path: Path) -> None:
        runner.start(
            lambda progress: Gradebook.of([path], Grader.assuming(lesson), (), progress),
            lambda book: ClassWindow(window, book, path, inputs).show(),
            lambda error: dialogs.tell(window, error),
        )

    if zipped:
        dialogs.choose_file(window, _("Mark a class"), "Zip (*.zip)", chosen)
    else:
        dialogs.choose_folder(window, _("Mark a class"), chosen)


class ClassWindow(QDialog):
    def __init__(
        self, window: QWidget, book: Gradebook, path: Path, inputs: Sequence[Path]
    ) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._book, self._name, self._inputs = book, readable(path.stem), [*inputs, *book.sources]
        self._chosen = 0
        self.students, self.mistakes = StudentList(self, book), MistakeList(self, book)
        self.work = StudentWork()
        self.summary, self.notice = label(wrap=True), Notice()
        self.heading, self.details = label(kind="heading"), label(kind="note", wrap=True)
        self.reason = label(kind="prose", wrap=True)
        self.outcome, self.warning = label(), label(kind="problem", wrap=True)
        self._compose()
        self.students.chosen.connect(self._show_student)
        self.mistakes.chosen.connect(lambda at: self.students.keep_to(self.mistakes.mistake(at)))
        Follower(self, self._retell)
        refresh_followers(self.work)
        self.mistakes.selectRow(0)
        self.students.setFocus()
        self.setGeometry(window.geometry())

    def _compose(self) -> None:
        named(self.students, N_("Gradebook"))
        named(self.mistakes, N_("Commonest mistakes"))
        self.reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.reason.setMargin(40)
        for text in (self.heading, self.details, self.warning, self.reason):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._pages = QStackedLayout()
        self._pages.addWidget(self.work)
        self._pages.addWidget(self.reason)
        save = Button(N_("Save the gradebook…"), self._save, "main")
        lists = holder(column((self.students, 68), (self.mistakes, 32)))
        student = holder(
            column(
                row((self.heading, 1), self.outcome),
                self.details,
                self.warning,
                (holder(self._pages), 1),
                spacing=3,
            )
        )
        layout = column(
            row((self.summary, 1), (self.notice, 1), save),
            (row((lists, 33), (student, 67), spacing=12), 1),
        )
        layout.setContentsMargins(12, 10, 12, 10)
        self.setLayout(layout)

    def _retell(self) -> None:
        self.setWindowTitle(f"{self._name} – {_('Mark a class')}")
        passed = len(self._book.attachments)
        others = _("Other files, passed over: {count}.").format(count=passed) if passed else ""
        self.summary.setText(joined(self._book.summary(), others))
        self.summary.setToolTip(as_tooltip("\n".join(self._book.attachments[:30])))
        self._show_student(self._chosen)

    def _show_student(self, index: int) -> None:
        self._chosen, grade = index, self._book.grades[index]
        scale = convention_note(grade.report) if grade.report else ""
        self.heading.setText(grade.student)
        self.outcome.setText(outcome(grade.report) if grade.report else "")
        details = Path(grade.file).name, grade.against, scale
        self.details.setText("  ·  ".join(filter(None, details)))
        self.details.setToolTip(as_tooltip(grade.file))
        self.warning.setText(self._book.warning(grade))
        self.warning.setVisible(bool(self.warning.text()))
        self.reason.setText(grade.error)
        self._pages.setCurrentWidget(self.work if grade.report else self.reason)
        if grade.report:
            self.work.start_afresh()
            self.work.show_review(Review.of(grade.report))

    def _save(self) -> None:
        def write(path: Path) -> None:
            check_output(path, self._inputs)
            write_atomically(path, self._book.file())
            self.notice.say(_("Saved: {path}").format(path=readable(path)))

        title = _("Gradebook")
        dialogs.choose_target(self, title, f"{self._name} - {title}", "CSV (*.csv)", write)
