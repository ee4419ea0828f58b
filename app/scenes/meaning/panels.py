"""A topic's page as the window's panels."""

from functools import cached_property

from app.errors import InputError
from app.explain.sentence import Sentence, say
from app.explain.working import Working
from app.language import _
from app.lesson.topics import TOPICS
from app.scenes.meaning.page import Page, undefined_panel
from app.scenes.model import Scatter
from app.scenes.panels import Panel, Panels, Titled, points_panel, working_panel


class TopicPanels(Panels):
    """Until the slow numbers are there, only the tree and the points show."""

    def __init__(self, page: Page, progress: bool | InputError | None = True) -> None:
        self.state, self.page, self.progress = page.state, page, progress
        """True once the slow numbers are there; None until then, or why they failed."""

    @property
    def is_complete(self) -> bool:
        return self.progress is True

    def figures(self) -> dict[str, str]:
        names = "main", "second", "formula", "points"
        return {name: self[name].title for name in names if getattr(self, name)}

    @property
    def sentence(self) -> Sentence:
        return self.page.sentence() if self.is_complete else say("")

    @cached_property
    def main(self) -> Panel:
        if self.is_complete:
            return self.page.main()
        title = _(TOPICS[self.state.lesson.shown_topic()])
        return undefined_panel(title, str(self.progress or _("Going through the items…")))

    @cached_property
    def second(self) -> Panel | None:
        return self.page.second() if self.is_complete else Page.second(self.page)

    @cached_property
    def formula(self) -> Titled[Working] | None:
        working = self.page.working() if self.is_complete else Working("")
        return working_panel(working) if working else None

    @cached_property
    def points(self) -> Titled[Scatter]:
        return points_panel(self.page.points() if self.is_complete else Page.points(self.page))
