"""The replay: matrix and formula on the left, tree and points on the right."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations

from PySide6.QtWidgets import QMenu

from app.explain.definition import Derivation, derive, effort
from app.explain.explanation import Explanation, working
from app.explain.sentence import say
from app.explain.working import Working
from app.jobs import Immediate, Runner
from app.language import N_, _, language
from app.lesson.beat_state import BeatState
from app.lesson.beats import Beat
from app.scenes import points as point_scenes
from app.scenes import tables
from app.scenes import trees as tree_scenes
from app.session import Session
from ui.common.controls import Choice, MenuButton, add_item
from ui.common.window_style import Follower, style_of
from ui.data.editor import Editor
from ui.modes.arrangement import Arrangement, fit_button
from ui.panels.card import Card
from ui.panels.cut import CutFields, HeightsPanel
from ui.panels.dendrogram import DendrogramPanel
from ui.panels.points import PointsPanel
from ui.panels.table import TablePanel
from ui.panels.text import FormulaPanel

_QUICK_EFFORT = 4_000_000
_EXPLANATIONS: dict[Explanation, str] = {
    "formula": N_("Formula"),
    "definition": N_("Definition"),
    "scales": N_("Scales"),
}


class ReplayMode(Arrangement):
    def __init__(
        self,
        session: Session,
        runner: Runner,
        editor: Editor,
        fill_tree_menu: Callable[[QMenu], None],
        fill_cut_menu: Callable[[QMenu], None],
    ) -> None:
        super().__init__()
        self._session, self._runner, self._editor = session, runner, editor
        self._derived_for: tuple[object, ...] = ()
        self._derivation: Derivation | None = None
        self._sources: dict[str, tuple[object, ...]] = {}
        self.as_linkage = False

        self.table, self.formula, self.heights = TablePanel(), FormulaPanel(), HeightsPanel()
        self.tree, self.points, self.cut_fields = DendrogramPanel(), PointsPanel(), CutFields()
        self.tabs = {
            name: Choice(text, partial(session.view, explanation=name), "tab")
            for name, text in _EXPLANATIONS.items()
        }
        self.table_tabs = [
            Choice(text, partial(self._show_linkage, on), "tab")
            for text, on in ((N_("By name"), False), (N_("As in SciPy"), True))
        ]
        self._menus = {
            N_("Layout"): MenuButton(N_("Leaf order and direction"), fill_tree_menu, "tab"),
            N_("View"): MenuButton(N_("What the points show"), self._fill_points_menu, "tab"),
            N_("Members"): MenuButton(N_("Copy or save the memberships"), fill_cut_menu, "tab"),
        }
        layout, self.view_menu, members = self._menus.values()
        self.table_card = Card(self.table, *self.table_tabs)
        self.formula_card = Card(self.formula, *self.tabs.values())
        self.cut_card = Card(self.heights, self.cut_fields, members)
        self.tree_card = Card(self.tree, fit_button(self.tree), layout)
        self.points_card = Card(self.points, fit_button(self.points), self.view_menu)
        self.arrange(
            (42, [(editor.card, 1)]),
            (56, [(self.table_card, 62), (self.formula_card, 38), (self.cut_card, 44)]),
            (44, [(self.tree_card, 50), (self.points_card, 50)]),
        )

        # Enlarged text needs its room most where the numbers are.
        Follower(self, lambda: self.widen(1, round(56 * style_of(self).zoom ** 0.8)))

        for panel in (self.table, self.tree, self.points):
            panel.pointed.connect(session.point_at)
        self.table.chosen.connect(self._cell_chosen)
        self.tree.merge_clicked.connect(lambda merge: session.go_to(Beat("join", merge)))
        self.tree.cut_dragged.connect(session.cut_near)
        self.heights.chosen.connect(session.cut)
        self.cut_fields.chosen.connect(session.cut)
        self.points.turned.connect(lambda turn: session.adjust(turn=turn))
        self.points.added.connect(editor.add_point)
        self.points.dragged.connect(editor.move_point)
        self.points.removed.connect(editor.remove_point)

    def _show_linkage(self, on: bool) -> None:
        self.as_linkage = on
        self.refresh()

    def _cell_chosen(self, row: int, column: int) -> None:
        stage = self._session.state.lesson.beat.stage
        if stage == "tree":
            self._session.go_to(Beat("join", row - self._session.replay.items))
        elif stage != "data":
            self._session.open_cell(row, column)

    def open_neighbour(self, down: int, right: int) -> None:
        """Open the next cell in a direction that holds a number."""
        moment = self._session.moment()
        if moment.beat.stage in ("data", "tree"):
            return
        grid = tables.matrix_grid(moment)
        rows, columns = (
            grid.rows.tolist() + [moment.union] * moment.has_new_row,
            grid.columns.tolist(),
        )
        row, column = moment.cell or (rows[0], columns[0])
        i, j = rows.index(row), columns.index(column)
        for _step in range(4):
            i, j = (i + down) % len(rows), (j + right) % len(columns)
            if tables.holds_value(grid, rows[i], columns[j]):
                self._session.open_cell(rows[i], columns[j], follow_tie=False)
                return

    def _fill_points_menu(self, menu: QMenu) -> None:
        session = self._session
        lesson = session.state.lesson
        columns = lesson.data.columns
        if len(columns) == 3:
            add_item(
                menu, _("Three dimensions"), partial(session.adjust, axes=None), lesson.axes is None
            )
        if len(columns) > 2:
            components = lesson.axes == () or (lesson.axes is None and len(columns) > 3)
            add_item(menu, _("Principal components"), partial(session.adjust, axes=()), components)
        if 2 < len(columns) <= 5:
            for pair in combinations(range(len(columns)), 2):
                text = " × ".join(columns[column] for column in pair)
                add_item(menu, text, partial(session.adjust, axes=pair), lesson.axes == pair)
        elif len(columns) > 5:
            for axis, title in enumerate((_("Across"), _("Up"))):
                submenu = menu.addMenu(title)
                for column, name in enumerate(columns):
                    axes = [*(lesson.axes or (0, 1))]
                    axes[axis] = column
                    add_item(
                        submenu,
                        name,
                        partial(session.adjust, axes=tuple(axes)),
                        tuple(axes) == lesson.axes,
                    )
        menu.addSeparator()
        for index, group in enumerate(lesson.data.groups):
            on = lesson.group == index
            text = _("Colour by {group}").format(group=group.name)
            add_item(menu, text, partial(session.adjust, group=None if on else index), on)

    def _definition(self, moment: BeatState) -> Derivation | None:
        """For big clusters it is derived on a thread, and is None until then."""
        replay, cell = moment.replay, moment.cell
        if not moment.has_definition or self._session.state.explanation != "definition":
            self._runner.cancel()
            self._derived_for, self._derivation = (), None
        elif self._derived_for != (replay, cell):
            self._runner.cancel()
            self._derived_for, self._derivation = (replay, cell), None
            first, second = moment.subject
            quick = effort(replay, first, second) <= _QUICK_EFFORT

            def done(derivation: Derivation) -> None:
                self._derivation = derivation
                if not quick:
                    self.refresh()

            (Immediate() if quick else self._runner).start(
                lambda progress: derive(replay, first, second, lambda: progress(0)),
                done,
                self._session.refused,
            )
        return self._derivation

    def _is_new(self, panel: str, *sources: object) -> bool:
        old, self._sources[panel] = self._sources.get(panel), sources
        return old != sources

    def refresh(self) -> None:
        session, editor = self._session, self._editor
        moment, state = session.moment(), session.state
        finished = moment.beat.stage == "tree"
        absent = [self.formula_card if finished else self.cut_card]
        if not editor.is_open:
            absent.append(editor.card)
        elif editor.hides_results or not editor.has_data:
            absent = self.all_cards[1:]
        self.leave_out(*absent)
        for text, button in self._menus.items():
            button.show_text(_(text))

        # While the cut is dragged, the table stays as it is, and the points mostly do.
        uncut = replace(state, lesson=replace(state.lesson, cut=None)), moment.replay, language()
        if self._is_new("table", uncut, self.as_linkage):
            grid = tables.grid(moment, self.as_linkage)
            hint = _("Click any cell for its arithmetic") * (moment.beat.stage == "distances")
            self.table_card.head(grid.title, hint or grid.note)
            self.table.show_grid(grid)
        for linkage, tab in enumerate(self.table_tabs):
            tab.setVisible(finished)
            tab.setChecked(linkage == self.as_linkage)

        derivation = self._definition(moment)
        if finished:
            plot = tree_scenes.height_plot(moment)
            self.cut_card.head(_("Cut"))
            self.heights.show_plot(plot)
            self.cut_fields.show_plot(plot)
        else:
            shown = derivation.working if derivation else working(moment, state.explanation)
            if self._derived_for and not derivation:
                shown = Working(_("Definition"), (), say(_("Going through the members…")))
            self.formula_card.head(shown.title)
            self.formula.show_working(shown)
            for name, tab in self.tabs.items():
                tab.setChecked(name == state.explanation)

        tree = tree_scenes.dendrogram(moment)
        if editor.is_open and not moment.beat.in_merge:
            tree = replace(tree, joined=moment.replay.items - 1)
        self.tree_card.head(tree_scenes.dendrogram_title(moment.replay), tree.note)
        self.tree.show_dendrogram(tree, cuttable=finished)

        data = state.lesson.data
        editable = editor.is_open and data.kind == "points"
        if self._is_new("points", uncut, moment.kept, id(derivation), editable):
            scatter = point_scenes.scatter(moment, derivation, raw=editable)
            self.points_card.head(_("Points"), scatter.note)
            self.points.show_scatter(scatter, editable)
        self.view_menu.setVisible(len(data.columns) > 2 or bool(data.groups))
