import random
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest

from algorithm.measurements import Metric
from app.errors import InputError
from app.explain.notation import as_text
from app.explain.sentence import plain
from app.lesson.lesson import Lesson
from app.practice import prompts
from app.practice.exercise import Exercise
from app.practice.marker import Marker
from app.practice.question import Question
from app.scenes import exercise as exercise_scenes
from app.scenes.tables import as_rows
from tests.making import dataset, students

WARD = ["C E", "29.4", "65.8", "57.2", "B D", "32.7", "72.8", "A CE", "67.3", "ACE BD"]


def worked(answers, style="at once", first_distances=False, **settings):
    exercise = Exercise(Question(students(**settings)), style, first_distances)
    for answer in answers:
        exercise = exercise.answered(answer)
    return exercise


def on_screen(exercise):
    tree, working = exercise_scenes.dendrogram(exercise), prompts.working(exercise)
    tables = [
        as_rows(grid, 20)
        for grid in (exercise_scenes.matrix(exercise), exercise_scenes.entries(exercise))
    ]
    words = [
        plain(sentence)
        for sentence in (prompts.prompt(exercise), prompts.feedback(exercise), working.caption)
    ]
    return str(
        [
            tables,
            words,
            list(map(as_text, working.lines)),
            tree.heights.round(1),
            round(tree.top, 1),
            tree.layout.order,
            exercise_scenes.matrix(exercise).widest,
        ]
    )


def test_a_right_run_finishes():
    exercise = worked(WARD)
    assert exercise.finished
    assert plain(prompts.prompt(exercise)) == "Every step is right. Well done!"
    assert exercise_scenes.dendrogram(exercise).heights == pytest.approx(
        [14.14, 28.28, 29.44, 67.33], abs=0.01
    )


def test_nothing_is_given_away_before_it_is_answered():
    for count, answer in enumerate(WARD):
        for style in ("at once", "at the end"):
            shown = on_screen(worked(WARD[:count], style))
            assert not [
                value for value in WARD[count:] if re.match(r"\d", value) and value in shown
            ], answer
    start = worked([])
    assert exercise_scenes.dendrogram(start).layout.order.tolist() == [0, 1, 2, 3, 4]
    assert (exercise_scenes.dendrogram(start).top, exercise_scenes.matrix(start).marks) == (0, {})
    assert not re.search(r"[1-9]\d\.\d", on_screen(worked([], first_distances=True)))


def test_a_wrong_answer_is_named_and_asked_again():
    exercise = worked(["C E", "29.7"])
    assert "without squaring" in plain(prompts.feedback(exercise))
    assert "29.4" not in on_screen(exercise)
    assert (len(exercise.entries), exercise.target) == (1, (5, 0))
    assert prompts.summary(worked(["C E", "29.7", *WARD[1:]])) == [
        ("unsquared", "Distances not squared (1)")
    ]


def test_feedback_at_the_end_says_nothing_until_then():
    exercise = worked(["C E", "29.7"], "at the end")
    assert not re.search("✗|✓|squar", on_screen(exercise))
    assert exercise.checked().reviewed == 1
    assert "65.8" not in on_screen(exercise.checked())


def test_hints_come_in_steps():
    exercise, shown = worked(["C E"]), []
    for _hint in range(4):
        exercise = exercise.hinted()
        shown.append(" ".join(map(as_text, prompts.working(exercise).lines)))
        assert exercise_scenes.matrix(exercise).marks[2, 0] == "d_ka"
    assert [("d(A, C)" in text, "20.0" in text, "29.4" in text) for text in shown] == [
        (False, False, False),
        (True, False, False),
        (True, True, False),
        (True, True, True),
    ]


def test_homework_goes_to_the_first_wrong_entry_and_can_be_corrected():
    exercise = worked(["C E", "14.1", "29.7", "65.8"], "homework").checked()
    assert plain(prompts.feedback(exercise)).startswith(
        "For d(A, CE) you have 29.7; it should be 29.4."
    )
    assert as_text(prompts.working(exercise).lines[-1]).endswith("≈ 29.4")
    assert exercise.answered("２９．４").report.wrong == []


def test_a_step_that_followed_from_a_corrected_slip_is_not_blamed():
    answers = ["C E", "14.1", "29.4", "61.0", "57.2", "B D", "28.3", "32.7", "69.6"]
    exercise = worked(answers, "homework").checked()
    assert exercise.report.marks[-1].verdict == "follows"
    exercise = exercise.answered("65.8")
    assert plain(prompts.feedback(exercise)).startswith(
        "For d(CE, BD) you have 69.6; it should be 72.8. You did this step correctly"
    )
    assert [line for _name, line in prompts.summary(exercise)] == ["Other slips (1)"]
    assert plain(prompts.prompt(exercise)) == "Right: 6. To redo after your correction: 1."
    assert "You did this step correctly" not in plain(prompts.feedback(exercise.answered("69.6")))


@pytest.mark.parametrize(
    ("typed", "words"),
    [("3.014", "only the last digit is off"), ("80.951", "we are using their z-scores")],
)
def test_advice_on_standardized_data_points_the_right_way(typed, words):
    data = dataset([[52, 55, 77], [94, 13, 22], [83, 94, 32], [37, 87, 47]], "ABCD")
    question = Question(Lesson(data, metric=Metric(standardize=True), decimals=3))
    # The distance is 3.010. From z-scores to two decimals and cut off, it is 3.014.
    exercise = Exercise(question, "at once", first_distances=True).answered(typed)
    assert words in plain(prompts.feedback(exercise))


