"""A whole run from the data to the linkage matrix, in turn with SciPy's and fastcluster's."""

import sys
import time
from importlib.util import find_spec
from statistics import median

from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform

from algorithm.distances import initial_distances
from algorithm.history import History
from algorithm.measurements import Metric
from algorithm.methods import METHODS
from benchmarks.inputs import dataset, points
from benchmarks.probe import report


def main(kind, items, dimensions, method, seed, repeats, peers):
    given = points(kind, int(items), int(dimensions), int(seed))
    data = dataset(given)
    if kind == "matrix":
        given = pdist(given)
        data = dataset(squareform(given), "distances")
    runs = {"ours": lambda: History(initial_distances(data, Metric()), METHODS[method]).linkage()}
    if peers != "alone":
        runs["scipy"] = lambda: linkage(given, method)
    if peers == "all" and find_spec("fastcluster"):
        import fastcluster

        runs["fastcluster"] = lambda: fastcluster.linkage(given, method)
    times = {name: [] for name in runs}
    for _repeat in range(int(repeats)):
        for name, run in runs.items():
            start = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - start)
    report(**{name: median(each) for name, each in times.items()})


if __name__ == "__main__":
    main(*sys.argv[1:])
