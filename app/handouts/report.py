"""The exported worked solution: the merges, and then what their tree means."""

from collections.abc import Sequence
from dataclasses import replace

from app.handouts.document import Block, Document
from app.handouts.interpretation import Interpretation
from app.handouts.solution import solution
from app.lesson.lesson import Lesson
from app.lesson.replay import Replay
from app.lesson.results import Results, compute
from app.lesson.topic_state import TopicState
from app.lesson.topics import why_not

_MOST_TANGLED = 150


def _interpretation(lesson: Lesson, results: Results, methods: Sequence[str]) -> list[Block]:
    """Without a cut, only a biologist's tree and a comparison have more to be said of them."""
    method = lesson.method if lesson.method in methods else methods[0]
    state, blocks = TopicState(Replay(lesson, results, method), lesson), list[Block]()
    phylogenetic = lesson.data.kind == "distances" or lesson.scale == "half"
    if lesson.cut or (phylogenetic and not why_not("branches", lesson.data, method)):
        blocks += Interpretation(state).blocks()
    if len(lesson.data) <= _MOST_TANGLED and (lesson.cut or len(methods) > 1):
        other = next((each for each in methods if each != method), lesson.rival_method())
        rival = Replay(lesson, compute(lesson, [other], results), other)
        blocks += Interpretation(replace(state, rival=rival)).topic("tanglegram")
    return blocks


def report(lesson: Lesson, results: Results, methods: Sequence[str]) -> Document:
    """The worked solution, and then what its tree means."""
    document = solution(lesson, results, methods)
    return replace(document, blocks=document.blocks + _interpretation(lesson, results, methods))
