"""The longest freeze of the window, through most of what it does, on large data of odd shapes."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.inputs import points
from benchmarks.probe import report

SHAPES = {
    "wide": "100 × 50,000",
    "dense": "3,000 × 900",
    "named": "10,000 × 3 with long Japanese names and 2,000 groups",
    "chain": "10,000 × 1 in a chain",
    "survey": "10,000 × 6 answers from 1 to 5",
    "matrix": "A matrix of 5,000 items",
    "figure": "300 × 30 with long names",
}


def write_table(path, shape, seed):
    kind, items, columns = {
        "wide": ("random", 100, 50_000),
        "dense": ("clustered", 3000, 900),
        "named": ("clustered", 10_000, 3),
        "chain": ("chain", 10_000, 1),
        "survey": ("survey", 10_000, 6),
        "matrix": ("random", 5000, 1),
        "figure": ("clustered", 300, 30),
    }[shape]
    values = points(kind, items, columns, seed)
    names, header = [f"p{item}" for item in range(items)], [f"v{c}" for c in range(columns)]
    if shape == "matrix":
        # Whole numbers keep the file within its limit.
        values, header = np.abs(900 * (values - values.T)).astype(int), names
    if shape in ("named", "figure"):
        names = [f"東京都の観測所 {item} 番の記録,群{item % 2000}" for item in range(items)]
        header = ["group", *header]
    with path.open("w", encoding="utf-8") as file:
        print("name", *header, sep=",", file=file)
        for name, row in zip(names, values.round(5).tolist(), strict=True):
            print(name, *row, sep=",", file=file)
    return path


def actions(window, path):
    from PySide6.QtGui import QKeySequence
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QMenu

    from algorithm.measurements import Metric
    from app.lesson.beats import Beat
    from app.lesson.lesson import Cut
    from app.lesson.topics import topics_for
    from app.session.screen import figures

    session, exports = window.session, window.exports

    def menus():
        for menu in window.menuBar().findChildren(QMenu)[:4]:
            menu.aboutToShow.emit()

    def export(name, make):
        return partial(exports.write, path.with_name(name), make)

    def press(key):
        return partial(QTest.keySequence, window.editor.table, QKeySequence(key))

    yield "Preview", partial(window.documents.open_path, path)
    yield "Cluster", QApplication.activeModalWidget().accept
    yield "Average linkage", partial(session.set_method, "average")
    data = session.lesson.data
    yield "Distances", partial(session.go_to, Beat("distances"))
    for merge in (0, len(data) // 2, len(data) - 3):
        for stage in ("find", "update"):
            yield f"Merge {merge + 1}, {stage}", partial(session.go_to, Beat(stage, merge))
            for name in ("definition", "scales", "formula"):
                yield f"Merge {merge + 1}, {name}", partial(session.explain, name)
    for clusters in (3, len(data) // 2):
        yield f"Cut into {clusters}", partial(session.cut, Cut(clusters))
    yield "Point at the root", partial(session.point_at, 2 * len(data) - 2)
    yield "Menus", menus
    for name in figures(window.shown):
        yield f"Save the {name}", export("figure.png", exports.figure_maker(name))
        yield f"Copy the {name}", partial(window.clipboard.copy_figure, window.shown, name)
    yield "Worked solution", export("solution.pdf", exports.handout_maker(slides=False))
    yield "Interpret", partial(session.set_mode, "interpret")
    for topic in topics_for(data, "average"):
        yield topic, partial(session.set_topic, topic)
        yield f"{topic}, opened", partial(window.open_neighbour, 1, 1)
        for clusters in (len(data) // 2, 4):
            yield f"{topic}, cut into {clusters}", partial(session.cut, Cut(clusters))
        yield f"{topic}, menus", menus
    yield "Practise", partial(session.set_mode, "practise")
    yield "Replay", partial(session.set_mode, "replay")
    if data.kind == "points":
        yield "Standardize", partial(session.set_metric, Metric(standardize=True))
        yield "To the start", partial(session.go_to, Beat())
        yield "z-scores", partial(session.step, 1)
    yield "Open the editor", window.edit_data
    yield "Edit a cell", partial(window.editor.change, lambda old: old.with_values([(1, 0, 2.5)]))
    yield "Undo", partial(window.editor.move_in_history, -1)
    yield "Remove an item", partial(window.editor.change, lambda old: old.without_items([2]))
    yield "Select all cells", press("Ctrl+A")
    yield "Copy them", window.clipboard.copy_selection
    yield "Close the editor", window.editor.finish
    lesson = path.with_name("saved.dendrostep")
    yield "Save the lesson", partial(window.saving.save_lesson, lesson, lambda: None, sys.exit)
    yield "Open the lesson", partial(window.documents.open_path, lesson)


def main(shape, seed):
    from benchmarks.ours import timed_window
    from benchmarks.waits import watched

    window, timed = timed_window()
    timed(window.show)
    window.warm_up.start()
    timed.settle()
    with tempfile.TemporaryDirectory() as folder:
        path = write_table(Path(folder) / "table.csv", shape, int(seed))
        found = [(watched(window, action)[1], name) for name, action in actions(window, path)]
    report(longest=sorted(found, reverse=True)[:3])


def freezes(options):
    from benchmarks.__main__ import line, probe, shown, table

    table("The three longest freezes", "Data", "Longest", "Second", "Third")
    for shape, title in SHAPES.items():
        longest = probe("freezes", shape, options.seed)["longest"]
        line(title, *(f"{shown(seconds)}: {name}" for seconds, name in longest))


if __name__ == "__main__":
    main(*sys.argv[1:])
