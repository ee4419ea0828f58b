"""Wrong work that rounding might hide, and honest work that rounding might spoil."""

import pytest
from scipy.cluster.hierarchy import linkage
from scipy.stats import zscore

from algorithm.measurements import Metric
from app.explain.notation import as_text
from app.lesson.lesson import Lesson
from app.practice import feedback
from app.practice.marking import mark
from app.practice.question import Question
from app.practice.right_working import right_working
from scripts.simulate_students import simulate
from tests.app.practice.scripts import STUDENTS, entries, marked, matrix, names, points, verdicts

TEXTBOOK = matrix(9, 3, 6, 11, 7, 5, 10, 9, 2, 8)
TEXTBOOK_WORK = "C E 2; CE:A 7; CE:B 8.5; CE:D 8.5; B D 5; BD:A 7.5; BD:CE 8.5; A CE 7; ACE:BD "
BY_CENTROIDS = (
    "C E 100; CE:A 433.33; CE:B 2166.67; CE:D 1633.33; B D 400; BD:A 533.33; BD:CE 2650; "
    "A CE 433.33; ACE:BD 2266.77; ACE BD 2266.77"
)


def working(report, index=-1):
    return " ".join(map(as_text, right_working(report.marks[index], report).lines))


@pytest.mark.parametrize(
    ("data", "method", "work", "verdict", "mistakes"),
    [
        (matrix(0.11, 0.15, 0.2), "single", "A B 0.11; AB:C 0.2", "wrong", "other-method:complete"),
        (matrix(0.1, 0.15, 0.2), "single", "A B 0.1; AB C 0.2", "wrong", "other-method:complete"),
        (TEXTBOOK, "average", TEXTBOOK_WORK + "8", "wrong", "unweighted"),
        (matrix(1, 4, 5), "average", "A B 1; AB:C 5", "unclear", "other-method:complete"),
        (matrix(0.1, 0.4, 0.5), "average", "A B 0.1; AB C 0.5", "unclear", "other-method:complete"),
        (STUDENTS, "ward", "C E 14; CE:A 30", "unclear", "unsquared"),
        (STUDENTS, "ward", "C E; CE:A 29.7", "wrong", "unsquared"),
    ],
)
def test_wrong_work_does_not_pass(data, method, work, verdict, mistakes):
    report = marked(method, work, data=data)
    *before, last = report.marks
    assert {each.verdict for each in before} == {"right"}
    assert (last.verdict, report.status) == (verdict, verdict)
    assert mistakes in names(last)
    assert ("another decimal" in feedback.explanation(last, report.replay)) == (
        verdict == "unclear"
    )


@pytest.mark.parametrize("work", ["C E √199", "C:E √199", "C E √199=14.1", "C E; CE:A √401"])
def test_a_sum_is_not_rounded(work):
    assert marked("single", work).marks[-1].verdict == "wrong"
    assert not marked("single", work.replace("199", "200").replace("401", "400")).to_correct


@pytest.mark.parametrize(
    ("data", "method", "scale", "work"),
    [
        (STUDENTS, "ward", "sse", BY_CENTROIDS),
        (points((8, 7), (8, 8), (3, 2)), "average", "distance", "A B 1; AB:C 7.45"),
        (points((8, 7), (8, 8), (3, 2)), "average", "distance", "A B 1.0; AB C (7.1+7.8)/2"),
        (STUDENTS, "ward", "squared", "C E 200; CE:A 872"),
        # Squares to whole numbers: 94.75 is taken as 95, whose root is 9.747.
        (matrix(5, 9, 11), "median", "distance", "A B 5; AB C 9.75"),
        # Distances to one decimal, and then squared.
        (STUDENTS, "ward", "squared", "C E 198.81; CE:A 866.1"),
        # Sums of squares to whole numbers: 3200 − 533 − 400.
        (STUDENTS, "ward", "sse", "C E 100; B D 400; A CE 433; ACE BD 2267"),
        (TEXTBOOK, "average", "distance", TEXTBOOK_WORK + "8.2"),
        (STUDENTS, "ward", "distance", "C E 14.142; B D 28.3; A CE 29.44; ACE BD 67"),
        (STUDENTS, "ward", "distance", "C E 14; CE:A 29; CE:B 66; CE:D 57"),
    ],
)
def test_honest_work_passes(data, method, scale, work):
    assert set(verdicts(marked(method, work, scale, data=data)).split()) == {"right"}


