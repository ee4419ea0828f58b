"""The menus, and the keys that work wherever the focus is."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from algorithm.methods import METHODS
from app.explain.explanation import Explanation
from app.language import LANGUAGES, N_, _
from ui.common.controls import add_item, filled_on_opening
from ui.common.window_style import Follower
from ui.desktop.keyboards import number_row_digit
from ui.desktop.toolbar import MODES
from ui.desktop.workspace import Workspace
from ui.export.clipboard import selecting_table
from ui.modes.replay import fill_tree_menu


class Menus:
    """Made once the window's parts exist. Menus are filled as they open; keys are always live."""

    def __init__(self, window: Workspace) -> None:
        self._window = window
        self._keys: dict[str, QAction] = {}
        self._bind_keys()
        titles = {
            N_("&File"): self._file,
            N_("&Edit"): self._edit,
            N_("&View"): self._view,
            N_("&Help"): self._help,
        }
        for title, fill in titles.items():
            menu = filled_on_opening(window.menuBar().addMenu(""), fill)
            # macOS hides a menu for as long as it is empty.
            menu.addAction("…")
            Follower(menu, lambda menu=menu, title=title: menu.setTitle(_(title)))  # type: ignore[misc]

    def _bind(self, keys: str, act: Callable[[], object]) -> None:
        action = self._keys[keys.split()[0]] = QAction(self._window)
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        action.triggered.connect(lambda: act())
        self._window.addAction(action)

    def _bind_keys(self) -> None:
        window, bind = self._window, self._bind
        session, transport, documents, appearance = (
            window.session,
            window.transport,
            window.documents,
            window.appearance,
        )

        def replaying(act: Callable[[], object]) -> Callable[[], object]:
            return lambda: not session.view.is_exercise and act()

        def playing(act: Callable[[], object]) -> Callable[[], object]:
            return replaying(lambda: session.view.mode != "interpret" and act())

        def answering(act: Callable[[], object]) -> Callable[[], object]:
            return lambda: window.is_answering and act()

        for by, arrow, page in ((1, "Right", "PgDown"), (-1, "Left", "PgUp")):
            bind(arrow, replaying(partial(transport.step, by)))
            # A clicker has only these two keys, so they cut the finished tree too.
            bind(page, replaying(partial(transport.step, by, cutting=True)))
            bind(f"Shift+{arrow} Shift+{page}", replaying(partial(transport.step, by, True)))
        bind("Space", playing(transport.toggle))
        bind("Home", playing(transport.to_start))
        bind("End", playing(transport.to_end))
        for number, method in enumerate(METHODS, 1):
            bind(str(number), partial(session.set_method, method))
        for key, explanation in zip("FDS", get_args(Explanation), strict=True):
            bind(key, partial(session.explain, explanation))
        for key, mode in zip("RCIPH", MODES, strict=True):
            bind(f"{key} Ctrl+Shift+{key}", partial(window.set_mode, mode))
        for arrow, (down, right) in {
            "Right": (0, 1),
            "Left": (0, -1),
            "Down": (1, 0),
            "Up": (-1, 0),
        }.items():
            bind(f"Ctrl+{arrow}", partial(window.open_neighbour, down, right))
            if down:
                bind(arrow, replaying(partial(session.cut_by, down)))
        for number in range(5):
            bind(f"Alt+{number + 1}", partial(window.enlarge, number))
        bind("F2", answering(lambda: window.answering.do(lambda each: each.hinted())))
        bind("F9", answering(lambda: window.answer_bar.check_work()))
        bind("Ctrl+D", appearance.switch_theme)
        bind("T", session.follow_tie)
        bind("A", self._switch_asking)
        bind("Esc", window.escape)
        bind("F11 F5", appearance.switch_full_screen)
        bind("Ctrl++ Ctrl+= Ctrl+;", partial(appearance.zoom, 1))
        bind("Ctrl+-", partial(appearance.zoom, -1))
        bind("Ctrl+0", partial(appearance.zoom, 0))
        bind("Ctrl+O", documents.open)
        bind("Ctrl+C", window.clipboard.copy_selection)
        bind("Ctrl+V", self._paste)
        bind("Ctrl+E", window.edit_data)
        bind("Ctrl+N", partial(window.type_data, "points"))
        bind("Ctrl+M", partial(window.type_data, "distances"))
        bind("Ctrl+S", window.saves.save)
        bind("Ctrl+Shift+S", partial(window.saves.save, rename=True))
        bind("Ctrl+Z", partial(self._undo, -1))
        bind("Ctrl+Shift+Z Ctrl+Y", partial(self._undo, 1))
        bind("Ctrl+Q", window.close)
        bind("?", self._show_keys)
        bind("F1", self._show_guide)

    def press_digit(self, event: QKeyEvent) -> bool:
        """Treat a key of the number row as its digit. False if that is no shortcut."""
        if not (digit := number_row_digit(event)):
            return False
        keys = QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(ord(digit)))).toString()
        if action := self._keys.get(keys):
            action.trigger()
        return action is not None

    def _item(self, menu: QMenu, text: str, key: str, checked: bool | None = None) -> QAction:
        shown = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
        return add_item(menu, f"{text}\t{shown}", self._keys[key].trigger, checked)

    def _paste(self) -> None:
        window = self._window
        offer = QApplication.clipboard().mimeData()
        if offer is None or (window.editor.is_open and window.editor.paste(offer.text())):
            return
        if not (window.is_answering and window.exercise_actions.paste(offer.text())):
            window.documents.take(offer)

    @property
    def _can_take_back(self) -> bool:
        """In a review it would not be clear which answer goes."""
        window = self._window
        return window.is_answering and window.answering.exercise.reviewed is None

    def _undo(self, by: int) -> None:
        window = self._window
        if window.editor.is_open:
            window.editor.move_in_history(by)
        elif by < 0 and self._can_take_back:
            window.answering.do(lambda exercise: exercise.undone())

    def _switch_asking(self) -> None:
        preferences = self._window.preferences
        preferences.ask_first = not preferences.ask_first
        self._window.session.set_asking(preferences.ask_first)
        on = _("Ask first is on: each answer waits for one more key press.")
        self._window.notice.say(on if preferences.ask_first else _("Ask first is off."))

    def _mark_class(self, zipped: bool) -> None:
        from ui.classroom.class_window import choose_class

        window = self._window
        choose_class(window, window.reading, window.session.lesson, window.exports.inputs, zipped)

    def _show_keys(self) -> None:
        from ui.desktop.help import show_keys

        show_keys(self._window)

    def _show_guide(self) -> None:
        from ui.desktop.help import show_guide

        show_guide(self._window)

    def data(self, menu: QMenu) -> None:
        self._window.documents.fill_examples(menu)
        menu.addSeparator()
        self._opening(menu)
        self._new_data(menu)
        self._item(menu, _("Edit the data"), "Ctrl+E", self._window.editor.is_open)

    def _new_data(self, menu: QMenu) -> None:
        self._item(menu, _("Paste a table"), "Ctrl+V")
        self._item(menu, _("Type points"), "Ctrl+N")
        self._item(menu, _("Type a distance matrix"), "Ctrl+M")

    def _opening(self, menu: QMenu) -> None:
        documents = self._window.documents
        self._item(menu, _("Open…"), "Ctrl+O")
        documents.fill_recent(menu.addMenu(_("Open recent")))
        if documents.source:
            add_item(menu, _("Change how the table is read…"), documents.read_again)

    def _file(self, menu: QMenu) -> None:
        self._new_data(menu.addMenu(_("New data")))
        self._opening(menu)
        self._window.documents.fill_examples(menu.addMenu(_("Examples")))
        menu.addSeparator()
        answers = self._window.saves.saves_answers
        self._item(menu, _("Save answers") if answers else _("Save lesson"), "Ctrl+S")
        self._item(menu, _("Save answers as…") if answers else _("Save lesson as…"), "Ctrl+Shift+S")
        if answers:
            add_item(menu, _("Save lesson"), self._window.saves.save_lesson)
        menu.addSeparator()
        self._window.exports.fill_saving(menu)
        menu.addSeparator()
        marking = menu.addMenu(_("Mark a class"))
        add_item(marking, _("From a folder…"), partial(self._mark_class, zipped=False))
        add_item(marking, _("From a zip…"), partial(self._mark_class, zipped=True))
        menu.addSeparator()
        self._item(menu, _("Quit"), "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        window = self._window
        self._item(menu, _("Undo"), "Ctrl+Z").setEnabled(
            window.editor.is_open or self._can_take_back
        )
        self._item(menu, _("Redo"), "Ctrl+Shift+Z").setEnabled(window.editor.is_open)
        self._item(menu, _("Edit the data"), "Ctrl+E", window.editor.is_open)
        menu.addSeparator()
        self._item(menu, _("Copy the selected cells"), "Ctrl+C").setEnabled(bool(selecting_table()))
        window.clipboard.fill(menu)

    def _view(self, menu: QMenu) -> None:
        window = self._window
        preferences, appearance = window.preferences, window.appearance
        for key, (mode, text) in zip("RCIPH", MODES.items(), strict=True):
            self._item(menu, _(text), key, mode == window.session.view.mode)
        self._item(menu, _("Ask first"), "A", preferences.ask_first)
        fill_tree_menu(window.session, menu.addMenu(_("Dendrogram")))
        menu.addSeparator()
        self._item(menu, _("Full screen"), "F11", window.isFullScreen())
        self._item(menu, _("Larger text"), "Ctrl++")
        self._item(menu, _("Smaller text"), "Ctrl+-")
        self._item(menu, _("Normal text"), "Ctrl+0")
        self._item(menu, _("Dark theme"), "Ctrl+D", preferences.theme == "dark")
        add_item(
            menu,
            _("Animations"),
            partial(appearance.change, animated=not preferences.animated),
            preferences.animated,
        )
        menu.addSeparator()
        # In both languages, so that someone who cannot read the present one can find it.
        languages = menu.addMenu("Language / 言語")
        for code, name in {"": _("As the system"), **LANGUAGES}.items():
            add_item(languages, name, partial(appearance.speak, code), code == preferences.language)

    def _help(self, menu: QMenu) -> None:
        self._item(menu, _("Guide"), "F1")
        self._item(menu, _("Keys"), "?")
