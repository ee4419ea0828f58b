import random

import pytest

from app.practice.cluster_names import ClusterNames


def read(text, labels="ABCDE"):
    clusters = ClusterNames(tuple(labels)).partition(text)
    return clusters and sorted(map(sorted, clusters))


@pytest.mark.parametrize("between", [",", ", ", " ", "; ", "、", "　", " / ", " , "])
@pytest.mark.parametrize("labels", ["ABCDEF", ("1", "2", "10", "Kim", "山田", "12")])
def test_any_mixture_of_notations_gives_the_clusters_that_were_meant(between, labels):
    draw = random.Random(between)
    for _trial in range(60):
        items, ends = draw.sample(range(6), 6), sorted(draw.sample(range(1, 6), draw.randint(1, 4)))
        clusters = [items[a:b] for a, b in zip([0, *ends], [*ends, 6], strict=True)]
        parts = []
        for cluster in clusters:
            left, right = draw.choice(["{}", "()", "[]", "（）", ("", ""), ("", "")])
            joiner = draw.choice(["+", " + ", *[",", ", ", "、"] * bool(left)])
            parts.append(left + joiner.join(labels[item] for item in cluster) + right)
        text = draw.choice(["%s", "%s", "{%s}"]) % between.join(parts)
        assert read(text, labels) == sorted(map(sorted, clusters)), text


@pytest.mark.parametrize(
    "text",
    [
        "{A,C}{B,D}{E}",
        "{A,C} {B,D}, E",
        "(AC) BD E",
        "A,C; B,D; E",
        "A C, B D, E",
        "((A)+C), BD, E",
    ],
)
def test_other_ways_to_write_three_clusters(text):
    assert read(text) == [[0, 2], [1, 3], [4]]


def test_brackets_may_belong_to_names():
    labels = "Kim (exchange)", "Lee", "1) Oak"
    assert read("Kim (exchange)+Lee, 1) Oak", labels) == [[0, 1], [2]]


@pytest.mark.parametrize("text", ["{A,B,D, {C,E}", "A,B},C,D,E", "AB, CD", "ABCDE", "AB BCDE"])
def test_what_is_no_partition_is_not_guessed_at(text):
    assert read(text) is None


def test_spaces_may_join_the_members_between_commas():
    assert read("Ann Bob, Cy Dee, Ed", ("Ann", "Bob", "Cy", "Dee", "Ed")) == [[0, 1], [2, 3], [4]]
