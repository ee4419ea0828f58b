"""Have simulated students hand in their work, and count how often the marker misjudges it.

The students cluster, round and go wrong by the code in this file alone. The product only sets the
problems, reads the answers and marks them.
"""

import argparse
import itertools
import math
import random
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal

import numpy as np

from algorithm.dataset import Dataset
from app.files.tables.sheet import Sheet
from app.lesson.lesson import Lesson
from app.practice.answers import read_answers
from app.practice.marking import mark
from app.practice.problems import Recipe, problem
from app.practice.question import Question

METHODS = ("single", "complete", "average", "ward", "weighted", "centroid", "median")
ON_SQUARES = ("ward", "centroid", "median")
# The methods under which each mistake can be made.
MISTAKES = {
    "other-method": METHODS,
    "unweighted": ("average",),
    "unsquared": ("ward",),
    "wrong-sign": ("ward",),
    "other-scale": METHODS,
    "wrong-cell": METHODS,
    "other-metric": METHODS,
    "not-closest": METHODS,
    "farthest-pair": ("complete",),
}
METRICS = {
    "euclidean": lambda gaps: math.sqrt(sum(gap**2 for gap in gaps)),
    "sqeuclidean": lambda gaps: sum(gap**2 for gap in gaps),
    "cityblock": sum,
    "chebyshev": max,
}


def scales_of(method):
    if method == "ward":
        return ["distance", "half", "squared", "sse", "cumulative"]
    return ["distance", "half", "squared"] if method in ON_SQUARES else ["distance", "half"]


def in_matrix(distance, scale):
    """What a matrix on this scale holds for a distance."""
    if scale in ("distance", "half"):
        return distance
    return distance**2 if scale == "squared" else distance**2 / 2


def combine(method, ka, kb, ab, na, nb, nk, sign=-1):
    """The update, without the squares and the root that three of the methods put around it."""
    match method:
        case "single":
            return min(ka, kb)
        case "complete":
            return max(ka, kb)
        case "average":
            return (na * ka + nb * kb) / (na + nb)
        case "weighted":
            return (ka + kb) / 2
        case "ward":
            return ((nk + na) * ka + (nk + nb) * kb + sign * nk * ab) / (nk + na + nb)
        case "centroid":
            return (na * ka + nb * kb) / (na + nb) + sign * na * nb * ab / (na + nb) ** 2
        case "median":
            return (ka + kb) / 2 + sign * ab / 4


class Stuck(Exception):
    """A mistake has led to the root of a negative number, so the student hands in what there is."""


def update(method, scale, cells, sizes, sign=-1):
    if method not in ON_SQUARES or scale not in ("distance", "half"):
        return combine(method, *cells, *sizes, sign)
    square = combine(method, *(cell**2 for cell in cells), *sizes, sign)
    if square < 0:
        raise Stuck
    return math.sqrt(square)


@dataclass(frozen=True)
class Style:
    """The ways in which correct students differ."""

    scale: str
    decimals: int | None  # None for three significant figures
    rounding: str
    carries: bool  # goes on from the rounded values
    picks_from_paper: bool  # sees ties in the rounded matrix even when calculating exactly
    drops_zeros: bool
    writes_updates: bool
    writes_first_distances: bool

    def rounded(self, value):
        number = Decimal(f"{value:.13g}")
        place = number.adjusted() - 2 if self.decimals is None else -self.decimals
        return number.quantize(Decimal(1).scaleb(place), self.rounding)

    def kept(self, value):
        return float(self.rounded(value)) if self.carries else value

    def written(self, value):
        text = f"{self.rounded(value):f}"
        return text.rstrip("0").rstrip(".") if self.drops_zeros and "." in text else text


@dataclass(frozen=True)
class Plant:
    """A mistake, made at one opportunity for it or at every one from there on."""

    name: str
    start: int
    habit: bool
    using: str = ""  # the other method, scale or metric


