"""What is on show. The window, the clipboard and the exports all take it from `screen`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from algorithm.measurements import Metric
from app.errors import InputError
from app.examples import EXAMPLES
from app.explain.comparing import comparison_narration
from app.explain.definition import Derivation, derive, effort
from app.explain.narration import narration
from app.explain.sentence import Sentence, Span, say
from app.files.spreadsheet import membership_rows
from app.jobs import Progress
from app.language import _
from app.lesson.beat_state import BeatState
from app.lesson.beats import Beat
from app.lesson.matching import matched, with_equal_decimals
from app.lesson.results import Unclusterable
from app.scenes.panels import ComparedPanels, Panels, ReplayPanels
from app.session.session import Session, compared_cut

if TYPE_CHECKING:
    from app.scenes.exercise_panels import ExercisePanels
    from app.scenes.meaning.panels import TopicPanels
    from app.session.answering import Answering

_QUICK_EFFORT = 4_000_000
_QUICK_ENTRIES = 20


@dataclass(frozen=True)
class ReplayScreen:
    sentence: Sentence
    columns: tuple[ReplayPanels]


@dataclass(frozen=True)
class CompareScreen:
    sentence: Sentence
    columns: tuple[ComparedPanels, ...]


@dataclass(frozen=True)
class InterpretScreen:
    sentence: Sentence
    columns: tuple["TopicPanels"]


@dataclass(frozen=True)
class ExerciseScreen:
    sentence: Sentence
    columns: tuple["ExercisePanels"]


@dataclass(frozen=True)
class EmptyScreen:
    """There are no results to show, or they are to stay hidden."""

    sentence: Sentence = ()
    reason: str = ""
    remedy: Literal["wait", "compute again", "default settings", ""] = ""
    columns: tuple[()] = ()


Screen = ReplayScreen | CompareScreen | InterpretScreen | ExerciseScreen | EmptyScreen


def screen(session: Session, answering: "Answering | None") -> Screen:
    """Its panels are made when asked for, from values that later commands do not change.

    Only an exercise needs `answering`.
    """
    document, view = session.document, session.view
    deriving = bool(session.replays) and view.mode == "replay" and view.explanation == "definition"
    if not (deriving or (session.replays and (view.mode == "interpret" or view.is_exercise))):
        session.runs.drop_detail()
    if document.draft and view.returns_to:
        return EmptyScreen(
            say(_("Type the problem’s data, then press Done. The answers stay hidden."))
        )
    if document.draft and (document.draft_is_new or document.draft.data is None):
        return EmptyScreen(
            say(_("Type your data. The tree appears as soon as there are two items."))
        )
    if not session.replays:
        return _without_results(session)
    if view.is_exercise:
        assert answering
        return _asked(session, answering)
    if view.mode == "interpret":
        return _interpreted(session)
    return _compared(session) if view.mode == "compare" else _replayed(session)


def _without_results(session: Session) -> EmptyScreen:
    stop, lesson = session.stop, session.lesson
    if stop is None:
        text = _("Clustering {count} items…").format(count=f"{len(lesson.data):,}")
        return EmptyScreen((), text, "wait")
    if isinstance(stop.error, Unclusterable):
        changed = lesson.ties or lesson.metric != Metric()
        return EmptyScreen((), str(stop.error), "default settings" if changed else "")
    cancelled = _("The computation was cancelled. Your data and settings are as you left them.")
    return EmptyScreen((), str(stop.error or cancelled), "compute again")


def _asked(session: Session, answering: "Answering") -> ExerciseScreen | EmptyScreen:
    from app.practice.prompts import prompt
    from app.scenes.exercise_panels import ExercisePanels

    # After a change of scale or metric, all the work is marked again.
    exercise = answering.exercise
    quick = exercise.is_marked or len(exercise.entries) <= _QUICK_ENTRIES
    outcome = session.runs.detail(answering.answers, lambda _progress: exercise.marked(), quick)
    if outcome is None or isinstance(outcome, InputError):
        return EmptyScreen((), str(outcome or _("Marking…")), "" if outcome else "wait")
    panels = ExercisePanels(answering.exercise, answering.is_sample, answering.complaint)
    return ExerciseScreen(prompt(panels.exercise), (panels,))


def _compared(session: Session) -> CompareScreen:
    replays, results = with_equal_decimals(session.replays.values()), session.runs.results
    assert results
    lesson = replace(session.lesson, cut=compared_cut(session.lesson, replays[-1]))
    states = matched([BeatState(replay, lesson, asking=session.asking) for replay in replays])
    columns = tuple(
        ComparedPanels(state, replays, results.correlation(lesson, state.replay.method.name))
        for state in states
    )
    return CompareScreen(comparison_narration(states), columns)


def _interpreted(session: Session) -> InterpretScreen:
    from app.lesson.topic_state import TopicState
    from app.scenes.meaning.pages import page
    from app.scenes.meaning.panels import TopicPanels

    lesson, view, replays = session.lesson, session.view, session.replays
    rival, opened = replays.get(lesson.rival_method()), view.opened and view.opened[:2]
    shown = page(
        TopicState(session.replay, lesson, rival, opened, view.pointed), lesson.shown_topic()
    )

    def prepare(progress: Progress) -> bool:
        shown.prepare(progress)
        return True

    slow = shown.slow_part()
    key = *replays.values(), lesson.shown_topic(), slow
    panels = TopicPanels(shown, session.runs.detail(key, prepare, quick=slow is None))
    return InterpretScreen(panels.sentence, (panels,))


def _replayed(session: Session) -> ReplayScreen:
    state, lesson, view = session.beat_state(), session.lesson, session.view
    sentence = narration(state)
    if lesson.example and lesson.beat == Beat():
        sentence += (Span("\n" + _(EXAMPLES[lesson.example].watch_for), "quiet"),)
    derivation: Derivation | InputError | None = None
    if view.explanation == "definition" and state.has_definition:
        replay, cell = state.replay, state.subject
        derivation = session.runs.detail(
            (replay, cell, _("Definition")),
            lambda progress: derive(replay, *cell, lambda: progress(0)),
            quick=effort(replay, *cell) <= _QUICK_EFFORT,
        )
    editing = session.document.draft is not None
    panels = ReplayPanels(state, view.explanation, derivation, view.as_linkage, editing)
    return ReplayScreen(sentence, (panels,))


def figures(shown: Screen) -> dict[str, str]:
    """The panels that can be saved or copied now, with their names in menus."""
    columns: Sequence[Panels] = shown.columns
    return columns[0].figures() if columns and columns[0].is_complete else {}


def memberships(shown: Screen) -> Callable[[], list[list[str]]] | None:
    """What makes their rows, if one method's tree is cut."""
    if not isinstance(shown, ReplayScreen | InterpretScreen):
        return None
    state = shown.columns[0].state
    cut = state.lesson.cut if isinstance(state, BeatState) else state.finished.lesson.cut
    return partial(membership_rows, state.replay, state.replay.kept_merges(cut)) if cut else None
