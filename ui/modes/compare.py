"""Four methods side by side, stepping together."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget

from algorithm.cut import merges_below
from app.explain.comparing import summary_lines
from app.language import N_
from app.lesson.beats import Beat
from app.lesson.lesson import Cut
from app.lesson.terms import method_title, scale_name
from app.scenes.arrangement import across
from app.scenes.panels import ComparedPanels
from app.session.session import Session
from ui.common.controls import MenuButton, add_item, column, holder
from ui.modes.arrangement import Arrangement, fit_button
from ui.panels.card import Card
from ui.panels.dendrogram import DendrogramPanel
from ui.panels.points import PointsPanel
from ui.panels.text import FormulaPanel, SentencePanel


class MethodColumn:
    def __init__(self, session: Session, place: int) -> None:
        self._session, self._place = session, place
        self.chooser = MenuButton(N_("Method"), self._fill_menu, "heading")
        self.tree, self.points = DendrogramPanel(), PointsPanel()
        self.formula, self.summary = FormulaPanel(centred=True), SentencePanel(18)
        self.merge = SentencePanel(20, 43, centred=True)
        self._below = QStackedWidget()
        self._below.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._below.addWidget(holder(column(self.merge, (self.formula, 1), spacing=0)))
        self._below.addWidget(self.summary)
        self._rows = column((self.tree, 38), (self.points, 35), self._below, spacing=4)
        self.card = Card(holder(self._rows), fit_button(self.tree, self.points), title=self.chooser)
        self.tree.merge_clicked.connect(lambda merge: session.go_to(Beat("join", merge)))
        self.points.turned.connect(session.set_turn)
        self.tree.cut_dragged.connect(self._cut_at)

    @property
    def method(self) -> str:
        return self._session.lesson.comparable()[self._place]

    def _fill_menu(self, menu: QMenu) -> None:
        for method in self._session.lesson.usable_methods():
            add_item(
                menu,
                method_title(method),
                partial(self._session.compare, self._place, method),
                method == self.method,
            )

    def _cut_at(self, height: float) -> None:
        """Heights mean different things under different methods, so the count is what is shared."""
        if replay := self._session.replays.get(self.method):
            self._session.cut(Cut(replay.items - merges_below(replay.heights, height)))

    def show_panels(self, panels: ComparedPanels) -> None:
        state = panels.state
        finished, title = state.beat.stage == "tree", method_title(state.replay.method.name)
        self.chooser.show_text(title)
        scale = "" if state.lesson.scale == "distance" else scale_name(state.replay.scale.name)
        self.card.head("", scale or panels.points.scene.note)
        self.tree.setAccessibleName(title)
        self.tree.show_dendrogram(panels.dendrogram.scene, finished)
        self.points.setAccessibleName(f"{title}: {panels.points.title}")
        self.points.show_scatter(panels.points.scene)
        self._below.setCurrentIndex(finished)
        self._rows.setStretch(2, 2 + 5 * summary_lines(state) if finished else 33)
        if finished:
            self.summary.show_sentence(panels.summary)
        else:
            self.merge.show_sentence(panels.heading)
            self.formula.show_working(panels.formula.scene)


class CompareMode(Arrangement):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.columns = [MethodColumn(session, place) for place in range(4)]
        cards = {str(place): each.card for place, each in enumerate(self.columns)}
        self.hold(across(*((1, name) for name in cards)), **cards)

    def show_panels(self, columns: Sequence[ComparedPanels]) -> None:
        for each, panels in zip(self.columns, columns, strict=True):
            each.show_panels(panels)
