import shutil
import subprocess

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from algorithm.measurements import Metric
from algorithm.methods import METHODS
from algorithm.metrics import METRICS
from algorithm.scales import SCALES
from app.handouts.code_snippets import r_call, scipy_call
from tests.making import AWKWARD_LABELS, dataset, replay, students

LABELS = (*AWKWARD_LABELS, 'a "b" \\c', "x\u202e\ty", "長" * 3000)


def points(metric):
    """Eight items with no ties, and with constant columns where the metric takes them."""
    draw = np.random.default_rng(1)
    if metric.kind.whitens:
        return draw.normal(size=(8, 3))
    values = draw.normal(size=(8, 4))
    if metric.kind.counts:
        values = draw.integers(3, size=(8, 240)) * (draw.random((8, 240)) < draw.random((8, 1)))
    return np.column_stack([values, np.full((8, 3), (0.1, 0.7, 0))])


def cases():
    """Every metric, method and scale in every combination that the product allows."""
    metrics = [Metric(name, 1.2345678, z) for name in METRICS for z in (False, True)]
    given = dataset(squareform(pdist(points(Metric()))), kind="distances")
    for data, metric in [(given, Metric()), *((dataset(points(m)), m) for m in metrics)]:
        for method in METHODS.values():
            for scale in SCALES.values():
                if scale.suits(method) and (metric.name == "euclidean" or not method.on_squares):
                    result = replay(data, method.name, metric=metric, scale=scale.name)
                    # After a tie another program may rightly go another way.
                    yield result, min(result.history.ties, default=7) + 1


def test_the_scipy_code_gives_the_same_heights():
    for result, sure in cases():
        code, names = scipy_call(result), {}
        exec(code, names)
        assert names["Z"][:sure, 2] == pytest.approx(result.heights[:sure], rel=1e-9), code


@pytest.mark.parametrize("items", [3, 6, 7, 10, 30])
def test_a_constant_column_counts_for_nothing_in_the_scipy_code(items):
    values = np.column_stack([np.random.default_rng(0).random((items, 3)), np.full(items, 0.1)])
    result, names = replay(values, "average", metric=Metric("cosine", standardize=True)), {}
    exec(scipy_call(result), names)
    assert names["Z"][:, 2] == pytest.approx(result.heights)


@pytest.mark.parametrize("shape", [(2, 1000), (1000, 2), (8, 3)])
def test_r_lines_fit_the_console(shape):
    labels = LABELS if shape[0] == 8 else [f"品種 {item}" for item in range(shape[0])]
    code = r_call(replay(dataset(np.random.default_rng(0).normal(size=shape), labels)))
    assert code.count("c(") > shape[0]
    assert max(map(len, code.encode().splitlines())) < 4000


@pytest.mark.skipif(not shutil.which("R"), reason="needs R")
def test_the_r_code_gives_the_same_heights_and_labels():
    results = list(cases())
    script = "".join(
        r_call(result) + 'cat(format(tree$height, digits = 15), "\\n")\n' for result, _ in results
    )
    script += r_call(replay(dataset(points(Metric()), LABELS)))
    script += 'cat(utf8ToInt(paste(tree$labels, collapse = "|")), "\\n")\n'
    words = ["env", "LC_ALL=C.UTF-8", "R", "--vanilla", "--no-echo"]
    done = subprocess.run(words, input=script.encode(), capture_output=True, check=True)
    *lines, labels = done.stdout.splitlines()
    for (result, sure), line in zip(results, lines, strict=True):
        heights = list(map(float, line.split()))
        assert heights[:sure] == pytest.approx(result.heights[:sure], rel=1e-9), r_call(result)
    assert "".join(chr(int(code)) for code in labels.split()) == "|".join(LABELS)


def test_the_calls_warn_of_ties():
    tied, plain_ward = (replay(students().data, method) for method in ("complete", "ward"))
    assert all("Merge 3 is a tie" in call(tied) for call in (scipy_call, r_call))
    assert r_call(plain_ward).endswith('tree <- hclust(dist(x, "euclidean"), "ward.D2")\n')