class Student:
    def __init__(self, data, method, style, seed, plant=None):
        self.data, self.method, self.style, self.plant = data, method, style, plant
        self.ties = random.Random(seed)
        self.whims = random.Random(seed + 1)
        self.opportunities = 0
        self.clusters = [frozenset([label]) for label in data.labels]
        self.matrix = {}
        self.total = 0.0
        self.rows = []

    def work(self):
        """The rows handed in, each as (action, the pair of clusters, the value as written)."""
        self.first_distances()
        try:
            while len(self.clusters) > 1:
                self.merge(self.choose())
        except Stuck:
            pass
        return self.rows

    def errs(self, *names):
        """Whether the planted mistake is one of these and is made at this opportunity."""
        if self.plant is None or self.plant.name not in names:
            return False
        self.opportunities += 1
        late = self.opportunities - 1 - self.plant.start
        return late == 0 or (late > 0 and self.plant.habit)

    def write(self, action, pair, value):
        self.rows.append((action, pair, self.style.written(value)))

    def first_distances(self):
        values = self.data.values.tolist()
        for i, j in itertools.combinations(range(len(values)), 2):
            if self.data.kind == "points":
                metric = self.plant.using if self.errs("other-metric") else "euclidean"
                gaps = [abs(p - q) for p, q in zip(values[i], values[j], strict=True)]
                distance = METRICS[metric](gaps)
            else:
                distance = values[i][j]
            pair = frozenset([self.clusters[i], self.clusters[j]])
            self.matrix[pair] = self.style.kept(in_matrix(distance, self.style.scale))
            if self.style.writes_first_distances:
                self.write("update", pair, self.matrix[pair])

    def choose(self):
        seen = self.matrix
        if self.style.picks_from_paper:
            seen = {pair: float(self.style.rounded(value)) for pair, value in seen.items()}
        order = sorted(seen, key=seen.get)
        tied = [pair for pair in order if seen[pair] <= seen[order[0]] * (1 + 1e-10)]
        others = order[len(tied) :]
        if others and self.errs("farthest-pair"):
            return others[-1]
        if others and self.errs("not-closest"):
            return others[0] if self.whims.random() < 0.6 else self.whims.choice(others)
        return self.ties.choice(tied)

    def merge(self, pair):
        self.write("merge", pair, self.height(self.matrix[pair]))
        a, b = (cluster for cluster in self.clusters if cluster in pair)
        self.clusters = [cluster for cluster in self.clusters if cluster not in pair]
        row = {}
        for k in self.clusters:
            cell = frozenset([a | b, k])
            row[cell] = shown = self.style.kept(self.new_distance(a, b, k))
            if self.style.writes_updates:
                if self.method in ON_SQUARES and self.rescales_cells() and self.errs("other-scale"):
                    shown = self.style.kept(in_matrix(shown, self.plant.using))
                    # A change of scale for good is only in the writing; a slip is carried on.
                    if not self.plant.habit:
                        row[cell] = shown
                self.write("update", cell, shown)
        self.matrix = {cell: v for cell, v in self.matrix.items() if not cell & pair} | row
        self.clusters.append(a | b)

    def rescales_cells(self):
        return self.plant is not None and self.plant.using in ("squared", "sse")

    def height(self, value):
        self.total += value
        # From the first merge on, another scale would be a convention and no mistake.
        if len(self.clusters) < len(self.data.labels) and self.errs("other-scale"):
            return value / 2 if self.plant.using == "half" else in_matrix(value, self.plant.using)
        return {"half": value / 2, "cumulative": self.total}.get(self.style.scale, value)

    def new_distance(self, a, b, k):
        sources = [frozenset(pair) for pair in ((k, a), (k, b), (a, b))]
        if len(self.matrix) > 3 and self.errs("wrong-cell"):
            which = self.whims.randrange(3 if self.method in ON_SQUARES else 2)
            in_line = [cell for cell in self.matrix if len(cell & sources[which]) == 1]
            sources[which] = self.whims.choice(in_line)
        cells = [self.matrix[source] for source in sources]
        sizes = len(a), len(b), len(k)
        if self.errs("other-method"):
            return update(self.plant.using, self.style.scale, cells, sizes)
        if self.errs("unweighted"):
            return (cells[0] + cells[1]) / 2
        if self.errs("unsquared"):
            return combine("ward", *cells, *sizes)
        sign = 1 if self.errs("wrong-sign") else -1
        return update(self.method, self.style.scale, cells, sizes, sign)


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
