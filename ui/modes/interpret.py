"""What the finished tree means: one topic at a time, following the cut."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from app.language import N_, _, language
from app.lesson.terms import method_name, method_title
from app.lesson.topics import TOPICS, topics_for
from app.scenes.arrangement import across, down
from app.scenes.meaning.charts import HeatMap
from app.scenes.meaning.panels import TopicPanels
from app.scenes.model import Dendrogram
from app.session.session import Session
from ui.common.controls import Choice, MenuButton, add_item, row
from ui.modes.arrangement import Arrangement, fit_button
from ui.panels.card import Card
from ui.panels.chart import ScenePanel
from ui.panels.points import PointsPanel
from ui.panels.text import FormulaPanel

_SPLIT = across(
    (56, down((62, "main"), (38, "formula"))), (44, down((50, "second"), (50, "points")))
)


class TopicBar(QWidget):
    """In place of the transport. Only the topics that apply are there."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.tabs = {
            topic: Choice(name, partial(session.set_topic, topic), "mode")
            for topic, name in TOPICS.items()
        }
        self.setLayout(row(None, *self.tabs.values(), None, spacing=12))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def refresh(self) -> None:
        lesson = self._session.lesson
        topics = topics_for(lesson.data, lesson.method)
        for topic, tab in self.tabs.items():
            tab.setVisible(topic in topics)
            tab.setChecked(topic == lesson.shown_topic())


class InterpretMode(Arrangement):
    """The working is below the main panel or, if that needs the whole height, beside it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.main, self.second, self.points = ScenePanel(), ScenePanel(), PointsPanel()
        self.formula = FormulaPanel()
        self.chooser = MenuButton(N_("What the clusters are held against"), self._fill_menu, "tab")
        self.main_card = Card(self.main, self.chooser)
        self.formula_card = Card(self.formula)
        self.second_card = Card(self.second, fit_button(self.second.tree))
        self.points_card = Card(self.points, fit_button(self.points))
        self.hold(
            _SPLIT,
            main=self.main_card,
            formula=self.formula_card,
            second=self.second_card,
            points=self.points_card,
        )
        for panel in (self.main, self.second):
            panel.chosen.connect(session.open_number)
            panel.cut_dragged.connect(session.cut_near)
        for pointing in (self.second, self.points):
            pointing.pointed.connect(session.point_at)
        self.points.turned.connect(session.set_turn)

    def _fill_menu(self, menu: QMenu) -> None:
        session, lesson = self._session, self._session.lesson
        if lesson.shown_topic() == "groups":
            for index, group in enumerate(lesson.data.groups):
                chosen = index == (lesson.group or 0)
                add_item(menu, group.name, partial(session.set_group, index), chosen)
            return
        for method in lesson.usable_methods():
            if method != lesson.method:
                chosen = method == lesson.rival_method()
                add_item(menu, method_title(method), partial(session.set_rival, method), chosen)

    def show_panels(self, panels: TopicPanels) -> None:
        state, topic = panels.state, self._session.lesson.shown_topic()
        beside = panels.second or panels.formula
        below = panels.formula if panels.second else None
        self.divide(_SPLIT, [self.formula_card] * (not below) + [self.second_card] * (not beside))
        self.chooser.setVisible(
            topic == "tanglegram" or (topic == "groups" and len(state.lesson.data.groups) > 1)
        )
        rival = _("Against {method}").format(method=method_name(state.lesson.rival_method()))
        self.chooser.show_text(rival if topic == "tanglegram" else _("Column"))
        # While the cut is dragged, most panels change only when the number of clusters does.
        view = self._session.view, panels.progress, language()
        shown = replace(state.lesson, cut=None), state.replay, state.partition.count, view
        is_new, self._shown = shown != self._shown, shown
        for card, body, panel in (
            (self.main_card, self.main, panels.main),
            (self.second_card, self.second, beside),
        ):
            if panel and (is_new or isinstance(panel.scene, Dendrogram | HeatMap)):
                card.head(panel.title, panel.note)
                body.show_scene(panel.scene)
        if below:
            self.formula_card.head(below.title)
            self.formula.show_working(below.scene)
        if is_new:
            self.points_card.head(panels.points.title, panels.points.scene.note)
            self.points.show_scatter(panels.points.scene)
