"""The bar at the top: the data, the method, the metric, the scale and the mode."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QDoubleSpinBox, QFrame, QMenu

from algorithm.methods import HEADLINE, METHODS
from algorithm.metrics import METRICS
from algorithm.scales import SCALES
from app.errors import InputError
from app.language import N_, _
from app.lesson.terms import (
    method_advice,
    method_name,
    method_title,
    metric_name,
    metric_summary,
    scale_name,
    scale_users,
    short_scale_name,
)
from app.session.session import Session
from app.session.state import Mode
from ui.common import dialogs
from ui.common.controls import Choice, MenuButton, add_item, holder, row
from ui.common.events import Interceptor
from ui.common.window_style import as_tooltip

MODES: dict[Mode, str] = {
    "replay": N_("Replay"),
    "compare": N_("Compare"),
    "interpret": N_("Interpret"),
    "practise": N_("Practise"),
    "homework": N_("Check homework"),
}


class Toolbar(QFrame):
    def __init__(self, session: Session, set_mode: Callable[[Mode], None]) -> None:
        super().__init__()
        self.setProperty("kind", "bar")
        self._session = session
        self.fill_data_menu: Callable[[QMenu], None] = lambda menu: None
        self.data = MenuButton(N_("Data"), lambda menu: self.fill_data_menu(menu))
        self.methods = {name: Choice("", partial(session.set_method, name)) for name in HEADLINE}
        self.more = MenuButton(N_("More methods"), self._fill_methods, "segment")
        self.metrics = MenuButton(N_("Metric"), self._fill_metrics, "quiet")
        self.scale = MenuButton(N_("Scale and decimals"), self._fill_scales, "quiet")
        self.modes = {
            mode: Choice(text, partial(set_mode, mode), "mode") for mode, text in MODES.items()
        }
        segments = QFrame()
        segments.setProperty("kind", "segments")
        segments.setLayout(inner := row(*self.methods.values(), self.more, spacing=0))
        inner.setContentsMargins(2, 2, 2, 2)
        self._halves = (
            holder(row(self.data, segments, None)),
            holder(row(self.metrics, self.scale, None, *self.modes.values(), spacing=2)),
        )
        self._layout = row(self._halves[0], (self._halves[1], 1), spacing=2)
        self._layout.setContentsMargins(12, 3, 12, 5)
        self.setLayout(self._layout)
        Interceptor(self, self._fold, QEvent.Type.Resize, QEvent.Type.LayoutRequest)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def _fold(self, _event: QEvent) -> None:
        """Too narrow for one line, as when the text is enlarged, it takes two."""
        fits = sum(half.sizeHint().width() for half in self._halves) + 26 <= self.width()
        self._layout.setDirection(
            QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom
        )

    def refresh(self) -> None:
        lesson, view = self._session.lesson, self._session.view
        single = view.mode != "compare"
        title = lesson.title or _("Untitled")
        self.data.show_text(
            self.data.fontMetrics().elidedText(
                title, Qt.TextElideMode.ElideMiddle, 9 * self.data.fontMetrics().height()
            )
        )
        for number, (name, button) in enumerate(self.methods.items(), 1):
            # Those who bring a matrix are often biologists, who know average linkage by this name.
            upgma = name == "average" and lesson.data.kind == "distances"
            button.setText(_("Average (UPGMA)") if upgma else method_name(name))
            title = f"{method_title(name)} ({number})"
            button.setToolTip(
                as_tooltip(_("{name}: {text}").format(name=title, text=method_advice(name)))
            )
            button.setChecked(single and name == lesson.method)
        other = single and lesson.method not in HEADLINE
        self.more.show_text(method_name(lesson.method) if other else _("More"))
        self.more.setCheckable(other)
        self.more.setChecked(other)
        self.metrics.show_text(metric_summary(lesson.metric))
        self.metrics.setVisible(lesson.data.kind == "points")
        self.scale.show_text(
            _("Scale: {scale}").format(
                scale=short_scale_name(
                    lesson.scale_for(lesson.method).name if single else lesson.scale
                )
            )
        )
        for mode, button in self.modes.items():
            button.setChecked(mode == (view.returns_to or view.mode))

    def _fill_methods(self, menu: QMenu) -> None:
        for name in METHODS:
            if name not in HEADLINE:
                choose = partial(self._session.set_method, name)
                add_item(menu, method_title(name), choose, name == self._session.lesson.method)

    def _fill_metrics(self, menu: QMenu) -> None:
        metric = self._session.lesson.metric
        add_item(
            menu,
            _("Standardize (z-scores)"),
            partial(self._session.set_metric, replace(metric, standardize=not metric.standardize)),
            metric.standardize,
        )
        menu.addSeparator()
        for name in METRICS:
            text = metric_name(name)
            choose: Callable[[], None] = partial(self._choose_metric, name, metric.p)
            if METRICS[name].takes_p:
                text, choose = f"{text} (p = {metric.p:g})…", self._ask_for_p
            add_item(menu, text, choose, name == metric.name)

    def _ask_for_p(self) -> None:
        form, field = dialogs.Form(self, metric_name("minkowski"), _("Apply")), QDoubleSpinBox()
        field.setRange(0.1, 100)
        field.setValue(self._session.lesson.metric.p)
        form.add("p", field)
        form.accepted.connect(lambda: self._choose_metric("minkowski", field.value()))
        form.open()

    def _choose_metric(self, name: str, p: float) -> None:
        metric = replace(self._session.lesson.metric, name=name, p=p)
        lesson = replace(self._session.lesson, metric=metric)
        choose = partial(self._session.set_metric, metric)
        try:
            lesson.check_method(lesson.method)
        except InputError as error:
            methods = sorted(lesson.usable_methods(), key=lambda method: method != "average")
            dialogs.ask(
                self,
                str(error),
                {method_name(method): partial(choose, method) for method in methods},
            )
        else:
            choose()

    def _fill_scales(self, menu: QMenu) -> None:
        session = self._session
        state = session.state
        in_use = {state.lesson.scale_for(method).name for method in state.methods}
        for name, scale in SCALES.items():
            chosen = (
                name == state.lesson.scale if state.lesson.scale in in_use else name == "distance"
            )
            item = add_item(
                menu,
                f"{scale_name(name)}\t{scale_users(name)}",
                partial(session.set_scale, name),
                chosen,
            )
            item.setEnabled(any(scale.suits(METHODS[method]) for method in state.methods))
        menu.addSeparator()
        decimals = menu.addMenu(_("Decimals"))
        for count in (None, *range(7)):
            text = _("Enough to tell distances apart") if count is None else str(count)
            add_item(
                decimals, text, partial(session.set_decimals, count), count == state.lesson.decimals
            )
