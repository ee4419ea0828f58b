"""The homework that simulated students are set. All of the data is made up."""

import itertools
from dataclasses import dataclass

from app.practice.problems import Recipe, problem
from scripts.student_routes import METHODS, scales_of

SOURCES = ("generated", "whole-number matrix", "two-decimal matrix", "small grid", "test scores")


@dataclass(frozen=True)
class Homework:
    source: str
    method: str
    scale: str
    values: list  # a row for each item
    has_points: bool
    code: str = ""  # of a generated problem
    labels: tuple = tuple("ABCDEFGH")

    def table(self):
        columns = "xyz"[: len(self.values[0])] if self.has_points else self.labels
        rows = [[label, *row] for label, row in zip(self.labels, self.values, strict=False)]
        return [["name", *columns][: len(rows[0])], *rows]


def any_homework(rng):
    source = rng.choice(SOURCES)
    # Ward and average are set most, and have the most routes and mistakes.
    method = rng.choice([*METHODS, "ward", "ward", "ward", "average"])
    scale = rng.choice(["distance", *scales_of(method)])
    count = rng.choice([4, 5, 5, 5, 6, 6, 7, 8])
    if source == "generated":
        kind = rng.choice(["points", "points", "distances"])
        recipe = Recipe(rng.randrange(10_000), method, count, kind, rng.random() < 0.2)
        data = problem(recipe).lesson.data
        values, labels = data.values.tolist(), tuple(data.labels)
        return Homework(source, method, scale, values, kind == "points", recipe.code, labels)
    if source.endswith("matrix"):
        whole = source == "whole-number matrix"
        low, high = rng.choice([(1, 12), (2, 20), (10, 60)] if whole else [(10, 99), (100, 999)])
        values = [[0] * count for _ in range(count)]
        for i, j in itertools.combinations(range(count), 2):
            number = rng.randint(low, high)
            values[i][j] = values[j][i] = number if whole else number / 100
        return Homework(source, method, scale, values, False)
    if source == "small grid":
        marks, subjects = range(rng.choice([5, 7, 10])), 2
    else:
        marks, subjects = range(30, 101, rng.choice([1, 1, 5])), rng.choice([2, 2, 3])
    points = set()
    while len(points) < count:
        points.add(tuple(rng.choice(marks) for _ in range(subjects)))
    return Homework(source, method, scale, rng.sample(sorted(points), count), True)
