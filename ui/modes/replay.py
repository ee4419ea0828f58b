"""The replay: the matrix, the formula, the tree and the points."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations

from PySide6.QtWidgets import QMenu

from algorithm.leaf_order import MOST_FOR_OPTIMAL, ORDERS
from app.explain.explanation import Explanation
from app.language import N_, _, language
from app.lesson.beats import Beat
from app.lesson.terms import order_name
from app.scenes import tables
from app.scenes.arrangement import across, quarters, replay_split
from app.scenes.panels import ReplayPanels
from app.session.screen import EmptyScreen
from app.session.session import Session
from ui.common.controls import Choice, MenuButton, add_item
from ui.common.long_menu import add_names
from ui.common.window_style import Follower, style_of
from ui.data.editor import Editor
from ui.modes.arrangement import Arrangement, fit_button
from ui.modes.waiting import WaitingCard
from ui.panels.card import Card
from ui.panels.cut import CutFields, HeightsPanel
from ui.panels.dendrogram import DendrogramPanel
from ui.panels.points import PointsPanel
from ui.panels.table import TablePanel
from ui.panels.text import FormulaPanel

_EXPLANATIONS: dict[Explanation, str] = {
    "formula": N_("Formula"),
    "definition": N_("Definition"),
    "scales": N_("Scales"),
}


def fill_tree_menu(session: Session, menu: QMenu) -> None:
    lesson = session.lesson
    for order in ORDERS:
        allowed = order != "optimal" or len(lesson.data) <= MOST_FOR_OPTIMAL
        limited = _("Optimal (up to {limit} items)").format(limit=MOST_FOR_OPTIMAL)
        text, choose = order_name(order) if allowed else limited, partial(session.set_order, order)
        add_item(menu, text, choose, order == lesson.order).setEnabled(allowed)
    menu.addSeparator()
    turn = partial(session.set_sideways, not lesson.sideways)
    add_item(menu, _("On its side"), turn, lesson.sideways)


class ReplayMode(Arrangement):
    def __init__(
        self, session: Session, editor: Editor, fill_cut_menu: Callable[[QMenu], None]
    ) -> None:
        super().__init__()
        self._session, self._editor = session, editor
        self._sources: dict[str, tuple[object, ...]] = {}
        self.waiting_card = WaitingCard(session)
        self.table, self.formula, self.heights = TablePanel(), FormulaPanel(), HeightsPanel()
        self.tree, self.points, self.cut_fields = DendrogramPanel(), PointsPanel(), CutFields()
        self.tabs = {
            name: Choice(text, partial(session.explain, name), "tab")
            for name, text in _EXPLANATIONS.items()
        }
        self.table_tabs = [
            Choice(text, partial(session.show_linkage, on), "tab")
            for text, on in ((N_("By name"), False), (N_("As in SciPy"), True))
        ]
        self._menus = {
            N_("Layout"): MenuButton(
                N_("Leaf order and direction"), partial(fill_tree_menu, session), "tab"
            ),
            N_("View"): MenuButton(N_("What the points show"), self._fill_points_menu, "tab"),
            N_("Members"): MenuButton(N_("Copy or save the memberships"), fill_cut_menu, "tab"),
        }
        layout, self.view_menu, members = self._menus.values()
        self.table_card = Card(self.table, *self.table_tabs)
        self.formula_card = Card(self.formula, *self.tabs.values())
        self.cut_card = Card(self.heights, self.cut_fields, members)
        self.tree_card = Card(self.tree, fit_button(self.tree), layout)
        self.points_card = Card(self.points, fit_button(self.points), self.view_menu)
        self.hold(
            across(),
            editor=editor.card,
            matrix=self.table_card,
            formula=self.formula_card,
            heights=self.cut_card,
            dendrogram=self.tree_card,
            points=self.points_card,
            waiting=self.waiting_card,
        )
        self._panels: ReplayPanels | None = None
        Follower(self, self._share_room)

        for panel in (self.table, self.tree, self.points):
            panel.pointed.connect(session.point_at)
        self.table.chosen.connect(self._cell_chosen)
        self.tree.merge_clicked.connect(lambda merge: session.go_to(Beat("join", merge)))
        self.tree.cut_dragged.connect(session.cut_near)
        self.heights.chosen.connect(session.cut)
        self.cut_fields.chosen.connect(session.cut)
        self.points.turned.connect(session.set_turn)
        self.points.added.connect(editor.add_point)
        self.points.dragged.connect(editor.move_point)
        self.points.removed.connect(editor.remove_point)

    def _cell_chosen(self, row: int, column: int) -> None:
        stage = self._session.lesson.beat.stage
        if stage == "tree":
            self._session.go_to(Beat("join", max(row - len(self._session.lesson.data), 0)))
        elif self._session.lesson.shows_z_scores:
            self._session.open_number(row, column)
        elif stage != "data":
            self._session.open_cell(row, column)

    def open_neighbour(self, down: int, right: int) -> None:
        """Open the next cell in a direction that holds a number."""
        state = self._session.beat_state()
        if state.beat.stage in ("data", "tree"):
            return
        grid = tables.matrix_grid(state)
        rows, columns = grid.with_new_row(grid.rows).tolist(), grid.columns.tolist()
        row, column = state.cell or (rows[0], columns[0])
        i, j = rows.index(row), columns.index(column)
        for _step in range(4):
            i, j = (i + down) % len(rows), (j + right) % len(columns)
            if tables.holds_value(grid, rows[i], columns[j]):
                self._session.open_cell(rows[i], columns[j], follow_tie=False)
                return

    def _fill_points_menu(self, menu: QMenu) -> None:
        session = self._session
        lesson = session.lesson
        columns = lesson.data.columns
        if len(columns) == 3:
            add_item(
                menu, _("Three dimensions"), partial(session.set_axes, None), lesson.axes is None
            )
        if len(columns) > 2:
            components = lesson.axes == () or (lesson.axes is None and len(columns) > 3)
            add_item(menu, _("Principal components"), partial(session.set_axes, ()), components)
        if 2 < len(columns) <= 5:
            for pair in combinations(range(len(columns)), 2):
                text = " × ".join(columns[column] for column in pair)
                add_item(menu, text, partial(session.set_axes, pair), lesson.axes == pair)
        elif len(columns) > 5:
            for axis, title in enumerate((_("Across"), _("Up"))):
                chosen = lesson.axes[axis] if lesson.axes else None
                add_names(menu.addMenu(title), columns, partial(self._set_axis, axis), chosen)
        menu.addSeparator()
        for index, group in enumerate(lesson.data.groups):
            on = lesson.group == index
            text = _("Colour by {group}").format(group=group.name)
            add_item(menu, text, partial(session.set_group, None if on else index), on)

    def _set_axis(self, axis: int, column: int) -> None:
        across, up = self._session.lesson.axes or (0, 1)
        self._session.set_axes((across, column) if axis else (column, up))

    def _is_new(self, panel: str, *sources: object) -> bool:
        old, self._sources[panel] = self._sources.get(panel), sources
        return old != sources

    def show_nothing(self, screen: EmptyScreen) -> None:
        self._panels = None
        shown = [self._editor.card] * self._editor.is_open
        shown += [self.waiting_card] * bool(screen.reason)
        absent = [card for card in self.all_cards if card not in shown]
        self.divide(across((42, "editor"), (100, "waiting")), absent)
        self.waiting_card.show_screen(screen)

    def _share_room(self) -> None:
        if (panels := self._panels) is None:
            return
        finished = panels.state.beat.stage == "tree"
        absent = [self.waiting_card, self.formula_card if finished else self.cut_card]
        if panels.editing:
            results = quarters("heights", 44) if finished else quarters("formula")
            self.divide(across((42, "editor"), (100, results)), absent)
        else:
            lines = () if finished else panels.formula.scene.lines
            split = replay_split(panels.state, lines, style_of(self).zoom)
            self.divide(split, [*absent, self._editor.card])

    def show_panels(self, panels: ReplayPanels) -> None:
        state, data = panels.state, panels.state.replay.data
        finished = state.beat.stage == "tree"
        self._panels = panels
        self._share_room()
        for text, button in self._menus.items():
            button.show_text(_(text))
        # While the cut is dragged, the table stays as it is, and the points mostly do.
        uncut = replace(state.lesson, cut=None), self._session.view, state.replay, language()

        if self._is_new("table", uncut):
            opens = state.beat.stage == "distances" or state.lesson.shows_z_scores
            hint = _("Click any cell for its arithmetic") * opens
            self.table_card.head(panels.matrix.title, hint or panels.matrix.note)
            self.table.show_grid(panels.matrix.scene)
        for linkage, tab in enumerate(self.table_tabs):
            tab.setVisible(finished)
            tab.setChecked(linkage == panels.as_linkage)

        if finished:
            self.cut_card.head(_("Cut"))
            self.heights.show_plot(panels.heights.scene)
            self.cut_fields.show_plot(panels.heights.scene)
        else:
            self.formula_card.head(panels.formula.title)
            self.formula.show_working(panels.formula.scene)
            for name, tab in self.tabs.items():
                tab.setChecked(name == panels.explanation)

        self.tree_card.head(panels.dendrogram.title, panels.dendrogram.scene.note)
        self.tree.show_dendrogram(panels.dendrogram.scene, cuttable=finished)

        if self._is_new("points", uncut, state.kept, panels.is_complete, panels.editing):
            self.points_card.head(panels.points.title, panels.points.scene.note)
            self.points.show_scatter(panels.points.scene, panels.editing and data.kind == "points")
            self._editor.plotted = len(data)
        self.view_menu.setVisible(len(data.columns) > 2 or bool(data.groups))