def test_rounded_z_scores_are_honest():
    # C and E are (−0.8, 0.4) and (−1.2, 1.1) to one decimal, and 0.79 apart in full.
    assert verdicts(marked("single", "C E 0.81", metric=Metric(standardize=True))) == "right"
    assert verdicts(marked("single", "C E 0.85", metric=Metric(standardize=True))) == "wrong"


def test_an_exact_value_is_right_whatever_else_gives_it():
    assert verdicts(marked("average", "A B 1; AB C 4", data=matrix(1, 4, 4))) == "right right"


def test_other_rows_settle_what_one_leaves_unclear():
    # The maximum would be 30 for D, so 5 is 4.5 rounded, as 20 is 19.5.
    data = matrix(1, 4, 9, 5, 30, 40)
    assert verdicts(marked("average", "A B 1; AB:C 5; AB:D 20", data=data)) == "right right right"
    assert marked("average", "A B 1; AB:C 5; AB:D 30", data=data).wrong == [2]


@pytest.mark.parametrize(
    ("work", "name", "shown"),
    [
        ("C E 100; B D 400; BD:A 933.3", "not-subtracted", "SS(A∪BD) − SS(A) − SS(BD)"),
        ("C E 100; CE:A 650", "no-size-factor", "‖c_A − c_CE‖²"),
        ("C E 200; B D 800; A CE 650; ACE BD 1888.9", "no-size-factor", "‖c_ACE − c_BD‖²"),
    ],
)
def test_mistakes_in_wards_definition_are_named_and_worked_that_way(work, name, shown):
    report = marked("ward", work, "sse")
    assert names(report.marks[-1]) == {name}
    assert shown in working(report)
    assert not feedback.convention_note(report)


def test_the_working_follows_the_route_that_the_roundings_show():
    assert "‖c_ACE − c_BD‖²" in working(marked("ward", BY_CENTROIDS, "sse"))
    by_update = BY_CENTROIDS.replace("2266.77", "2266.67")
    assert "Δ(BD, CE)" in working(marked("ward", by_update, "sse"))


def test_a_slip_in_the_last_digit_is_not_blamed_on_another_method():
    # The centroid method gives 57.0, but not the 25.8 before it.
    report = marked("average", "C E 14.1; CE:A 25.8; CE:B 57.0; CE:D 49.5")
    assert report.wrong == [2]
    assert names(report.marks[2]) <= {"truncated"}
    assert "last digit" in feedback.explanation(report.marks[2], report.replay)


def test_a_correction_says_when_it_carries_an_earlier_error():
    report = marked("average", "C E 14.1; CE:A 35.0; B D 28.3; BD:A 31.6; A BD 31.6; ABD:CE 60.0")
    first, last = (feedback.correction(report.marks[at], report) for at in report.wrong)
    assert first.endswith("it should be 25.8.")
    assert last.endswith("from your own numbers, with their earlier error, it would be 47.2.")


def test_a_wrong_pair_takes_all_later_merges_off_the_tree():
    report = marked("single", "A C 20.0; AC E 14.1; B D 28.3; ACE BD 31.6")
    assert verdicts(report) == "wrong follows follows follows"


def test_new_rows_may_be_listed_after_all_the_merges():
    report = marked("average", "C E 14.1; B D 28.3; A BD 31.6; ABD CE 47.2; CE:A 35.0")
    assert verdicts(report) == "right follows follows follows wrong"


def test_simulated_students_are_judged_fairly():
    # Too few for the published shares, so two scripts may be unclear or misnamed.
    results = simulate(60, seed=1)
    assert results.total["marked wrong"] == results.total["passed"] == 0
    assert len(results.failures) <= 2, "\n".join(results.failures)


