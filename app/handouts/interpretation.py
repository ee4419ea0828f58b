"""The part of a worked solution that says what the tree means, from the window's own pages."""

from collections.abc import Iterator
from dataclasses import replace

from app.explain.meaning.clusters import traits, traits_note
from app.explain.meaning.criteria import CRITERIA, criterion_working
from app.explain.meaning.trees import branch_line
from app.explain.sentence import Span, say
from app.explain.working import Working
from app.handouts.document import (
    Beside,
    Block,
    Figure,
    Formula,
    Heading,
    Text,
    Together,
    paragraph,
    table_of,
)
from app.language import _, gap
from app.lesson.letters import MOST_IN_FULL
from app.lesson.names import text_width
from app.lesson.terms import method_title
from app.lesson.topic_state import TopicState
from app.lesson.topics import topics_for
from app.scenes.meaning.page import Page
from app.scenes.meaning.pages import page
from app.scenes.model import Chart, Grid

# What fits on a page, and what a report may run to.
_ROWS, _COLUMNS, _TALLEST, _BESIDE = 26, 8, 860, 42
_MOST_ROWS, _MOST_COLUMNS, _MOST_NAMES = 52, 24, 150


def _quiet(text: str) -> Text:
    return paragraph(text, "quiet")


def _characters(grid: Grid) -> int:
    """About how wide a table is."""
    names = (text_width(grid.column_name(column)) for column in grid.columns.tolist())
    return sum(max(name, len(grid.widest)) + 2 for name in names)


def _worked(working: Working | None) -> list[Block]:
    if working is None:
        return []
    caption = (Span(gap()), *working.caption) if working.caption else ()
    opening = Text((Span(working.title + _("."), "k"), *caption))
    return [Together((opening, *map(Formula, working.lines)))]


