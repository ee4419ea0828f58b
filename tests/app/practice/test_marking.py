import pytest

from tests.app.practice.scripts import marked, names, verdicts


def test_unsquared_ward_is_the_only_name_for_29_7():
    first, second = marked("ward", "C E 14.1; CE:A 29.7").marks
    assert (first.verdict, first.mistakes) == ("right", ())
    assert first.expected == pytest.approx(14.142135623730951)
    assert (second.verdict, names(second)) == ("wrong", {"unsquared"})
    assert second.expected == pytest.approx(29.43920288775949)


@pytest.mark.parametrize(
    ("method", "work", "name"),
    [
        ("complete", "C E 14.1; CE:A 20.0", "other-method:single"),
        ("average", "C E 14.1; CE:A 25.5", "other-method:centroid"),
        ("average", "C E 14.1; A CE 25.8; B D 28.3; ACE BD 42.5", "unweighted"),
        ("ward", "C E 14.1; B D 28.3; A CE 29.7", "unsquared"),
        ("ward", "C E 14.1; CE:A 31.6", "wrong-sign"),
        ("ward", "C E 14.1; CE:A 31.6", "other-method:complete"),
        ("ward", "C E 14.1; CE:A 866.7", "other-scale:squared"),
        ("ward", "C E 14.1; CE:A 433.3", "other-scale:sse"),
        ("ward", "C E 14.1; B D 28.3; A CE 933.3", "other-scale:cumulative"),
        ("average", "C E 14.1; CE:A 41.3", "wrong-cell"),
        ("single", "C E 20.0", "other-metric:cityblock"),
        ("single", "A C 20.0", "not-closest"),
        ("complete", "B E 63.2", "farthest-pair"),
        ("average", "B:D 28.2", "truncated"),
    ],
)
def test_usual_mistakes_are_named(method, work, name):
    *before, last = marked(method, work).marks
    assert all(each.verdict == "right" for each in before)
    assert last.verdict == "wrong"
    assert name in names(last)


def test_no_name_is_guessed():
    last = marked("ward", "C E 14.1; CE:A 27.3").marks[-1]
    assert (last.verdict, last.mistakes) == ("wrong", ())


@pytest.mark.parametrize(
    ("rest", "name"),
    [("CE:B 63.2; CE:D 56.6", "other-method:complete"), ("CE:B 66.8; CE:D 58.3", "wrong-sign")],
)
def test_the_rest_of_the_row_tells_mistakes_apart(rest, name):
    assert names(marked("ward", f"C E 14.1; CE:A 31.6; {rest}").marks[1]) == {name}


def test_later_heights_tell_why_another_pair_was_merged():
    report = marked("single", "C E 14.1; B D 28.3; A CE 31.6; ACE BD 63.2")
    assert {"not-closest", "other-method:complete"} <= names(report.marks[1])


@pytest.mark.parametrize("third", ["A BD 31.6; ABD CE 63.2", "A CE 31.6; ACE BD 63.2"])
def test_either_tied_pair_is_right(third):
    assert verdicts(marked("complete", f"C E 14.1; B D 28.3; {third}")) == "right right right right"


@pytest.mark.parametrize("value", ["29", "29.4", "29.44", "29.439", "30", "√(2600/3)"])
def test_a_value_is_judged_at_the_precision_typed(value):
    assert not marked("ward", f"C E 14.1; CE:A {value}").wrong


def test_three_significant_figures_are_enough():
    assert not marked("ward", "C E 200; B D 800; A CE 867; ACE BD 4530", "squared").wrong


def test_squaring_rounded_distances_does_not_excuse_the_numbers_between():
    assert not marked("ward", "C E 196", "squared").wrong
    assert not marked("ward", "C E 198.8", "squared").wrong
    assert marked("ward", "C E 197", "squared").wrong


def test_only_a_generated_problem_asks_for_a_decimal():
    assert not marked("average", "C E 14.1; CE:A 26").wrong
    assert "too-rough" in names(marked("average", "C E 14.1; CE:A 26", least_decimals=1).marks[1])


def test_an_error_is_followed_to_another_tree():
    report = marked("average", "C E 14.1; CE:A 35.0; B D 28.3; A BD 31.6; ABD CE 47.2")
    assert verdicts(report) == "right wrong follows follows follows"


@pytest.mark.parametrize(
    ("scale", "heights"),
    [
        ("squared", (200, 800, 866.7, 4533.3)),
        ("sse", (100, 400, 433.3, 2266.7)),
        ("cumulative", (100, 500, 933.3, 3200)),
        ("half", (7.1, 14.1, 14.7, 33.7)),
    ],
)
def test_another_scale_throughout_is_a_convention(scale, heights):
    report = marked("ward", "C E {}; B D {}; A CE {}; ACE BD {}".format(*heights))
    assert (report.scale.name, verdicts(report)) == (scale, "right right right right")


def test_a_slip_does_not_hide_the_convention():
    report = marked("ward", "C E 210; B D 800; A CE 866.7; ACE BD 4533.3")
    assert (report.scale.name, report.wrong) == ("squared", [0])


def test_a_change_of_scale_midway_is_a_mistake():
    report = marked("ward", "C E 14.1; B D 800; A CE 866.7; ACE BD 4533.3")
    assert (report.scale.name, report.wrong) == ("distance", [1, 2, 3])


@pytest.mark.parametrize("value", ["0", "-5", "1e140", "1e-100"])
@pytest.mark.parametrize("scale", ["distance", "squared"])
def test_absurd_values_are_only_wrong(value, scale):
    work = f"C E; CE:A {value}; CE:B {value}; A CE {value}; ACE:B 3; B D 1; ACE BD {value}"
    assert 1 in marked("centroid", work, scale).wrong
