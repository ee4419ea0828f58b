"""Choosing a set of problem sheets."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from app.errors import InputError
from app.handouts.document import Paper
from app.handouts.sheet_folder import FORMATS, WHOLE_SET, OtherProblems
from app.handouts.variants import Marks, ProblemSet
from app.jobs import Progress
from app.language import N_, _, joined
from app.practice.problems import Recipe
from app.session.document import Document
from ui.common import dialogs
from ui.common.controls import holder, label, row
from ui.export.sheets import write_sheets
from ui.practice.problem_dialog import RecipeFields

Start = Callable[[Path, Callable[[Progress], str], Callable[[InputError], None]], None]

_PARTS = N_("Distances"), N_("Each merge"), N_("Dendrogram"), N_("Cut")


class SheetsDialog(dialogs.Form):
    def __init__(
        self,
        window: QWidget,
        document: Document,
        paper: Paper,
        inputs: Sequence[Path],
        start: Start,
    ) -> None:
        super().__init__(window, _("Problem sheets"), _("Choose a folder…"))
        self._window, self._document, self._inputs, self._start = window, document, inputs, start
        self.source, self.title, self.format = QComboBox(), QLineEdit(), QComboBox()
        self.count, self.seed = dialogs.spin_box(1, 500, 30), dialogs.spin_box(0, 10**9 - 1, 1)
        self.marks = [dialogs.spin_box(0, 99, each) for each in Marks()]
        self.source.addItems([_("Generated problems"), _("The open data, with its method and cut")])
        self.format.addItems([_(name) for name in FORMATS.values()])
        self._paper = paper
        self.add(_("Format"), self.format)
        self.add(_("Problems"), self.source)
        self.add(_("Title"), self.title)
        self.add(_("Variants"), self.count)
        self.fields = RecipeFields(self, Recipe(0, document.lesson.method))
        self.add(_("Seed"), self.seed)
        parts = row()
        for name, box in zip(_PARTS, self.marks, strict=True):
            box.setAccessibleName(_(name))
            parts.addLayout(row(label(name, "note"), box, spacing=4))
        self.add(_("Marks"), marks := holder(parts))
        self.format.currentIndexChanged.connect(
            lambda: marks.setEnabled(self._format not in WHOLE_SET)
        )
        self.source.currentIndexChanged.connect(self._follow_source)

    @property
    def _format(self) -> str:
        return list(FORMATS)[self.format.currentIndex()]

    def _follow_source(self, own_data: int) -> None:
        fields = self.fields
        for field in (self.count, self.seed, fields.method, fields.items, fields.kind, fields.ties):
            field.setEnabled(not own_data)
        self.problem.hide()

    def _problems(self) -> ProblemSet:
        lesson, title = self._document.lesson, " ".join(self.title.text().split())
        marks = Marks(*(box.value() for box in self.marks))
        if self.source.currentIndex():
            self._document.check_finished()
            return ProblemSet.of_lesson(lesson, title, marks)
        recipe = replace(self.fields.recipe(), seed=self.seed.value())
        scale = lesson.scale_for(recipe.method).name
        return ProblemSet(recipe, self.count.value(), scale, None, title, marks)

    def accept(self) -> None:
        try:
            problems = self._problems()
        except InputError as error:
            self.complain(error)
            return
        window, inputs, start, source = self._window, self._inputs, self._start, problems.source
        form = self._format, self._paper
        name = source.code if isinstance(source, Recipe) else problems.title or source.title
        kind, use = _("Problem sheets"), ""
        if self._format == "moodle":
            kind, use = _("Moodle quiz"), _("Import {file} into Moodle’s question bank.")
            use = use.format(file=WHOLE_SET["moodle"])
        super().accept()

        def write(folder: Path, force: bool) -> None:
            def failed(error: InputError) -> None:
                if isinstance(error, OtherProblems):
                    dialogs.ask(window, str(error), {_("Replace the whole set"): replace_all})
                else:
                    dialogs.tell(window, error)

            def job(progress: Progress) -> str:
                return joined(write_sheets(folder, problems, *form, force, inputs, progress), use)

            replace_all = partial(write, folder, True)
            start(folder, job, failed)

        own_folder = dialogs.as_file_name(f"{kind} {name}".strip())
        dialogs.choose_folder(window, kind, lambda at: write(at / own_folder, False))
