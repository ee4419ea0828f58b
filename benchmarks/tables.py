"""Large tables through `dendrostep linkage`, beside a script of `loadtxt` and SciPy's `linkage`."""

import tempfile
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.inputs import points, write_csv
from benchmarks.linkage import SCRIPT

# A child's ru_maxrss begins at its parent's, so each process reports its own peak.
PEAK = (
    "import atexit; atexit.register(lambda: print("
    "open('/proc/self/status').read().split('VmHWM:')[1].split()[0])); "
)
OURS = (
    "import sys; from ui.cli import main; main(['linkage', sys.argv[1], '--method', sys.argv[2]])"
)
MATRIX_SCRIPT = SCRIPT.replace(
    "numpy.savetxt", "from scipy.spatial.distance import squareform as s; x = s(x); numpy.savetxt"
)


def _inputs(seed):
    places = 100 * points("random", 2000, 4, seed)
    distances = np.array([np.sqrt(((places - place) ** 2).sum(axis=1)) for place in places])
    yield "A matrix of 2,000 items", distances, MATRIX_SCRIPT
    yield "3,000 × 900", points("random", 3000, 900, seed), SCRIPT
    yield "100 × 50,000", points("random", 100, 50_000, seed), SCRIPT


def tables(options):
    from benchmarks.__main__ import line, shown, spawn, table

    table("Large tables, as whole processes", "Table", "Time", "Ratio", "Peak memory", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        for name, values, script in _inputs(options.seed):
            path = write_csv(Path(folder, "table.csv"), values)
            rounds = [
                [spawn("-c", PEAK + code, path, "ward") for code in (OURS, script)]
                for _round in range(options.repeats)
            ]
            # A refusal would be quick, too.
            assert len(rounds[0][0][0].splitlines()) == len(values) + 1
            runs = list(zip(*rounds, strict=True))
            ours, theirs = (median(seconds for _output, seconds in each) for each in runs)
            peak, their_peak = (int(each[0][0].split()[-1]) / 1024 for each in runs)
            ratios = f"{ours / theirs:.2f}", f"{peak / their_peak:.2f}"
            line(name, shown(ours), ratios[0], f"{peak:.0f} MiB", ratios[1])
