"""Have simulated students hand in their work, and count how often the marker misjudges it.

The product only sets the problems, reads the answers and marks them.
"""

import argparse
import itertools
import random
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP

import numpy as np

from algorithm.dataset import Dataset
from app.files.tables.sheet import Sheet
from app.lesson.lesson import Lesson
from app.practice.answers import read_answers
from app.practice.marking import mark
from app.practice.problems import Recipe, problem
from app.practice.question import Question
from scripts.student import METHODS, MISTAKES, ON_SQUARES, Plant, Student, Style, scales_of


def hand_in(question, rows, rng):
    """The marks for these rows, with clusters and their members written in any order."""
    table = [["action", "first", "second", "value"]]
    for action, pair, value in rows:
        names = sorted(sorted(cluster) for cluster in pair)
        rng.shuffle(names)
        table.append([action, *("+".join(rng.sample(name, len(name))) for name in names), value])
    entries = [entry for _, entry in read_answers(Sheet(table), question.lesson.data.labels)]
    marks = mark(question, entries).marks
    assert len(marks) == len(rows)
    return table[1:], marks


def any_style(rng, scale, precisions):
    return Style(
        scale=scale,
        decimals=rng.choice(precisions),
        rounding=rng.choice([ROUND_HALF_UP, ROUND_HALF_EVEN]),
        carries=rng.random() < 0.6,
        picks_from_paper=rng.random() < 0.5,
        drops_zeros=rng.random() < 0.5,
        writes_updates=rng.random() < 0.65,
        writes_first_distances=rng.random() < 0.35,
    )


def any_recipe(rng, method, kinds=("points", "distances")):
    return Recipe(rng.randrange(10_000), method, rng.randint(4, 8), rng.choice(kinds))


def tie_heavy_data(rng):
    count = rng.randint(4, 8)
    labels = tuple("ABCDEFGH"[:count])
    unit = rng.choice([1, 1, 0.5, 10])
    if rng.random() < 0.6:
        grid = list(itertools.product(range(rng.choice([3, 5, 10])), repeat=2))
        points = np.array(rng.sample(grid, count), dtype=float) * unit
        return Dataset(labels, points, "points", ("x", "y"))
    matrix = np.zeros((count, count))
    for i, j in itertools.combinations(range(count), 2):
        matrix[i, j] = matrix[j, i] = rng.randint(5, 9) * unit
    return Dataset(labels, matrix, "distances", ())


def any_plant(rng, name, method, style, items):
    """A mistake of this kind, and the style changed so that the paper can show it."""
    habit = rng.random() < 0.5
    updates = (items - 1) * (items - 2) // 2
    using, opportunities = "", updates
    if name == "other-method":
        using = rng.choice([other for other in METHODS if other != method])
    elif name == "other-scale":
        using = rng.choice([scale for scale in scales_of(method)[1:] if scale != "cumulative"])
        opportunities = items - 2 if using == "half" or not style.writes_updates else updates
    elif name == "other-metric":
        # Where the method has a squared scale, squared distances are that convention.
        squared = [] if method in ON_SQUARES else ["sqeuclidean"]
        using = rng.choice(["cityblock", "chebyshev", *squared])
        opportunities = 1 if habit else items * (items - 1) // 2
        style = replace(style, writes_first_distances=style.writes_first_distances or not habit)
    elif name in ("not-closest", "farthest-pair"):
        opportunities = items - 2
    if name in ("other-method", "unweighted", "unsquared", "wrong-sign", "wrong-cell"):
        # Heights alone can show a wrong rule that is kept to throughout, but not a stray cell.
        if not habit or name == "wrong-cell":
            style = replace(style, writes_updates=True)
        if not style.writes_updates:
            opportunities = 1
    return Plant(name, rng.randrange(opportunities), habit, using), style


@dataclass
class Results:
    correct: dict = field(default_factory=lambda: defaultdict(Counter))
    planted: dict = field(default_factory=lambda: defaultdict(Counter))
    failures: list = field(default_factory=list)

    def total(self, key):
        return sum(row[key] for row in [*self.correct.values(), *self.planted.values()])

    @property
    def passed(self):
        planted = self.total("planted")
        return (
            self.total("marked wrong") == 0
            and self.total("found") == planted
            and self.total("named") >= 0.95 * planted
            and self.total("later wrong") == 0
        )

    def note(self, what, who, table, marks, at):
        lines = [f"{what}: {who}"]
        for row, given in list(zip(table, marks, strict=True))[: at + 1]:
            names = " ".join(mistake.name for mistake in given.mistakes)
            lines.append(f"  {','.join(row):32}{given.verdict:8}{given.expected} {names}")
        self.failures.append("\n".join(lines))


