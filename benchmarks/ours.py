"""The same measurements as orange.py, through the whole window. Distances are included here."""

import sys

from benchmarks.probe import Stopwatch, peak_mebibytes, report, since_spawn
from ui.commands.parser import parser_for
from ui.commands.window import start


def timed_window():
    window = start(parser_for("window").parse_args([]))
    window.resize(1280, 800)
    from PySide6 import QtCore, QtWidgets

    def busy():
        return any(worker.busy for worker in (*window.workers, window.warm_up))

    return window, Stopwatch(QtCore, QtWidgets.QApplication.instance(), window.replay.tree, busy)


def load(window, data, method="ward"):
    from app.lesson.beats import Beats
    from app.lesson.lesson import Lesson
    from app.session.document import Document

    window.session.load(Document(Lesson(data, method=method, beat=Beats(len(data)).last)))


def main(items, seed):
    window, timed = timed_window()
    timed(window.show)
    if items == 5:
        report(start=since_spawn())
    window.warm_up.start()
    timed.settle()
    import numpy as np

    from benchmarks.inputs import dataset, points

    tree = timed(load, window, dataset(points("random", items, seed=seed)))
    heights = np.linspace(0.8, 0.23, 20) * window.session.replay.heights.max()
    cuts = [timed(window.replay.tree.cut_dragged.emit, height) for height in heights]
    report(tree=tree, cut=float(np.median(cuts)), memory=peak_mebibytes())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
