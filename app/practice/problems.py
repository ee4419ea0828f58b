"""Problems with friendly numbers, on which the usual mistakes give visibly different answers.

A code must mean the same problem everywhere and always. So the search draws only on
`random.random`, whose sequence Python keeps, and on arithmetic that IEEE 754 fixes.
"""

import random
import re
import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from algorithm.arrays import Floats
from algorithm.dataset import Dataset, Kind
from algorithm.distances import Stored, initial_distances
from algorithm.expression import Evaluator, evaluator
from algorithm.history import History, Progress, unwatched
from algorithm.measurements import Metric
from algorithm.methods import METHODS
from algorithm.scales import SCALES
from app.errors import InputError
from app.files.tables.numerals import halfwidth
from app.language import _
from app.lesson.lesson import Lesson
from app.practice.question import Question
from app.practice.variants import Mistake, variants

ITEMS = range(4, 9)

_LETTERS = {
    "single": "S",
    "complete": "C",
    "average": "A",
    "ward": "W",
    "weighted": "G",
    "centroid": "N",
    "median": "M",
}
_AIMS = {"unweighted": "U", "swapped-sizes": "U", "not-closest": "K", "farthest-pair": "K"}
_CODE = re.compile(r"([A-Z])([4-8])([PD])(T?)([UK]?)-([0-9]{1,12})")

# A wrong value is at least this far from the right one, and a rival pair from the closest.
_VISIBLE = 0.3
_CLEAR = 1.0


@dataclass(frozen=True)
class Recipe:
    seed: int
    method: str = "ward"
    items: int = 5
    kind: Kind = "points"
    ties: bool = False
    aim: str = ""
    """U for more rows with unequal sizes; K for a closest cell that is easily overlooked."""

    @property
    def code(self) -> str:
        return f"{_LETTERS[self.method]}{self.items}{self.kind[0].upper()}{'T' * self.ties}{self.aim}-{self.seed}"

    @staticmethod
    def of(code: str) -> "Recipe":
        methods = {letter: method for method, letter in _LETTERS.items()}
        match = _CODE.fullmatch(halfwidth(code).strip().upper().replace("ー", "-"))
        if not match or match[1] not in methods:
            raise InputError(
                _("“{code}” is not a problem code, such as W5P-1234.").format(code=code[:30])
            )
        kind: Kind = "points" if match[3] == "P" else "distances"
        return Recipe(
            int(match[6]), methods[match[1]], int(match[2]), kind, bool(match[4]), match[5]
        )


def aim_at(mistake: str) -> str:
    """Every problem shows up a wrong formula; only some mistakes need a special shape."""
    return _AIMS.get(mistake, "")


@cache
def _usual_mistakes(method: str) -> list[Evaluator]:
    usual = {Mistake(name) for name in ("unweighted", "swapped-sizes", "wrong-sign", "unsquared")}
    usual |= {
        Mistake("other-method", name)
        for name in ("single", "complete", "average", "ward", "centroid")
    }
    found = variants(METHODS[method], SCALES["distance"])
    return [evaluator(variant.formula) for variant in found if variant.mistake in usual]


def _dataset(recipe: Recipe, places: Floats) -> Dataset:
    labels = tuple("ABCDEFGH"[: recipe.items])
    points = Dataset(labels, places, "points", ("x", "y"))
    if recipe.kind == "points":
        return points
    items = np.arange(recipe.items)
    return Dataset(
        labels, np.floor(initial_distances(points, Metric()).block(items, items) + 0.5), "distances"
    )


def _flaws(recipe: Recipe, data: Dataset) -> int:
    initial = Stored(data.values) if data.kind == "distances" else initial_distances(data, Metric())
    history = History(initial, METHODS[recipe.method])
    tree, everything = history.tree, np.arange(2 * recipe.items - 1)
    cells = history.block(everything, everything)
    flaws = 3 * int(history.heights[0] < 8) + 3 * (bool(history.ties) != recipe.ties)
    operands, old_cell_wins = [], False
    for merge, (a, b) in enumerate(tree.pairs.tolist()):
        live = tree.clusters(merge)
        above = cells[np.ix_(live, live)] - history.heights[merge]
        flaws += int(((above > 1e-9) & (above < _CLEAR)).sum()) // 2
        operands += [(k, a, b, recipe.items + merge) for k in live.tolist() if k not in (a, b)]
        old_cell_wins |= merge > 0 and recipe.items + merge - 1 not in (a, b)
    k, a, b, union = np.array(operands).T
    values = {"d_ka": cells[k, a], "d_kb": cells[k, b], "d_ab": cells[a, b]}
    sizes = tree.sizes.astype(float)
    values |= {"n_k": sizes[k], "n_a": sizes[a], "n_b": sizes[b]}
    unequal = tree.sizes[a] != tree.sizes[b]
    with np.errstate(invalid="ignore"):
        for wrong in _usual_mistakes(recipe.method):
            off = np.abs(wrong(values) - cells[k, union])
            flaws += int(((off > 1e-9) & (off < _VISIBLE)).sum())
    flaws += int((np.abs(values["d_ka"] - values["d_kb"]) < _CLEAR).sum())
    if recipe.aim == "K":
        return flaws + (not old_cell_wins)
    return flaws + (int(unequal.sum()) < (min(3, recipe.items - 3) if recipe.aim == "U" else 1))


def problem(recipe: Recipe, progress: Progress = unwatched) -> Question:
    """Move one point at a time, keeping each move that leaves no more flaws."""
    draw = random.Random(zlib.crc32(recipe.code.encode())).random

    def place() -> list[float]:
        return [5.0 * int(draw() * 20 + 1) for _axis in "xy"]

    places, flaws = np.zeros((0, 2)), 0
    for attempt in range(10**6):
        progress(0)
        fresh = attempt % 300 == 0
        moved = np.array([place() for _item in range(recipe.items)]) if fresh else places.copy()
        moved[int(draw() * recipe.items)] = place()
        data = _dataset(recipe, moved)
        if (found := _flaws(recipe, data)) <= flaws or fresh:
            places, flaws = moved, found
        if not flaws:
            break
    title = _("Problem {code}").format(code=recipe.code)
    return Question(Lesson(data, title, method=recipe.method, decimals=1), least_decimals=1)
