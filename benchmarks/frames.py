"""Steps and jumps with all panels repainted, in turn with a bare table, tree and scatter."""

import sys

import numpy as np
import pyqtgraph as pg
from PySide6 import QtCore, QtWidgets

from benchmarks.inputs import dataset, points
from benchmarks.ours import load, timed_window
from benchmarks.probe import Stopwatch, report


class Cells(QtCore.QAbstractTableModel):
    def __init__(self, values):
        super().__init__()
        self.values, self.shift = values, 0

    def rowCount(self, _parent=None):
        return len(self.values)

    columnCount = rowCount

    def data(self, index, role):
        if role == QtCore.Qt.ItemDataRole.DisplayRole:
            return f"{self.values[index.row()] + self.values[index.column()] + self.shift:.2f}"
        return None


class Bare(QtWidgets.QWidget):
    """The least that shows a step: no formula, narration, labels, outlines or colours."""

    def __init__(self, replay):
        super().__init__()
        self.resize(1280, 800)
        values, x = replay.data.values, replay.layout.x
        self.model, self.table = Cells(values[:, 0].tolist()), QtWidgets.QTableView()
        self.table.setModel(self.model)
        self.tree, self.points = pg.PlotWidget(), pg.PlotWidget()
        level, (a, b) = np.append(np.zeros(len(values)), replay.heights), replay.tree.pairs.T
        self.xs = np.column_stack([x[a], x[a], x[a], x[b], x[b], x[b]]).ravel()
        self.ys = np.column_stack([level[a], *[replay.heights] * 4, level[b]]).ravel()
        self.branches = pg.PlotCurveItem(self.xs, self.ys, connect="pairs")
        self.branches.setSegmentedLineMode("on")
        self.tree.addItem(self.branches)
        self.tree.setRange(xRange=(0, len(values)), yRange=(0, level.max() or 1))
        self.points.addItem(pg.ScatterPlotItem(pos=values, size=4, pen=None))
        layout = QtWidgets.QGridLayout(self)
        layout.addWidget(self.table, 0, 0, 2, 1)
        layout.addWidget(self.tree, 0, 1)
        layout.addWidget(self.points, 1, 1)
        layout.setColumnStretch(0, 56)
        layout.setColumnStretch(1, 44)

    def step(self, merged):
        self.model.shift += 1
        self.branches.setData(self.xs[: 6 * merged], self.ys[: 6 * merged], connect="pairs")
        for panel in (self.table, self.tree, self.points):
            panel.viewport().update()


def main(kind, items, method, seed):
    window, timed = timed_window()
    window.appearance.change(animated=False)
    timed(load, window, dataset(points(kind, int(items), seed=int(seed))), method)
    session, draw = window.session, np.random.default_rng(int(seed))
    bare, beats = Bare(session.replay), session.replay.beats
    timed_bare = Stopwatch(QtCore, QtWidgets.QApplication.instance(), bare.tree.viewport())
    timed_bare(bare.show)
    ours, theirs = [], []
    for _jump in range(50):
        # The stopwatch watches the tree, which many items do without until the first merge.
        first = draw.integers(2, len(beats) - 3)
        # A jump, then three steps.
        visited = [beats[int(first + step)] for step in range(4)]
        ours += [
            timed(lambda beat: (session.go_to(beat), window.replay.tree.update()), beat)
            for beat in visited
        ]
        theirs += [timed_bare(bare.step, beat.joined) for beat in visited]
    report(ours=float(np.percentile(ours, 95)), bare=float(np.percentile(theirs, 95)))


if __name__ == "__main__":
    main(*sys.argv[1:])
