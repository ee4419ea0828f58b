"""One topic about the finished tree, as a figure or as a short document."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.files.disk import write_atomically
from app.handouts.document import Document, Heading, Paper
from app.handouts.interpretation import Interpretation
from app.jobs import unwatched
from app.language import _
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.lesson.terms import method_title
from app.lesson.topic_state import TopicState
from app.scenes.meaning.pages import page
from ui.export.files import document_file, write_figure


def write_topic(
    path: Path, lesson: Lesson, replays: Sequence[Replay], topic: str, paper: Paper
) -> str:
    """Once for each method, but for a tanglegram, which takes two. Returns what was assumed."""
    states = [TopicState(replay, lesson) for replay in replays]
    if topic == "tanglegram":
        states = [replace(states[0], rival=replays[1])]
    suffix, names = path.suffix.lower(), [method_title(each.replay.method.name) for each in states]
    if suffix in (".png", ".svg"):
        panels = [
            replace(panel, note=name) if len(states) > 1 else panel
            for state, name in zip(states, names, strict=True)
            for panel in page(state, topic).figure()
        ]
        write_figure(path, panels)
    else:
        document = Document(title := lesson.title or _("Untitled"), [Heading(title, 0)])
        for state, name in zip(states, names, strict=True):
            document.blocks.extend([Heading(name), *Interpretation(state).topic(topic)])
        write_atomically(path, document_file(document, suffix, paper, unwatched))
    if lesson.cut or topic in ("branches", "cophenetic", "shares"):
        return ""
    return _("The tree is cut in its largest gap. To choose, add --clusters K or --height H.")
