"""`dendrostep linkage` as a whole process, beside a script, on tables of many shapes."""

import tempfile
from pathlib import Path
from statistics import median

from algorithm.methods import HEADLINE
from benchmarks.inputs import points, write_csv

SCRIPT = (
    "import sys, numpy; from scipy.cluster.hierarchy import linkage; "
    "x = numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=1); "
    "numpy.savetxt(sys.stdout, linkage(x, *sys.argv[2:]), delimiter=',')"
)
CASES = [
    *(("random", 7000, 3, method, "euclidean") for method in HEADLINE),
    ("random", 5, 2, "ward", "euclidean"),
    ("random", 150, 4, "average", "cosine"),
    ("random", 3000, 8, "single", "cityblock"),
    ("survey", 3000, 10, "average", "hamming"),
    ("chain", 5000, 2, "single", "euclidean"),
    ("clustered", 3000, 50, "ward", "euclidean"),
    ("random", 1000, 500, "average", "correlation"),
]


def linkage(options):
    from benchmarks.__main__ import line, shown, spawn, table

    table(
        "`linkage` as a whole process", "Data", "Method", "Metric", "Dendrostep", "Script", "Ratio"
    )
    with tempfile.TemporaryDirectory() as folder:
        for kind, items, columns, method, metric in CASES:
            path = write_csv(Path(folder, "table.csv"), points(kind, items, columns, options.seed))
            runs = (
                ("-m", "ui.cli", "linkage", path, "--method", method, "--metric", metric),
                ("-c", SCRIPT, path, method, metric),
            )
            rounds = [[spawn(*words) for words in runs] for _round in range(options.repeats)]
            # A refusal would be quick, too.
            assert len(rounds[0][0][0].splitlines()) == items
            ours, script = (median(run[1] for run in each) for each in zip(*rounds, strict=True))
            data = f"{items:,} × {columns:,}, {kind}"
            line(data, method, metric, shown(ours), shown(script), f"{ours / script:.2f}")