@pytest.mark.parametrize("at_once", [False, True])
def test_a_small_cell_among_z_scores_is_not_lost_in_rounded_squares(at_once):
    rows = (1.55, 60), (1.76, 52), (1.76, 83), (1.65, 63), (1.85, 52), (1.73, 73), (1.62, 65)
    lesson = Lesson(points(*rows), metric=Metric(standardize=True), decimals=4)
    question = Question(lesson, on_screen=at_once, at_once=at_once)
    exact = linkage(zscore(rows, ddof=1)[[0, 3, 6]], "ward")[1, 2]
    works = (entries(f"D G; DG:A {exact * k:.4f}", lesson.data.labels) for k in (0.9, 1, 1.1))
    passed = [mark(question, work).marks[1].verdict == "right" for work in works]
    assert passed == [False, True, False]


@pytest.mark.parametrize(
    ("scale", "value", "ending"),
    [("distance", 25.5, "Double that. Take its square root."), ("squared", 650, "Double that.")],
)
def test_advice_on_the_size_factor_leads_to_the_scale_in_use(scale, value, ending):
    report = marked("ward", f"C E; CE:A {value}", scale)
    assert ending in feedback.explanation(report.marks[1], report.replay)


def test_a_value_that_follows_from_a_short_one_does_not_excuse_it():
    work = "A B 0.5; AB:C 10; AB:D 21.5; AB C 5"
    report = marked("average", work, "half", data=matrix(1, 10, 21, 11, 22, 30))
    assert report.marks[1].verdict != "right"


def test_sums_of_squares_may_be_rounded_only_when_they_are_finished():
    data = points((51, 88), (97, 90), (59, 59), (31, 83), (55, 48))
    work = "C E 5.85; CE:A 40.44; CE:B 62.53; CE:D 45.40; A D 10.31; AD:B 64.87; AD:CE 50.60"
    assert set(verdicts(marked("ward", work, "half", data=data)).split()) == {"right"}


def test_a_mistake_that_gives_the_right_value_casts_no_doubt():
    data = matrix(1.91, 9.15, 1.7, 1.41, 6.28, 4.09)
    work = "B C 0.7050; BC:A 6.5718; BC:D 5.2523; A D 0.8500; AD:BC 5.8877; AD BC 2.9439"
    assert set(verdicts(marked("median", work, "half", data=data)).split()) == {"right"}


def test_one_height_that_is_cut_off_is_doubted():
    data = points((70, 77), (63, 37), (78, 50), (82, 58), (76, 97), (92, 61))
    work = "C D 8.944; CD F 14.122; A E 20.88; CDF B 28.604; BCDF AE 38.216"
    last = marked("average", work, data=data).marks[-1]
    assert last.verdict == "unclear"
    assert "truncated" in names(last)


def test_a_slip_off_the_paper_is_listed_beside_a_name_that_may_fit_by_chance():
    # With coefficients of two decimals, and the wrong cell read for Δ(AD, B) or Δ(AD, C).
    report = marked("ward", "A D 4.5; B C 4.5; AD BC 70.15", "sse", data=matrix(11, 12, 3, 3, 4, 7))
    assert "wrong-cell" in names(report.marks[-1])


@pytest.mark.parametrize("method", ["ward", "centroid", "average"])
@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("unit", [0.1, 0.01])
def test_a_cell_far_smaller_than_the_rest_is_not_lost_in_rounding(method, at_once, unit):
    rows = [(x * unit, y * unit) for x, y in [(50, 52), (53, 55), (57, 50), (90, 20), (10, 95)]]
    lesson = Lesson(points(*rows), method=method)
    question = Question(lesson, on_screen=at_once, at_once=at_once)
    exact = linkage(rows, method)[1, 2]
    works = (entries(f"A B; AB:C {exact * k:.3f}", lesson.data.labels) for k in (0.8, 1, 1.2))
    passed = [mark(question, work).marks[1].verdict == "right" for work in works]
    assert passed == [False, True, False]


