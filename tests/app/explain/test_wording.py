import re
from dataclasses import replace

import pytest

from app.examples import example
from app.explain.comparing import column_summary, comparison_narration
from app.explain.explanation import working
from app.explain.narration import narration
from app.explain.notation import as_text
from app.explain.sentence import plain
from app.handouts.mathml import as_mathml
from app.language import set_language
from app.lesson.display_text import in_order
from app.lesson.lesson import Cut, Lesson
from tests.making import dataset, moment, students


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_number_runs_on_from_the_merges_heading(language):
    set_language(language)
    for lesson in (students(method="complete"), Lesson(dataset([0, 1, 5, 11]), method="single")):
        for beat in moment(lesson).replay.beats:
            assert not re.search(r"\d\.?\s+\d", plain(narration(moment(lesson, *beat))))


def test_the_formulas_letters_are_never_an_items_name():
    rrna = example("rrna")
    assert as_text(working(moment(rrna)).lines[0]).startswith("d(k, pq) = (n_p d(k, p) + n_q")
    assert as_text(working(moment(rrna, "update")).lines[0]).startswith("d(c, ab) = (n_a d(c, a)")
    assert as_text(working(moment(students())).lines[0]).startswith("d(k, ab)")
    lesson = Lesson(dataset([0, 1, 5, 20], ["A long name", "Another", "p", "a"]))
    assert re.findall(r"(\w)\xa0=", plain(working(moment(lesson, "update")).caption)) == [*"zxy"]


def test_a_comparison_explains_its_correlation_and_lists_members():
    state = moment(replace(example("blobs"), cut=Cut(2)), "tree", 118)
    assert "Cophenetic correlation: how well" in plain(comparison_narration([state, state]))
    first, second = plain(column_summary(state, 0.5)).splitlines()[1:]
    assert re.fullmatch(r". \d+ items: 1, 2, 3.*, …", first)
    assert "M" not in second


def test_right_to_left_names_are_isolated_and_cannot_break_out():
    lesson = Lesson(dataset([0, 1, 5], ["שלום", "\u2069\u202eسلام", "Zoë"]))
    assert plain(narration(moment(lesson, "join"))) == (
        "Merge 1 of 2. \u2068שלום\u2069 and \u2068سلام\u2069 join at height 1.00, "
        "and become \u2068שלום\u2069+\u2068سلام\u2069."
    )


def test_a_finished_sentence_keeps_its_order_too():
    assert in_order("בן דוד: 3, \u2068علي 2\u2069") == "\u2068בן דוד\u2069: 3, \u2068علي 2\u2069"


def test_every_formula_has_a_form_that_fits_a_phone():
    lesson = replace(example("blobs"), decimals=3)
    for beat in (("data",), ("distances",), ("update", 110)):
        for line in working(moment(lesson, *beat)).lines:
            parts = re.findall(r'(class="wide" )?style="--ems:([\d.]+)"', as_mathml(line))
            assert max(float(ems) for wide, ems in parts if not wide) <= 20
