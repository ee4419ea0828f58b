"""Orange's Hierarchical Clustering widget alone. Runs in Orange's own environment."""

import sys

import numpy as np
from AnyQt import QtCore, QtWidgets
from Orange.data import ContinuousVariable, Domain, Table
from Orange.distance import Euclidean
from Orange.widgets.unsupervised.owhierarchicalclustering import OWHierarchicalClustering

from benchmarks.probe import Stopwatch, peak_mebibytes, report, since_spawn

items, seed = map(int, sys.argv[1:])
application = QtWidgets.QApplication([])
domain = Domain([ContinuousVariable(name) for name in "xy"])
distances = Euclidean(Table.from_numpy(domain, np.random.default_rng(seed).random((items, 2))))
widget = OWHierarchicalClustering()
widget.resize(1280, 800)
timed = Stopwatch(QtCore, application, widget.view.viewport())


def cluster():
    widget.set_distances(distances)
    widget.handleNewSignals()


if items == 5:
    timed(lambda: (cluster(), widget.show()))
    report(start=since_spawn())
timed(widget.show)
tree = timed(cluster)
widget.selection_box.buttons[1].click()
timed.settle()
places = [
    widget.dendrogram.pos_at_height(share * widget.root.value.height).x()
    for share in np.linspace(0.8, 0.23, 20)
]
cuts = [timed(widget.cut_line.setValue, place) for place in places]
report(tree=tree, cut=float(np.median(cuts)), memory=peak_mebibytes())