def test_a_wrong_pair_is_wrong_on_the_students_own_tree_too():
    report = marked("single", "A C 20.0; B D 28.3; AC E 14.1; ACE BD 31.6")
    assert verdicts(report) == "wrong wrong follows follows"


@pytest.mark.parametrize(
    ("data", "method", "scale", "work", "mistake"),
    [
        # Halves that go down whatever the digit are cut off, and so is 2.6575.
        (
            matrix(3.0, 1.62, 7.79, 6.28, 2.37, 4.19),
            "weighted",
            "half",
            "A C 0.810; AC:B 4.64; D:CA 5.99; B D 1.18; AC:BD 5.31; BD CA 2.65",
            "truncated",
        ),
        # 6.80 for 6.83 takes squares rounded to whole numbers, or a minimum in an unseen row.
        (
            points((0, 3), (7, 8), (1, 5), (6, 9), (7, 5)),
            "median",
            "distance",
            "B D 1.41; C A 2.24; DB E 3.54; EDB AC 6.80",
            "other-method:single",
        ),
    ],
)
def test_a_value_that_needs_a_rare_habit_is_doubted(data, method, scale, work, mistake):
    report = marked(method, work, scale, data=data)
    assert report.status == "unclear"
    assert mistake in names(report.marks[-1])


def test_whole_numbers_do_not_pass_where_a_decimal_is_asked_for():
    data = points((85, 85), (20, 60), (30, 20), (70, 75), (55, 75), (30, 30), (20, 50))
    work = "C F 100; G B 100; D E 225; A DE 808; CF BG 2000; FGCB AED 11980"
    assert marked("ward", work, "squared", data=data).status == "right"
    assert "too-rough" in names(marked("ward", work, "squared", 1, data).marks[3])


def test_halves_that_go_to_even_are_not_taken_for_cutting_off():
    data = matrix(5, 10, 9, 7, 5, 1, 3, 12, 12, 10, 8, 1, 8, 12, 1)
    work = (
        "E F 1; EF:A 6.0; B:EF 12.0; FE:C 4.5; D:FE 10.0; C B 1; BC:A 7.5; D:CB 6.5; EF:BC 8.2; "
        "EF A 6.0; AFE:CB 7.8; FAE:D 9.5; CB D 6.5; CDB:AFE 8.6; AFE BDC 8.6"
    )
    assert marked("weighted", work, data=data).status == "right"


def test_a_half_may_go_either_way_but_not_in_between():
    data = points((0, 0), (1, 0), (5, 5), (6, 7), (20, 0))
    for height, wrong in (("2", False), ("3", False), ("2.236", True)):
        report = marked("ward", f"A B 1; C D {height}", "sse", data=data)
        assert (report.scale.name == "sse" and not report.wrong) != wrong


def test_halves_may_be_rounded_as_r_and_python_round_them():
    cell = round((2.35 + 3) / 2, 2)
    work = f"B C 0.5; BC:A {cell}; BC A {round(cell / 2, 2)}"
    assert work.endswith("2.67; BC A 1.33")
    assert marked("average", work, "half", data=matrix(2.35, 3, 1)).status == "right"


def test_a_guard_digit_may_carry_a_result_up():
    data = points((0, 0), (60, 20), (200, 200))  # 63.2456 is kept as 63.25
    assert marked("average", "A:B 63.3", data=data).marks[0].verdict == "right"
    assert marked("average", "A:B 63.26", data=data).marks[0].verdict == "wrong"


@pytest.mark.parametrize("method", ["single", "ward"])
def test_a_number_too_small_for_a_float_is_merely_wrong(method):
    report = marked(method, "C E 14.1; CE:A 29.4; CE:B 1e-308; CE:D 57.1; B D 1e-400; A CE 4500")
    assert {2, 4} <= set(report.wrong)


def test_one_slip_casts_no_doubt_on_the_other_rows():
    work = "A D 2; B:AD 7.6; C:DA 11.0; C B 2; CB:DA 9.4; BC DA 9.4"
    report = marked("centroid", work, data=matrix(8, 12, 2, 2, 7, 10))
    assert verdicts(report) == "right wrong right right right right"
