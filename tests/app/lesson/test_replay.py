from dataclasses import replace

import numpy as np
import pytest

from algorithm.measurements import Metric
from algorithm.methods import HEADLINE
from app.examples import example
from app.explain.comparing import comparison_narration
from app.explain.narration import caveats, narration
from app.explain.sentence import plain
from app.lesson.beats import Beat, Beats
from app.lesson.lesson import Cut, Lesson
from app.lesson.matching import with_equal_decimals
from app.lesson.names import short_labels
from app.scenes import points as point_scenes
from app.scenes import tables
from app.scenes import trees as tree_scenes
from tests.making import dataset, moment, replay, students


@pytest.mark.parametrize("items", [2, 3, 5, 8, 9, 40])
def test_beats_run_both_ways(items):
    beats = Beats(items)
    every = [beats[index] for index in range(len(beats))]
    assert [beats.index(beat) for beat in every] == list(range(len(beats)))
    assert [beat.stage for beat in every[:3] + every[-2:]] == [
        "data",
        "distances",
        "find",
        "join",
        "tree",
    ]
    updates = sum(beat.stage == "update" for beat in every)
    assert updates == ((items - 1) * (items - 2) // 2 if items <= 8 else items - 2)
    assert all(beats.moved_by_merge(beat, by) in every for beat in every for by in (1, -1))


def test_the_new_row_fills_in_under_its_sources_and_then_the_matrix_shrinks():
    def rows(*beat):
        return tables.as_rows(tables.grid(moment(students(), *beat)), 9)

    assert rows("join")[-1] == ["CE", "?", "?", "", "?", ""]
    assert rows("update", 0, 1)[-1] == ["CE", "29.4", "65.8", "", "?", ""]
    assert rows("shrink")[::3] == [["", "A", "B", "CE", "D"], ["CE", "29.4", "65.8", "·", "57.2"]]
    at = moment(students(), "update")
    assert tables.grid(at).marks == {(2, 0): "d_ka", (4, 0): "d_kb", (2, 4): "d_ab", (5, 0): "new"}
    assert {link.role: link.text for link in point_scenes.scatter(at).links} == {
        "d_ka": "20.0",
        "d_kb": "31.6",
        "d_ab": "14.1",
    }


def test_what_is_unusual_is_said():
    def said(lesson, *beat):
        return plain(narration(moment(lesson, *beat)))

    assert "2 pairs tie at 31.6" in said(students(method="complete"), "find", 2)
    assert "inversion" in said(example("inversion"), "join", 1)
    assert "to be Euclidean" in said(replace(example("rrna"), method="ward"), "distances")
    tied = Lesson(dataset([0, 1, 2, 3]), method="single", cut=Cut(2))
    assert "Merge 3 is a tie" in said(students(method="complete", cut=Cut(2)), "tree", 3)
    assert said(students(cut=Cut(2)), "tree", 3) == "A cut at 48.4 leaves 2 clusters."
    assert "“v2” holds 99.99997% of the squared distances" in said(
        Lesson(dataset([(1, 900), (2, 100), (4, 5000)])), "distances"
    )
    assert "cut into 2 clusters. This cut splits a tie" in said(tied, "tree", 2)


def test_the_comparison_says_where_the_methods_part_and_why():
    moments = [moment(students(method=method), "find", 1) for method in HEADLINE]
    assert plain(comparison_narration(moments)) == (
        "Merge 2 of 4. The methods part here: d(A, CE) is 20.0 for Single, 31.6 for Complete, "
        "25.8 for Average and 29.4 for Ward, while d(B, D) is 28.3."
    )


def test_the_comparison_does_not_blame_the_methods_for_a_choice_in_a_tie():
    lesson = Lesson(dataset([0, 10, 20, 90]), method="complete").with_tie(0, 1)
    for stage, merge in [("find", 0), ("tree", 2)]:
        moments = [moment(replace(lesson, method=method), stage, merge) for method in HEADLINE]
        assert "only by the choice in a tie" in plain(comparison_narration(moments))


def test_compared_methods_write_one_distance_in_one_way():
    tables = (np.random.default_rng(seed).random((7, 2)) for seed in range(99))
    sets = ([replay(values, method) for method in HEADLINE] for values in tables)
    replays = next(each for each in sets if len({one.numbers.decimals for one in each}) > 1)
    before = [each.numbers.decimals for each in replays]
    assert {each.numbers.decimals for each in with_equal_decimals(replays)} == {max(before)}
    assert [each.numbers.decimals for each in replays] == before


def test_a_plot_that_is_not_the_true_space_says_so():
    wide = Lesson(dataset(np.random.default_rng(0).random((9, 5))))
    notes = [
        point_scenes.scatter(moment(lesson)).note
        for lesson in (students(), wide, replace(wide, axes=(1, 4)), example("rrna"))
    ]
    assert notes == [
        "",
        "Projection: principal components",
        "Projection: 2 of 5 measurements",
        "Classical MDS: approximate",
    ]


def test_branches_and_points_take_the_same_colours():
    at = moment(replace(example("blobs"), cut=Cut(height=40)), "tree", 118)
    leaves = tree_scenes.dendrogram(at).colours[:120]
    assert leaves.tolist() == point_scenes.scatter(at).colours.tolist()
    assert len(set(leaves)) == 4


def test_cluster_names_stay_short_and_distinct():
    labels = [f"{first} Featherstonehaugh" for first in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")]
    result = replay(dataset([0, 1, 3, 7, 15, 31], labels), "single")
    assert [result.names(cluster) for cluster in (0, 6, 10)] == [
        labels[0],
        "Ann+Bob",
        "Ann etc. (6)",
    ]
    numbered = replay([0, 1, 3, 7, 15, 31], "single")
    assert [numbered.names(cluster) for cluster in (6, 10)] == ["{1,2}", "M5"]
    assert short_labels(("Student number 1", "Student number 2")) == ("1", "2")
    sisters = "Alexandra Montgomery", "Benjamin Montgomery", "Alexandra Papadopoulos"
    assert short_labels(sisters) == ("Alexandra M.", "Benjamin M.", "Alexandra P.")


def test_a_held_beat_shows_no_answer():
    for beat in (Beat("find"), Beat("update")):
        held = replace(moment(students(), *beat), held=True)
        shown = plain(narration(held)) + str(tables.as_rows(tables.grid(held), 9)[-1])
        assert "29.4" not in shown
        assert plain(narration(held)).endswith("?")
    assert not tables.grid(replace(moment(students(), "find"), held=True)).marks


@pytest.mark.parametrize(("smallest", "shown"), [(100 - 99.32, "0.68"), (2 / 3, "0.7"), (3, "3.0")])
def test_given_distances_are_shown_as_they_were_typed(smallest, shown):
    matrix = [[0, smallest, 16], [smallest, 0, 30], [16, 30, 0]]
    assert replay(dataset(matrix, kind="distances"), "average").number(0, 1).text == shown


@pytest.mark.parametrize("name", ["euclidean", "cityblock", "cosine", "correlation", "hamming"])
def test_a_constant_column_is_said_to_count_for_nothing_only_if_it_does(name):
    values, metric = np.random.default_rng(0).integers(0, 9, (6, 4)), Metric(name, standardize=True)
    without, padded = (
        replay(each, "average", metric=metric) for each in (values, np.c_[values, np.ones(6)])
    )
    same = np.allclose(without.heights, padded.heights)
    assert ("counting for nothing" in " ".join(caveats(padded))) == same


def test_a_measurement_beside_only_constant_ones_is_not_said_to_drown_them():
    assert caveats(replay([(1, 7), (2, 7), (5, 7)])) == []


def test_a_cut_at_a_rounded_height_says_why_that_merge_is_undone():
    below, above = (moment(students(cut=Cut(height=h)), "tree", 3) for h in (14.1, 28.3))
    assert plain(narration(below)).endswith("5 clusters. Merge 1 lies just above it, at 14.14.")
    assert plain(narration(above)) == "A cut at 28.3 leaves 3 clusters."
