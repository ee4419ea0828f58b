"""Slides: one 16:9 page a beat, laid out as the window is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSizeF

from app.explain.narration import with_ties
from app.explain.sentence import Span, say
from app.handouts.slide_beats import left_out_note, slide_beats
from app.jobs import Progress
from app.lesson.beat_state import BeatState
from app.lesson.beats import Beat
from app.lesson.display_text import isolated
from app.lesson.lesson import Lesson
from app.lesson.letters import lettered
from app.lesson.matching import with_equal_decimals
from app.lesson.replay import Replay
from app.lesson.results import Results
from app.scenes.arrangement import replay_split, tiles
from app.scenes.model import Dendrogram, Grid
from app.scenes.panels import ReplayPanels
from ui.drawing.canvas import CENTRE, Canvas
from ui.drawing.prose import draw_sentence
from ui.export.figures import draw_panel
from ui.export.pdf import as_pdf


def _draw_slide(
    replay: Replay, lesson: Lesson, labels: Sequence[str], beat: Beat | None, canvas: Canvas
) -> None:
    canvas.box(QRectF(-1, -1, 1282, 722), canvas.theme.page, radius=0)
    if beat is None:
        draw_sentence(
            canvas, say(left_out_note(replay.beats)), QRectF(140, 200, 1000, 320), 36, CENTRE
        )
        return
    state = BeatState(replay, replace(lesson, beat=beat))
    sentence, panels = with_ties(state, "\n"), ReplayPanels(state)
    shown = {name: panels[name] for name in panels.FIGURES}
    tree, table = shown["dendrogram"].scene, shown["matrix"].scene
    if isinstance(tree, Dendrogram) and tree.sideways:
        shown["dendrogram"] = replace(
            shown["dendrogram"], scene=replace(tree, labels=tuple(map(isolated, labels)))
        )
    if isinstance(table, Grid) and beat.stage == "data":
        shown["matrix"] = replace(
            shown["matrix"], scene=replace(table, row_name=labels.__getitem__)
        )
    if beat.stage == "data" and lesson.title:
        sentence = (Span(f"{lesson.title}: ", "k"), *sentence)
    draw_sentence(canvas, sentence, QRectF(24, 8, 1232, 64), 28)
    shown["points"] = replace(shown["points"], legend=())
    split = replay_split(state, shown["formula"].scene.lines)
    for name, place in tiles(split, (14, 78, 1252, 628), 10):
        draw_panel(canvas, shown[name], QRectF(*place))


def slides_pdf(
    lesson: Lesson, results: Results, methods: Sequence[str], progress: Progress
) -> bytes:
    lesson, labels = lettered(lesson)
    replays = with_equal_decimals(Replay(lesson, results, method) for method in methods)
    pages = [
        partial(_draw_slide, replay, lesson, labels, beat)
        for replay in replays
        for beat in slide_beats(replay.beats, lesson.metric.standardize)
    ]
    return as_pdf(pages, lesson.title, QSizeF(960, 540), 1280, progress)