def correct_student(rng, method, results):
    scale = rng.choice(["distance", *scales_of(method)])
    if rng.random() < 0.4:
        source = any_recipe(rng, method)
        question = problem(source)
        style = any_style(rng, scale, [1, 2, 3])
        group = "generated problems"
    else:
        data = tie_heavy_data(rng)
        asked = scale if rng.random() < 0.7 else rng.choice(scales_of(method))
        question = Question(Lesson(data, method=method, scale=asked))
        source = (method, asked, data.values.tolist())
        style = any_style(rng, scale, [0, 1, 2, 3, None])
        group = "tie-heavy grids" if data.kind == "points" else "tie-heavy matrices"
    rows = Student(question.lesson.data, method, style, rng.getrandbits(32)).work()
    table, marks = hand_in(question, rows, rng)
    faulted = [at for at, given in enumerate(marks) if given.verdict != "right"]
    group += ", carrying" if style.carries else ", exact"
    results.correct[group].update(
        {"students": 1, "entries": len(rows), "marked wrong": int(bool(faulted))}
    )
    if faulted:
        results.note("marked wrong", (source, style), table, marks, faulted[0])


def mistaken_student(rng, name, results):
    first = None
    # A mistake that changes nothing on the paper is not there to be found.
    while first is None:
        method = rng.choice(MISTAKES[name])
        kinds = ["points"] if name == "other-metric" else ["points", "distances"]
        recipe = any_recipe(rng, method, kinds)
        question = problem(recipe)
        data, seed = question.lesson.data, rng.getrandbits(32)
        style = any_style(rng, "distance", [1, 2, 3])
        plant, style = any_plant(rng, name, method, style, len(data.labels))
        rows = Student(data, method, style, seed, plant).work()
        twin = Student(data, method, style, seed).work()
        first = next((at for at, row in enumerate(rows) if row != twin[at]), None)

    table, marks = hand_in(question, rows, rng)
    verdicts = [given.verdict for given in marks]
    found = verdicts[: first + 1] == ["right"] * first + ["wrong"]
    names = {mistake.name for mistake in marks[first].mistakes} if found else set()
    # Average without its weights is the weighted method, and centroid without them is median.
    same = {method, plant.using} in ({"average", "weighted"}, {"centroid", "median"})
    named = name in names or (same and "unweighted" in names)
    later = [] if plant.habit else range(first + 1, len(rows))
    later_wrong = [at for at in later if verdicts[at] == "wrong"]
    results.planted[name].update(
        {
            "planted": 1,
            "found": int(found),
            "named": int(named),
            "names": len(names),
            "later steps": len(later),
            "later wrong": len(later_wrong),
        }
    )
    who = (recipe, style, plant, f"twin wrote {twin[first][2]}")
    if not named:
        results.note("not named" if found else "not found", who, table, marks, first)
    if later_wrong:
        results.note("not followed", who, table, marks, later_wrong[0])


def simulate(students, seed):
    """Half of the students are correct, and half have one planted mistake."""
    results = Results()
    for number in range(students):
        rng = random.Random(f"{seed}/{number}")
        turn = number // 2
        if number % 2 == 0:
            correct_student(rng, METHODS[turn % len(METHODS)], results)
        else:
            mistaken_student(rng, list(MISTAKES)[turn % len(MISTAKES)], results)
    return results


def print_table(title, rows, columns):
    print(f"{title:30}" + "".join(f"{column:>13}" for column in columns))
    for name, row in [*sorted(rows.items()), ("all", sum(rows.values(), Counter()))]:
        cells = {column: row[column] for column in columns}
        cells["names each"] = f"{row['names'] / max(row['found'], 1):.2f}"
        print(f"{name:30}" + "".join(f"{cells[column]:>13}" for column in columns))
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--failures", action="store_true", help="print each misjudged paper")
    options = parser.parse_args()
    results = simulate(options.students, options.seed)
    if options.failures:
        print(*results.failures, sep="\n", end="\n\n")
    print_table("Correct students", results.correct, ["students", "entries", "marked wrong"])
    columns = ["planted", "found", "named", "names each", "later steps", "later wrong"]
    print_table("Planted mistakes", results.planted, columns)
    share = results.total("named") / max(results.total("planted"), 1)
    print(f"Named: {share:.1%}. {'Passed' if results.passed else 'Failed'}.")
    return 0 if results.passed else 1


if __name__ == "__main__":
    sys.exit(main())
