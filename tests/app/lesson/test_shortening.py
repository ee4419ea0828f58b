"""Different names stay different when they are shortened."""

import random

import pytest

from app.lesson.lesson import Lesson
from app.lesson.names import short_labels, text_width
from app.lesson.replay import Replay
from app.lesson.shortening import as_names
from tests.making import dataset

PATIENTS = tuple(
    f"Patient sample {number:03} ({arm}) at rest"
    for number in (16, 17, 117)
    for arm in ("control", "treated")
)


def within(name, room):
    return name.shortened(lambda text: text_width(text) <= room)


def test_the_part_that_differs_stays_and_a_number_is_never_cut():
    name = as_names(PATIENTS)[2]
    assert [within(name, room) for room in (5, 15, 30)] == [
        "017…c",
        "…017 (control)…",
        "Patient…017 (control) at rest",
    ]


def test_short_labels_are_the_numbers_or_words_that_differ():
    assert short_labels(tuple(f"東京都の観測所{i}番の記録" for i in (6, 66, 7))) == ("6", "66", "7")
    assert short_labels(PATIENTS)[2:4] == ("017 (control)", "017 (treated)")


def test_items_that_go_by_numbers_do_not_merge_into_a_sum():
    labels = [f"Patient sample {number} (control)" for number in (11, 12, 13)]
    replay = Replay.of(Lesson(dataset([[0], [1], [5]], labels)))
    assert replay.names(3) == "{11,12}"


@pytest.mark.parametrize("seed", range(40))
def test_no_two_names_read_alike_at_any_width(seed):
    draw = random.Random(seed)
    words = ["North", "Norton", "6", "66", "1234567890", "1234577890", "観測所", "観測点", "(a)"]
    parts = [draw.sample(words, draw.choice([1, 1, 3])) for _place in range(5)]
    texts = {" ".join(map(draw.choice, parts[: draw.choice([4, 5])])) for _name in range(30)}
    for room in range(1, 40, 3):
        assert len({within(name, room) for name in as_names(tuple(texts))}) == len(texts)


def test_a_uniprot_name_goes_by_its_last_field():
    names = "sp|P68871|HBB_HUMAN", "sp|P02088|HBB1_MOUSE"
    assert short_labels(names) == ("HBB_HUMAN", "HBB1_MOUSE")


def test_a_clusters_name_loses_its_middle_only_if_no_other_has_its_ends():
    names = Replay.of(Lesson(dataset([0, 1, 10, 12], ["Ann", "Ben", "Amy", "Ken"]))).names
    assert (names(4), names(5)) == ("Ann+Ben", "Amy+Ken")
    assert (names(4).is_told_by("A…en"), names(4).is_told_by("An…en")) == (False, True)


def test_a_surname_stands_without_its_comma():
    assert short_labels(("O'Brien, Siobhán", "Hohenberg, Maximilian")) == ("O'Brien", "Hohenberg")


def test_a_last_word_keeps_the_initial_that_makes_it_another_name():
    states = "West Virginia", "New Mexico", "New York", "North Carolina"
    assert short_labels(states) == ("W. Virginia", "New Mexico", "New York", "N. Carolina")
