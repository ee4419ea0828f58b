"""The page's replay: what each beat shows."""

from dataclasses import replace

from app.explain.narration import with_ties
from app.handouts.page.pieces import Json, Pieces
from app.language import gap
from app.lesson.beat_state import BeatState
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.scenes.panels import ReplayPanels


def _beat(state: BeatState, pieces: Pieces) -> Json:
    sentence, beat = with_ties(state, gap()), state.beat
    panels, key = ReplayPanels(state), (state.replay.method.name, beat)
    tree, points = panels.dendrogram, panels.points
    # Apart from the axes' titles, a picture serves both languages.
    return {
        "stage": beat.stage,
        "sentence": pieces.sentence(sentence),
        "matrix": pieces.table(panels.matrix.scene),
        "formula": pieces.working(panels.formula.scene),
        "dendrogram": pieces.picture(tree.title, tree.scene.note, tree.scene, key),
        "points": pieces.picture(points.title, points.note, points.scene, (key, points.scene.axes)),
    }


def replay_beats(lesson: Lesson, pieces: Pieces) -> list[Json]:
    replay = Replay.of(lesson)
    beats = (replay.beats[index] for index in range(len(replay.beats)))
    return [_beat(BeatState(replay, replace(lesson, beat=beat)), pieces) for beat in beats]
