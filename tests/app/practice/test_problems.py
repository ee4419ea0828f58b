from itertools import product

import numpy as np
import pytest

from algorithm.methods import METHODS
from app.errors import InputError
from app.practice.problems import ITEMS, Recipe, problem

# Printed sheets carry these codes. Points are x, y in turn; of a matrix, the first row.
PINNED = {
    "W5P-1234": [80, 45, 10, 30, 100, 60, 5, 80, 40, 95],
    "S4D-1": [0, 36, 78, 67],
    "C6PT-2": [50, 95, 40, 75, 80, 35, 15, 95, 60, 70, 35, 60],
    "A5PU-3": [20, 55, 55, 15, 25, 95, 45, 95, 80, 60],
    "G7DK-4": [0, 56, 25, 54, 41, 16, 40],
    "N6P-5": [50, 40, 90, 35, 15, 100, 45, 100, 40, 10, 5, 55],
    "M7D-6": [0, 46, 82, 53, 36, 81, 64],
    "W8PTU-7": [90, 70, 80, 35, 30, 30, 90, 90, 70, 50, 70, 20, 100, 70, 30, 20],
}


@pytest.mark.parametrize("code", PINNED)
def test_a_code_always_means_the_same_data(code):
    data = problem(Recipe.of(code)).lesson.data
    values = data.values.ravel() if data.kind == "points" else data.values[0]
    assert values.tolist() == PINNED[code]


@pytest.mark.parametrize("method", METHODS)
def test_every_shape_of_problem_is_as_asked(method):
    shapes = product(["points", "distances"], [False, True], ["", "U", "K"])
    for seed, (kind, ties, aim) in enumerate(shapes):
        recipe = Recipe(seed, method, ITEMS[seed % 3], kind, ties, aim)
        question = problem(recipe)
        data, history = question.lesson.data, question.replay.history
        assert Recipe.of(recipe.code) == recipe
        assert (len(data), data.kind, bool(history.ties)) == (recipe.items, kind, ties)
        assert not (data.values % (5 if kind == "points" else 1)).any()
        for merge, height in enumerate(history.heights):
            live = history.tree.clusters(merge)
            above = history.block(live, live)[np.triu_indices(len(live), 1)] - height
            assert not ((above > 1e-6) & (above < 0.999)).any()


def test_a_code_may_be_typed_loosely():
    assert Recipe.of(" ｗ５ｐー１２ ") == Recipe(12)


@pytest.mark.parametrize("code", ["", "W9P-1", "Z5P-1", "W5P", "W5P-1x"])
def test_a_bad_code_is_refused(code):
    with pytest.raises(InputError, match="not a problem code"):
        Recipe.of(code)
