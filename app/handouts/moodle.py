"""Moodle XML: a category with one Cloze question for each problem.

All of a question's fields are in view at once, so none is called by a cluster's name: every merge
offers the same pairs of items, and a new row's cells are numbered.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from html import unescape
from itertools import combinations
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from app.explain.working import general_rule
from app.handouts.cloze import Choice, inert, menu, numerical
from app.handouts.document import Block, Draw, Formula, paragraph, table_of
from app.handouts.html import blocks_html
from app.handouts.solution import key_to
from app.handouts.task import roles_note, rounding_rule, scale_note, task_sentence, z_score_rule
from app.jobs import Progress
from app.language import _, joined, language
from app.lesson.display_text import xml_safe
from app.lesson.letters import lettered
from app.lesson.replay import Replay
from app.lesson.terms import metric_summary
from app.practice.answer_table import AnswerTable, Blank, Position, Row, answer_table
from app.practice.feedback import explanation
from app.practice.question import Question
from app.practice.student_matrix import Pair, pair_of
from app.scenes.tables import data_grid

# A question can bring no style sheet, so each class and element of ours gets its style inline.
_STYLES = {
    "table": "overflow-x:auto;margin:.5em 0",
    "formula": "overflow:auto hidden;padding:.3em 0",
    "beside": "display:flex;flex-wrap:wrap;gap:0 2em",
    "mark": "font-weight:bold;outline:2px solid;outline-offset:-2px",
    "tie": "outline-style:dashed",
    "<td": "padding:.2em .6em;text-align:center",
    "<th": "padding:.2em .6em;text-align:center",
    "<svg": "max-width:100%;height:auto;background:#fff",
}


def _for_moodle(html: str, colours: Mapping[str, str]) -> str:
    def styled(tag: re.Match[str]) -> str:
        names = [f"<{tag[1]}", *(tag[2] or "").split()]
        styles = [_STYLES[name] for name in names if name in _STYLES]
        styles += [f"color:{colours[name]}" for name in names if name in colours]
        return f'<{tag[1]} style="{";".join(styles)}"' if styles else f"<{tag[1]}"

    html = re.sub(r'<math [^>]*class="narrow".*?</math>| class="wide"', "", html)
    html = re.sub(r"(?<=>)[^<]+", lambda text: inert(unescape(text[0])), html)
    # The quiz has the page's first headings.
    html = re.sub(r"(</?h)([1-3])>", lambda tag: f"{tag[1]}{int(tag[2]) + 2}>", html)
    return re.sub(r'<(\w+)(?: class="([^"]*)")?', styled, html)


def _task(replay: Replay, labels: Sequence[str]) -> Iterator[Block]:
    data = replay.data
    opening = [task_sentence(replay)]
    if data.kind == "points":
        opening.append(_("Distance: {metric}.").format(metric=metric_summary(replay.metric)))
    if replay.metric.standardize:
        opening.append(z_score_rule())
    yield paragraph(joined(*opening, scale_note(replay)))
    yield table_of(replace(data_grid(data), row_name=labels.__getitem__))
    yield paragraph(roles_note(replay))
    yield Formula(general_rule(replay).lines[0])
    rules = [rounding_rule(replay.numbers.decimals)]
    if language() == "ja":
        rules.append(_("Type half-width digits: Moodle refuses full-width ones."))
    yield paragraph(joined(*rules))
    yield paragraph(
        _(
            "Name each merge by one item from each of its two clusters. If pairs tie, take the "
            "one that comes first in the list. Number the other clusters from 1, in the order "
            "in which their first items come in the data."
        )
    )


class _Fields:
    def __init__(self, table: AnswerTable) -> None:
        self._table, self._replay = table, table.question.replay

    def _number(self, blank: Blank) -> str:
        return numerical(blank, self._replay.numbers.decimals)

    def _pair(self, position: Position) -> str:
        work, labels = position.exercise.report.work, self._replay.names.labels
        inside = work.tree().assignment(len(work.pairs)).tolist()
        marks = {frozenset(pair): mark for pair, mark in position.picks.items()}
        usual = frozenset(next(iter(position.rows)))

        def choice(first: int, second: int) -> Choice:
            text = _("{a} and {b}").format(a=labels[first], b=labels[second])
            pair = frozenset((inside[first], inside[second]))
            if pair not in marks:
                return Choice(text, False, _("These two are in one cluster already."))
            right, feedback = marks[pair].verdict == "right", explanation(marks[pair], self._replay)
            if right and pair != usual:
                feedback = _("This pair ties, but the later fields follow the first in the list.")
            return Choice(text, right, feedback)

        return menu(choice(*pair) for pair in combinations(range(len(labels)), 2))

    def _cells(self, names: Sequence[str], row: Row) -> str:
        cells = (
            f'<span style="display:inline-block;margin:0 1.5em .4em 0">{inert(name)} '
            f"{self._number(blank)}</span>"
            for name, blank in zip(names, row.blanks, strict=True)
        )
        return f"<p>{' '.join(cells)}</p>"

    def html(self) -> Iterator[str]:
        labels, letter = self._replay.data.labels, self._replay.letter
        cells: dict[Pair, Blank] = {}
        if first := self._table.first_distances:
            cells = {blank.entry.cell: blank for blank in first.blanks}
            yield f"<h4>{inert(_('First distances'))}</h4>"
            names = [f"{letter}({a}, {b}) =" for a, b in combinations(labels, 2)]
            yield self._cells(names, first)
        for number, position in enumerate(self._table.positions[:-1], 1):
            pair, row = next(iter(position.rows.items()))
            yield f"<h4>{inert(_('Merge {number}').format(number=number))}</h4>"
            words = _("{pair} at height {height}") if row.blanks else _("Height: {height}")
            # Marking a height afresh is slow, and needless if it only copies a field.
            copied = cells.get(pair_of(*pair)) if self._replay.scale.heights_are_cells else None
            height = self._number(copied or position.height(pair))
            cells |= {blank.entry.cell: blank for blank in row.blanks}
            yield f"<p>{words.format(pair=self._pair(position), height=height)}</p>"
            if row.blanks:
                other = _("Other cluster {number}:")
                yield f"<p>{inert(_('The new cluster’s row:'))}</p>"
                yield self._cells([other.format(number=k + 1) for k in range(len(row.blanks))], row)


def _text(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = xml_safe(text)


def as_moodle_xml(
    questions: Sequence[Question],
    category: str,
    colours: Mapping[str, str],
    draw: Draw,
    progress: Progress,
) -> bytes:
    """`colours` gives each role's."""
    quiz = Element("quiz")
    # In a category's path a slash is doubled.
    path = "$course$/top/" + category.replace("/", "//")
    _text(SubElement(quiz, "question", type="category"), "category", path)
    for done, question in enumerate(questions):
        progress(done / len(questions))
        # The question states the tie rule, so its solution keeps to it.
        lesson = replace(question.lesson, ties=(), cut=None)
        short, labels = lettered(lesson)
        table = answer_table(replace(question, lesson=short), tied_cells=0)
        lesson = replace(lesson, decimals=table.question.lesson.decimals)
        key = key_to(lesson, _("Worked solution"))
        task = _for_moodle(blocks_html(_task(table.question.replay, labels), draw), colours)
        element = SubElement(quiz, "question", type="cloze")
        _text(element, "name", f"{done + 1:02} {lesson.title}".strip())
        _text(element, "questiontext", "\n".join([task, *_Fields(table).html()]), format="html")
        worked = _for_moodle(blocks_html(key.blocks, draw), colours)
        _text(element, "generalfeedback", worked, format="html")
    indent(quiz)
    return bytes(tostring(quiz, "UTF-8", xml_declaration=True)) + b"\n"