class Interpretation:
    """On paper it has figures and is abridged; for a terminal it has whole tables instead."""

    def __init__(self, state: TopicState, on_paper: bool = True) -> None:
        self._state, self._on_paper, self._few = state, on_paper, state.replay.items <= MOST_IN_FULL
        self._topics = topics_for(state.replay.data, state.replay.method.name)

    def _tables(self, *grids: Grid) -> Iterator[Block]:
        for grid in grids:
            if not self._on_paper:
                if len(grid.rows):
                    yield table_of(grid)
                continue
            rows, columns = grid.rows[:_MOST_ROWS], grid.columns[:_MOST_COLUMNS]
            across = MOST_IN_FULL if self._few and len(grid.widest) <= 5 else _COLUMNS
            for left in range(0, len(columns), across):
                for top in range(0, len(rows), _ROWS):
                    part = rows[top : top + _ROWS], columns[left : left + across]
                    yield table_of(replace(grid, rows=part[0], columns=part[1]))
            if len(rows) < len(grid.rows) or len(columns) < len(grid.columns):
                yield _quiet(_("The table is cut short. For all of it, run dendrostep describe."))

    def _figures(self, shown: Page) -> list[Block]:
        return [
            Figure(panel.scene, min(panel.scene.size[1], _TALLEST), title=panel.note)
            for panel in (shown.figure() if self._on_paper else ())
            if isinstance(panel.scene, Chart)
        ]

    def _section(self, title: str, shown: Page, *blocks: Block) -> list[Block]:
        """The heading and the topic's sentence stay with what follows."""
        sentence = tuple(span._replace(role="k" * bool(span.role)) for span in shown.sentence())
        return [Together((Heading(title, 2), Text(sentence), *blocks[:1])), *blocks[1:]]

    def _members(self) -> Iterator[Block]:
        state, partition = self._state, self._state.partition
        most = _MOST_NAMES if self._on_paper else state.replay.items
        for cluster in range(min(partition.count, most)):
            members = partition.members(cluster)
            names = [state.replay.names(item) for item in members[:most].tolist()]
            if len(members) > most:
                names.append(_("and {count} more").format(count=f"{len(members) - most:,}"))
            name = _("Cluster {number} ({size})").format(number=cluster + 1, size=len(members))
            heading = say(_("{name}: {text}"), name=Span(name, "k"), text=traits(state, cluster))
            yield Together((Text(heading), _quiet(_(", ").join(names))))
        if partition.count > most:
            yield _quiet(_("and {count} more").format(count=f"{partition.count - most:,}"))

    def _what(self) -> Iterator[Block]:
        state = self._state
        title = _("What the clusters are: {method}")
        heading = Heading(title.format(method=method_title(state.replay.method.name)))
        opening = heading, Text(page(state, "members").sentence())
        first, *rest = self._members()
        yield from (Together((*opening, first)), *rest)
        if "profiles" in self._topics:
            profiles = page(state, "profiles")
            first, *rest = self._tables(*profiles.tables())
            yield _quiet(traits_note())
            yield from (Together((Heading(_("Cluster means"), 2), first)), *rest)
            yield from (*_worked(profiles.working()), *self._figures(profiles))
        for topic in ("heatmap", "distances") if self._on_paper else ():
            if topic in self._topics:
                shown = page(state, topic)
                yield from self._section(shown.main().title, shown, *self._figures(shown))

    def _how_many(self) -> Iterator[Block]:
        state = self._state
        shown = page(state, "criteria")
        blocks = *self._figures(shown), *self._tables(*shown.tables())
        yield from self._section(_("How many clusters"), shown, *blocks)
        for criterion in CRITERIA[1:]:
            yield from _worked(criterion_working(state, criterion))
        shown = page(state, "silhouette")
        listed = state.replay.items <= (MOST_IN_FULL if self._on_paper else _MOST_NAMES)
        blocks = *self._figures(shown), *self._tables(*shown.tables() if listed else ())
        yield from self._section(_("Silhouettes"), shown, *blocks, *_worked(shown.working()))

    def _evidence(self) -> Iterator[Block]:
        state = self._state
        for group in range(len(state.replay.data.groups)):
            yield from self.topic(
                "groups", replace(state, lesson=replace(state.lesson, group=group))
            )
        if len(state.replay.data.columns) > 1:
            yield from self.topic("shares")

    def _tree(self) -> Iterator[Block]:
        """What needs no cut."""
        if "branches" in self._topics and (self._few or self._on_paper):
            shown = page(self._state, "branches")
            [grid] = shown.tables()
            lines = (Formula(branch_line(self._state, c)) for c in grid.rows.tolist())
            blocks = lines if self._few else (*self._tables(grid), *_worked(shown.working()))
            yield from self._section(grid.title, shown, *self._figures(shown), *blocks)
        if self._few:
            yield from self.topic("cophenetic")
        elif self._on_paper:
            working = page(self._state, "cophenetic").working()
            yield Together((Heading(_("Cophenetic distances"), 2), *_worked(working)))

    def topic(self, topic: str, state: TopicState | None = None) -> list[Block]:
        shown, blocks = page(state or self._state, topic), list[Block]()
        figures = self._figures(shown)
        grids = [] if figures else shown.tables()
        for grid in grids:
            parts = [_quiet(grid.title)] * (len(grids) > 1) + [*self._tables(grid)]
            blocks += [Together(tuple(parts[:2])), *parts[2:]] if parts else []
        if len(blocks) == len(grids) == 2 and _characters(grids[0]) <= _BESIDE:
            blocks = [Beside(tuple(blocks))]
        title = _("Cophenetic distances") if topic == "cophenetic" else shown.main().title
        return self._section(title, shown, *figures, *blocks, *_worked(shown.working()))

    def blocks(self) -> list[Block]:
        """Without a cut there are no clusters to describe."""
        if self._state.lesson.cut is None:
            return [*self._tree()]
        return [*self._what(), *self._how_many(), *self._evidence(), *self._tree()]