def test_a_habit_keeps_its_name_while_it_is_corrected_and_is_then_offered_for_practice():
    answers = ["C E", "14.1", "29.7", "71.4", "61.3", "B D", "28.3", "32.7", "85.4"]
    exercise = worked(answers, "homework").checked()
    for right in ("29.4", "65.8", "57.2", "72.8"):
        assert "without squaring" in plain(prompts.feedback(exercise))
        exercise = exercise.answered(right)
    assert exercise.report.wrong == []
    assert prompts.summary(exercise) == [("unsquared", "Distances not squared (4)")]


def test_homework_on_another_scale_is_offered_that_scale():
    exercise = worked(["C E", "100", "B D", "400", "A CE", "433.3"], "homework merges").checked()
    assert (exercise.report.wrong, prompts.offered_scale(exercise)) == ([], "sse")


def test_either_tied_pair_is_followed():
    for pair, last in (("A BD", "ABD CE"), ("A CE", "ACE BD")):
        answers = ["C E", "31.6", "63.2", "56.6", "B D", "31.6", "63.2", pair, "63.2", last]
        exercise = worked(answers, method="complete")
        assert (exercise.finished, exercise.slips) == (True, ())


@pytest.mark.parametrize("text", ["A\t12.5\t31.6\n" * 2000, "A+" * 240, "AB" * 16_000], ids=len)
def test_a_table_pasted_in_place_of_a_pair_is_refused(text):
    with pytest.raises(InputError, match="Click a cell"):
        worked([text])


def test_what_cannot_be_read_changes_nothing():
    with pytest.raises(InputError, match="not a number"):
        worked(["C E", "about 30"])
    with pytest.raises(InputError, match="Click a cell"):
        worked(["C Q"])


def test_undo_before_the_last_height_takes_the_last_pair_back_too():
    answers = ["C E", "14.1", "B D", "28.3", "A CE", "29.4"]
    exercise = worked(answers, "homework merges").undone()
    assert (len(exercise.entries), exercise.task) == (2, "pick")


@pytest.mark.parametrize("style", ["at once", "at the end", "homework", "homework merges"])
@pytest.mark.parametrize("seed", range(3))
def test_any_steps_leave_an_exercise_that_can_be_shown(style, seed):
    draw = random.Random(seed)
    lesson = Lesson(dataset([0, 2, 6, 13][: 2 + seed % 3]))
    exercise = Exercise(Question(lesson), style, first_distances=seed % 2 == 1)
    for _step in range(60):
        number = f"{draw.choice([2, 4, 5.8, 6, 7, 11, 13]):.1f}"
        with suppress(InputError):
            exercise = draw.choice(
                [
                    *[partial(exercise.answered, number)] * 4,
                    *[partial(exercise.moved(0, 1).answered, "")] * 3,
                    partial(exercise.before, exercise.reviewed or len(exercise.entries)),
                    *(exercise.undone, exercise.hinted, exercise.checked, exercise.resumed),
                ]
            )()
        assert set(exercise.picked or ()) <= set(exercise.report.work.live)
        assert on_screen(exercise)


@pytest.mark.parametrize("style", ["at once", "at the end", "homework"])
@pytest.mark.parametrize("seed", range(4))
def test_marks_that_are_carried_on_are_those_of_marking_afresh(style, seed):
    draw, exercise = random.Random(seed), worked([], style)
    for _step in range(40):
        if exercise.finished or draw.random() < 0.2:
            exercise = exercise.before(draw.randrange(len(exercise.entries) + 1) - 1)
        elif exercise.task == "pick":
            exercise = exercise.chosen(*draw.sample(exercise.report.work.live, 2))
        else:
            exercise = exercise.answered(draw.choice([*WARD[1:4], *WARD[5:7], "14.1", "30"]))
        afresh = replace(exercise, earlier=None)
        assert repr(exercise.report.marks) == repr(afresh.report.marks)
        assert on_screen(exercise) == on_screen(afresh)


def test_an_answer_does_not_have_the_earlier_ones_examined_again(monkeypatch):
    exercise, examined = worked(WARD[:5]), []
    add = Marker.add
    monkeypatch.setattr(Marker, "add", lambda *call: [examined.append(call[1]), add(*call)])
    exercise.answered("99").undone().answered("B D").marked()
    assert [entry.action for entry in examined] == ["update", "merge"]


def test_going_on_after_a_correction_starts_from_the_corrected_value():
    exercise = worked(["C E", "14.1", "99", "65.8"], "homework").checked().answered("29.4")
    marks = exercise.resumed().report.marks
    assert [(each.entry.value.text, each.verdict) for each in marks[1:]] == [
        ("29.4", "right"),
        ("65.8", "right"),
    ]


def test_advice_after_a_bare_entry_begins_a_line():
    answers = ["C E", "14.1", "29.4", "61.0", "57.2", "B D", "28.3", "32.7", "69.6"]
    said = plain(prompts.feedback(worked(answers, "homework").checked().review(6)))
    assert said.startswith("→ d(CE, BD): 69.6\nThis step is done correctly")
