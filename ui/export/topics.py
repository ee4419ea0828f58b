"""One topic about the finished tree, as a figure or as a short document."""

from collections.abc import Sequence
from dataclasses import replace

from app.handouts.document import Document, Heading, Paper
from app.handouts.interpretation import Interpretation
from app.jobs import unwatched
from app.language import _
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.lesson.terms import method_title
from app.lesson.topic_state import TopicState
from app.scenes.meaning.pages import page
from ui.export.files import document_file, figure_file


def topic_file(
    lesson: Lesson, replays: Sequence[Replay], topic: str, paper: Paper, suffix: str
) -> bytes:
    """Once for each method, but for a tanglegram, which takes two."""
    states = [TopicState(replay, lesson) for replay in replays]
    if topic == "tanglegram":
        states = [replace(states[0], rival=replays[1])]
    names = [method_title(state.replay.method.name) for state in states]
    if suffix in (".png", ".svg"):
        panels = [
            replace(panel, note=name) if len(states) > 1 else panel
            for state, name in zip(states, names, strict=True)
            for panel in page(state, topic).figure()
        ]
        return figure_file(panels, suffix)
    document = Document(title := lesson.title or _("Untitled"), [Heading(title, 0)])
    for state, name in zip(states, names, strict=True):
        document.blocks.extend([Heading(name), *Interpretation(state).topic(topic)])
    return document_file(document, suffix, paper, unwatched)
