"""The data editor, beside which the matrix, formula and tree follow live."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMenu

from algorithm.dataset import Kind
from app.draft import Draft, Edits, cell_value
from app.errors import InputError
from app.language import N_, _
from app.lesson.beats import Beat
from app.lesson.lesson import Lesson
from app.session import Mode, Session
from ui.common import dialogs
from ui.common.controls import Button, MenuButton, add_item, column, holder, label, row
from ui.data.draft_table import DraftTable
from ui.panels.card import Card


class Editor(QObject):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._edits = Edits(Draft.blank("points"))
        self.is_open = False
        self._loaded = self._touched = False
        self._loads = 0
        self._came_from: Mode | None = None
        self._problem = ""
        self.table = DraftTable(self.change)
        self.status = label(kind="note", wrap=True)
        self.undo = Button(N_("Undo"), lambda: self.move_in_history(-1), "tab")
        self.redo = Button(N_("Redo"), lambda: self.move_in_history(1), "tab")
        self._menu = MenuButton(N_("Add or remove"), self._fill_menu, "tab")
        self.done = Button(N_("Done"), self.finish, "main")
        self.card = Card(
            holder(column((self.table, 1), row((self.status, 1), self.done))),
            self.undo,
            self.redo,
            self._menu,
        )

    @property
    def draft(self) -> Draft:
        return self._edits.draft

    @property
    def hides_results(self) -> bool:
        """A student who is typing in a problem does not want to see it solved."""
        return self._came_from is not None

    @property
    def has_data(self) -> bool:
        return self._loaded and self.draft.data is not None

    @property
    def unfinished(self) -> str:
        """Why what has been typed is not all in the lesson; empty if it is."""
        return (self._problem or self.draft.gap()) if self.is_open and self._touched else ""

    @property
    def is_ahead(self) -> bool:
        """An edit is not in the lesson, because computing it was cancelled."""
        behind = self.draft.data is not self._session.wanted.lesson.data
        return self.is_open and self._touched and behind and not self.unfinished

    def commit(self) -> bool:
        """Bring all that is typed into the lesson. False if the cell being typed is no number."""
        accepted = self.table.commit()
        if self.is_ahead:
            self._follow()
        return accepted

    def open(self, kind: Kind | None = None) -> None:
        """On the present data or, given a kind, on a blank table."""
        session = self._session
        session.cancel()
        self._edits = Edits(Draft.blank(kind) if kind else Draft(session.state.lesson.data))
        self.is_open, self._loaded, self._touched, self._problem = True, kind is None, False, ""
        self._loads = session.state.loads
        self._came_from = session.state.mode if session.state.is_exercise else None
        self.table.show_draft(self.draft)
        session.set_mode("replay")
        if session.wanted.lesson.beat.stage == "data":
            session.go_to(Beat("distances"))
        self.table.begin()

    def finish(self, then: Callable[[], None] = lambda: None) -> None:
        def close() -> None:
            self.is_open = False
            self._session.set_mode(self._came_from or "replay")
            then()

        if not self.commit():
            return
        if problem := self.unfinished:
            dialogs.ask(
                self.card,
                f"{problem} {_('What is unfinished will be left out.')}",
                {_("Leave it out"): close},
            )
        else:
            close()

    def change(self, edit: Callable[[Draft], Draft], continues: bool = False) -> bool:
        # When other data closes the editor, Qt still hands in the cell that was being typed.
        if not self.is_open:
            return False
        try:
            self._edits.push(edit(self.draft), continues)
        except InputError as error:
            self.status.setText(str(error))
            return False
        self._follow()
        return True

    def move_in_history(self, by: int) -> None:
        if self._edits.can_move(by):
            place = self.draft.place
            self._edits.move(by)
            self._follow()
            if place and by < 0:
                self.table.go_to(*place)

    def refuse(self, error: InputError) -> None:
        """The draft is complete, but the metric cannot measure it."""
        self._problem = str(error)
        self.refresh()

    def _follow(self) -> None:
        session, data = self._session, self.draft.data
        session.keep_data()
        self._touched, self._problem = True, ""
        self.table.show_draft(self.draft)
        if data is None:
            session.changed()
        elif self._loaded:
            session.edit(data)
        else:
            self._loaded, self._loads = True, session.wanted.loads + 1
            lesson = Lesson(data, method=session.wanted.lesson.method, beat=Beat("distances"))
            session.load(lesson, edited=True)

    def _placed(self, item: int, coordinates: Sequence[float]) -> list[tuple[int, int, float]]:
        axes = self._session.state.lesson.axes or range(len(self.draft.table.columns))
        return [(item, column, value) for column, value in zip(axes, coordinates, strict=False)]

    def add_point(self, coordinates: Sequence[float]) -> None:
        """Measurements that the plot does not show begin at their mean."""
        table = self.draft.table
        means = [
            (len(table), c, float(f"{mean:.4g}"))
            for c, mean in enumerate(np.nanmean(table.values, axis=0))
        ]
        self.change(lambda draft: draft.with_values(means + self._placed(len(table), coordinates)))

    def move_point(self, item: int, coordinates: Sequence[float], begins: bool) -> None:
        if self._in_step(item):
            self.change(
                lambda draft: draft.with_values(self._placed(draft.complete[item], coordinates)),
                not begins,
            )

    def remove_point(self, item: int) -> None:
        if self._in_step(item) and len(self.draft.complete) > 2:
            self.change(lambda draft: draft.without_items([draft.complete[item]]))

    def _in_step(self, item: int) -> bool:
        """Whether the plot's items are still the draft's."""
        return item < len(self.draft.complete) == len(self._session.state.lesson.data)

    def paste(self) -> None:
        """A block of cells goes in from the current one on."""
        lines = QApplication.clipboard().text().rstrip("\r\n").splitlines()
        top, left = self.table.current_cell()

        def pasted(draft: Draft) -> Draft:
            cells = []
            for down, line in enumerate(lines):
                for right, text in enumerate(line.split("\t")):
                    if top + down >= 0 and left + right >= 0:
                        cells.append((top + down, left + right, cell_value(text)))
                    elif top + down >= 0 or (left + right >= 0 and not draft.is_matrix):
                        draft = (
                            draft.with_label(top + down, text)
                            if top + down >= 0
                            else draft.with_header(left + right, text)
                        )
            return draft.with_values(cells) if cells else draft

        self.change(pasted)

    def _fill_menu(self, menu: QMenu) -> None:
        items, (_item, measurement) = self.table.selected_items(), self.table.current_cell()
        add_item(
            menu,
            _("Remove the selected items"),
            lambda: self.change(lambda d: d.without_items(items)),
        ).setEnabled(bool(items))
        if not self.draft.is_matrix:
            columns = len(self.draft.table.columns)
            add_item(menu, _("Add a measurement"), lambda: self.change(Draft.with_new_column))
            remove = add_item(
                menu,
                _("Remove this measurement"),
                lambda: self.change(lambda d: d.without_column(measurement)),
            )
            remove.setEnabled(columns > 1 and 0 <= measurement < columns)

    def refresh(self) -> None:
        if self._session.wanted.loads != self._loads:
            self.is_open = False
        if not self.is_open:
            return
        self.card.head(_("Edit the data"))
        self._menu.show_text(_("More"))
        self.undo.setEnabled(self._edits.can_move(-1))
        self.redo.setEnabled(self._edits.can_move(1))
        if self.draft.is_matrix:
            help_text = _(
                "Type one triangle, pressing Enter after each distance; the other mirrors it."
            )
        elif self.has_data:
            help_text = _(
                "On the plot: drag a point, double-click to add one, right-click to remove one."
            )
        else:
            help_text = _("Type each value and press Enter. A new row appears as you go.")
        self.status.setText(
            self._problem or (self.draft.gap() if self.has_data else "") or help_text
        )
