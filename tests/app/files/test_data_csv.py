"""“Data as CSV” reads back exactly as it was."""

import random

import numpy as np

from algorithm.dataset import Dataset, Group
from app.examples import example
from app.files.data_csv import data_csv
from app.files.tables.options import Options
from app.files.tables.reading import Source

NAMES = [
    *[
        "A",
        "B",
        "Total",
        "合計",
        "Mean",
        "# C",
        "#",
        "//",
        "ID",
        "No.",
        "name",
        "Year",
        "class",
        "2019",
        "1",
        "2",
        "3",
        "0",
        "1,5",
        "NA",
        "-",
        "---",
        "?",
    ],
    *["=1+1", "'=x", "@relation", ">s", 'a "b"', " a ", "a;b", "a\tb", "a\nb", "(1, 2)", "李", "c"],
]
VALUES = [0, 0, 1, 1, 2, 3, 100, 2020, 0.1, 1 / 3, 1e-300, 1e300, -7]


def any_data(chance):
    labels = tuple(chance.sample(NAMES, size := chance.randint(2, 6)))
    columns = tuple(chance.choices([*NAMES, ""], k=chance.choice([1, 2, 3, size])))
    if chance.random() < 0.3:
        upper = np.triu(np.abs(np.reshape(chance.choices(VALUES, k=size**2), (size, size))), 1)
        return Dataset(labels, (upper + upper.T).astype(float), "distances")
    values = np.array([chance.choices(VALUES, k=len(columns)) for _item in labels], float)
    groups = tuple(
        Group(chance.choice([*NAMES, ""]), tuple(chance.choices(pool, k=size)))
        for pool in chance.sample([["1", "2"], NAMES, ["", "x"], labels], chance.randrange(3))
    )
    return Dataset(labels, values, "points", columns, groups)


def test_any_data_reads_back():
    chance = random.Random(0)
    for _case in range(200):
        data = any_data(chance)
        read = Source.read("", content := data_csv(data), Options()).reading.data
        for name in ("kind", "labels", "columns", "groups"):
            assert getattr(read, name) == getattr(data, name), content
        assert np.array_equal(read.values, data.values), content


def test_ordinary_data_is_a_plain_table():
    assert data_csv(example("students").data).splitlines()[1:3] == [b"A,70,90", b"B,100,80"]
    assert data_csv(example("students").data).startswith(b"name,")
