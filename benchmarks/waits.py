"""Everything else that a user waits for in the window, and the longest freeze during each."""

import gc
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from algorithm.methods import METHODS
from app.lesson.beats import Beat
from app.practice.problems import Recipe
from benchmarks.inputs import dataset, points, write_csv
from benchmarks.ours import load, timed_window
from benchmarks.probe import peak_mebibytes, report


def watched(window, action):
    """The whole wait, and the longest that a timer was kept waiting meanwhile."""
    ticks, timer = [time.perf_counter()], QTimer(interval=2)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    action()
    while any(worker.busy for worker in (*window.workers, window.warm_up)):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    for _round in range(3):
        QApplication.processEvents()
    ticks.append(time.perf_counter())
    return ticks[-1] - ticks[0], max(later - earlier for earlier, later in pairwise(ticks))


def actions(window, items, folder):
    session, exports = window.session, window.exports
    path = Path(write_csv(folder / "table.csv", points("clustered", items, 4, seed=items)))

    def export(name, make):
        return partial(exports.write, folder / name, make)

    yield "Read a CSV of 4 columns", partial(window.documents.open_path, path)
    yield "Cluster and project it", QApplication.activeModalWidget().accept
    yield "Jump to the tree", partial(session.go_to, session.replay.beats.last)
    yield "Switch method", partial(session.set_method, "average")
    session.go_to(Beat("find", items - 2))
    yield "Definition of the last merge", partial(session.explain, "definition")
    session.explain("formula")
    if items <= 300:
        yield "Optimal leaf order", partial(session.set_order, "optimal")
        session.set_order("default")
    yield "Compare four methods", partial(window.set_mode, "compare")
    yield "Back to the replay", partial(window.set_mode, "replay")
    yield "Open the editor", window.edit_data
    yield "Drag a point", partial(window.editor.move_point, 0, [1.0, 2.0], True)
    window.editor.finish()
    yield (
        "Save the lesson",
        partial(window.saving.save_lesson, folder / "saved.dendrostep", lambda: None, sys.exit),
    )
    for suffix in ("pdf", "html", "tex"):
        yield (
            f"Worked solution, {suffix}",
            export(f"a.{suffix}", exports.handout_maker(slides=False)),
        )
    yield "Slides", export("slides.pdf", exports.handout_maker(slides=True))
    for suffix in ("png", "svg"):
        yield f"Figure, {suffix}", export(f"a.{suffix}", exports.figure_maker("dendrogram"))
    yield "Switch language", partial(window.appearance.speak, "ja")
    yield "Switch theme", partial(window.appearance.change, theme="dark")
    yield "Practise", partial(window.set_mode, "practise")
    yield (
        "New problem of 8 items",
        partial(window.exercise_actions.set_problem, Recipe(items, items=8)),
    )


def memory(window):
    """Through seven methods at 10,000 items, then three hours' beats at the usual speed."""
    watched(window, partial(load, window, dataset(points("random", 10_000))))
    for method in [*METHODS, *METHODS]:
        watched(window, partial(window.session.set_method, method))
    sizes = []
    for _hour in range(3):
        window.session.go_to(Beat("find", 5000))
        for _beat in range(1500):
            window.session.step(1)
            QApplication.processEvents()
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    report(peak=peak_mebibytes(), growth=(sizes[-1] - sizes[0]) / (len(sizes) - 1))


def main(what):
    window, timed = timed_window()
    timed(window.show)
    figures = {"Load the rest after the start": watched(window, window.warm_up.start)}
    if what == "memory":
        memory(window)
    with tempfile.TemporaryDirectory() as folder:
        figures |= {
            name: watched(window, action)
            for name, action in actions(window, int(what), Path(folder))
        }
    report(**figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
