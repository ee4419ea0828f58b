"""The commands that change the lesson's settings, its position and the view."""

from collections.abc import Callable
from dataclasses import replace

from algorithm.cut import largest_gap
from algorithm.measurements import Metric
from algorithm.scales import SCALES
from app.examples import in_current_language
from app.explain.explanation import Explanation
from app.lesson.beat_state import BeatState, Opened
from app.lesson.beats import Beat, Beats, beats_of
from app.lesson.lesson import Cut, Lesson
from app.lesson.replay import Replay
from app.lesson.topics import topics_for
from app.session.document import Document
from app.session.state import Mode, State, View
from app.session.store import Store


def compared_cut(lesson: Lesson, last: Replay) -> Cut:
    """Compared trees are cut into the same number of clusters; at first, the widest gap's."""
    kept = last.kept_merges(lesson.cut) if lesson.cut else largest_gap(last.heights)
    return Cut(last.items - kept)


def _checked(lesson: Lesson) -> Lesson:
    lesson.check_method(lesson.method)
    return lesson


class Session(Store):
    asking = False
    """The class is asked before each answer. It is the lecturer's way, whatever the lesson."""

    @property
    def lesson(self) -> Lesson:
        return self.state.lesson

    @property
    def document(self) -> Document:
        return self.state.document

    @property
    def view(self) -> View:
        return self.state.view

    @property
    def beats(self) -> Beats:
        return beats_of(len(self.lesson.data))

    def beat_state(self) -> BeatState:
        view = self.view
        asking = self.asking and self.document.draft is None
        return BeatState(self.replay, self.lesson, view.opened, view.pointed, view.held, asking)

    def set_asking(self, on: bool) -> None:
        self.asking = on
        self.changed()

    def change_document(self, change: Callable[[Document], Document]) -> None:
        self.do(lambda state: replace(state, document=change(state.document)))

    def _change_lesson(self, change: Callable[[Lesson], Lesson]) -> None:
        self.do(lambda state: state.having(change(state.lesson).fitted()))

    def _change_view(self, change: Callable[[View], View]) -> None:
        self.do(lambda state: replace(state, view=change(state.view)))

    def load(self, document: Document, mode: Mode | None = None) -> None:
        self.start_afresh(State(document, View(mode or self.view.mode)))

    def retranslate(self) -> None:
        self._change_lesson(in_current_language)

    # Settings

    def set_mode(self, mode: Mode) -> None:
        """Any mode but the replay closes the editor."""

        def command(state: State) -> State:
            draft = state.document.draft if mode == "replay" else None
            view = replace(state.view.cleared(), mode=mode)
            return State(replace(state.document, draft=draft), view)

        self.do(command)

    def set_method(self, method: str) -> None:
        """The place is kept. From a comparison it goes to that method's replay."""

        def command(state: State) -> State:
            mode = "replay" if state.view.mode == "compare" else state.view.mode
            lesson = _checked(replace(state.lesson, method=method))
            return state.having(lesson, replace(state.view, mode=mode))

        self.do(command)

    def compare(self, place: int, method: str) -> None:
        """A method that is already in the comparison changes places with the one it replaces."""

        def change(lesson: Lesson) -> Lesson:
            lesson.check_method(method)
            shown = lesson.comparable()
            swap = {method: shown[place], shown[place]: method}
            return replace(lesson, compared=tuple(map(swap.get, shown, lesson.compared)))

        self._change_lesson(change)

    def set_metric(self, metric: Metric, method: str | None = None) -> None:
        def command(state: State) -> State:
            old = state.lesson
            lesson = replace(old, metric=metric, method=method or old.method, ties=())
            view = state.view.cleared() if old.shows_z_scores else None
            return state.having(_checked(lesson).fitted(), view)

        self.do(self._count_cut, command)

    def set_scale(self, scale: str) -> None:
        """A cut keeps its place in the tree: at 40, it comes to lie at 1600 among the squares."""

        def command(state: State) -> State:
            old, new, method = state.lesson, replace(state.lesson, scale=scale), state.cut_method
            if old.cut and not old.cut.clusters:
                height = new.scale_for(method).converted(old.cut.height, old.scale_for(method))
                new = replace(new, cut=Cut(height=height))
            return state.having(new)

        # A running total is no function of one height.
        running = SCALES[scale].running or SCALES[self.lesson.scale].running
        self.do(*[self._count_cut] * running, command)

    def _count_cut(self, state: State) -> State:
        """The cut as a number of clusters, since its height is about to mean something else."""
        cut = state.lesson.cut
        if cut is None or cut.clusters:
            return state
        replay = self.replays_for(state)[state.cut_method]
        return state.having(replace(state.lesson, cut=Cut(replay.items - replay.kept_merges(cut))))

    def set_decimals(self, decimals: int | None) -> None:
        self._change_lesson(lambda lesson: replace(lesson, decimals=decimals))

    def set_order(self, order: str) -> None:
        self._change_lesson(lambda lesson: replace(lesson, order=order))

    def set_sideways(self, sideways: bool) -> None:
        self._change_lesson(lambda lesson: replace(lesson, sideways=sideways))

    def set_axes(self, axes: tuple[int, ...] | None) -> None:
        self._change_lesson(lambda lesson: replace(lesson, axes=axes))

    def set_group(self, group: int | None) -> None:
        self._change_lesson(lambda lesson: replace(lesson, group=group))

    def set_turn(self, turn: tuple[float, float]) -> None:
        self._change_lesson(lambda lesson: replace(lesson, turn=turn))

    def set_topic(self, topic: str) -> None:
        self.do(lambda state: _on_topic(state, topic))

    def set_rival(self, method: str) -> None:
        self._change_lesson(lambda lesson: replace(lesson, rival=method))

    # The position, the cut and ties

    def go_to(self, beat: Beat) -> None:
        self.do(lambda state: _at(state, beat))

    def step(
        self, by: int, whole_merge: bool = False, ask_first: bool = False, cutting: bool = False
    ) -> None:
        """With `ask_first`, stepping forward onto an answer holds it back for one more step.

        With `cutting`, the steps go on past the finished tree, each into one more cluster.
        """

        def command(state: State) -> State:
            if state.view.mode == "interpret":
                topics = topics_for(state.lesson.data, state.lesson.method)
                place = topics.index(state.lesson.shown_topic()) + by
                return _on_topic(state, topics[min(max(place, 0), len(topics) - 1)])
            if cutting and state.lesson.beat.stage == "tree":
                cut, fewest = self._count_cut(state).lesson.cut, 1 + (state.view.mode == "compare")
                if by > 0 or (cut and cut.clusters > fewest):
                    return self._cut_by(state, by)
                state = _cut(state, None)
            beats, beat = beats_of(len(state.lesson.data)), state.lesson.beat
            if state.view.held and by > 0 and not whole_merge:
                return _at(state, beat)
            following = beats.moved(beat, by, state.lesson.metric.standardize)
            beat = beats.moved_by_merge(beat, by) if whole_merge else following
            asks = ask_first and by > 0 and state.view.mode == "replay"
            return _at(state, beat, held=asks and beat.stage in ("find", "update"))

        self.do(command)

    def cut(self, cut: Cut | None) -> None:
        self.do(lambda state: _cut(state, cut))

    def cut_near(self, height: float) -> None:
        """At the height as it is shown, so that what is said about the cut is exactly true."""
        if self.replays:
            self.cut(Cut(height=self.replay.numbers.number(height).value))

    def cut_by(self, more: int) -> None:
        """One cluster more or fewer, on the finished tree."""
        self.do(lambda state: self._cut_by(state, more))

    def _cut_by(self, state: State, more: int) -> State:
        if state.lesson.beat.stage != "tree" and state.view.mode != "interpret":
            return state
        always_cut, cut = state.view.mode != "replay", self._count_cut(state).lesson.cut
        if always_cut and cut is None:
            cut = compared_cut(state.lesson, self.replays_for(state)[state.cut_method])
        clusters = (cut.clusters if cut else 1) + more
        return _cut(state, Cut(max(clusters, 1)) if clusters > 1 or always_cut else None)

    def follow_tie(self, pair: int | None = None) -> None:
        """The tied pair of this number or, by default, the next."""

        def command(state: State) -> State:
            lesson, view = state.lesson, state.view
            if view.mode != "replay" or view.held or lesson.beat.stage not in ("find", "join"):
                return state
            merge = lesson.beat.merge
            count = len(self.replays_for(state)[lesson.method].tied_pairs(merge))
            chosen = lesson.choices(lesson.method).get(merge, 0) + 1 if pair is None else pair
            tied = lesson.with_tie(merge, chosen % count)
            return state.having(tied, view.cleared()) if count > 1 else state

        self.do(command)

    # The view. A pointer's gesture means nothing on a picture that is out of date.

    def explain(self, explanation: Explanation) -> None:
        self._change_view(lambda view: replace(view, explanation=explanation))

    def show_linkage(self, on: bool) -> None:
        self._change_view(lambda view: replace(view, as_linkage=on))

    def point_at(self, cluster: int | None) -> None:
        if self.replays and cluster != self.view.pointed:
            self._change_view(lambda view: replace(view, pointed=cluster))

    def open_cell(self, row: int, column: int, follow_tie: bool = True) -> None:
        """Show a cell's working or, if it is one of a tie, follow it."""
        if not self.replays:
            return
        now, first = self.beat_state(), self.replay.tree.first
        finding = follow_tie and now.beat.stage == "find" and not now.held
        for index, pair in enumerate(self.replay.tied_pairs(now.beat.merge) if finding else []):
            if {row, column} == set(pair) != set(now.pair):
                self.follow_tie(index)
                return
        opened = Opened(int(first[row]), int(first[column]), now.has_new_row and row == now.union)
        self._change_view(lambda view: replace(view, opened=opened, held=False))

    def open_number(self, row: int, column: int) -> None:
        """Show the arithmetic of a z-score or a topic's number or, the second time, put it away.

        Among the criteria, the column is a number of clusters to cut into.
        """

        def command(state: State) -> State:
            opened = Opened(row, column)
            if state.view.mode == "interpret" and state.lesson.shown_topic() == "criteria":
                state = _cut(state, Cut(column))
            elif opened == state.view.opened:
                return replace(state, view=state.view.cleared())
            return replace(state, view=replace(state.view, opened=opened))

        if self.replays:
            self.do(command)

    def close_cell(self) -> None:
        self._change_view(lambda view: replace(view, opened=None))


def _at(state: State, beat: Beat, held: bool = False) -> State:
    lesson = replace(state.lesson, beat=beat).fitted()
    return state.having(lesson, replace(state.view.cleared(), held=held))


def _cut(state: State, cut: Cut | None) -> State:
    lesson = replace(state.lesson, cut=cut, beat=beats_of(len(state.lesson.data)).last).fitted()
    # A topic's opened number follows the cut.
    return state.having(lesson, None if state.view.mode == "interpret" else state.view.cleared())


def _on_topic(state: State, topic: str) -> State:
    return state.having(replace(state.lesson, topic=topic), state.view.cleared())
