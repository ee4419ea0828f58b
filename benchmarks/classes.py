"""Marking a class from its download, beside marking the same answers as loose files."""

import tempfile
import zipfile
from pathlib import Path
from statistics import median

STUDENTS = 300


def classes(options):
    from benchmarks.__main__ import PAPER, line, shown, spawn, table

    table(f"A class of {STUDENTS}", "What", "Dendrostep", "Loose files, no gradebook", "Ratio")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (loose := folder / "loose").mkdir()
        with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for student in range(STUDENTS):
                paper = PAPER.format(f"{29.4 + student % 5 * 0.3:.1f}").replace(" ", "\n")
                (loose / f"{student}.csv").write_text(paper, encoding="utf-8")
                archive.writestr(f"Student_{student}_assignsubmission_file/a.csv", paper)
        ways = [folder / "class.zip", "--grades", folder / "grades.csv"], [loose]
        samples = [
            [spawn("-m", "ui.cli", "check", "--answers", *way)[1] for way in ways]
            for _repeat in range(options.repeats)
        ]
    ours, plain = map(median, zip(*samples, strict=True))
    line("`check` on a zip, with `--grades`", shown(ours), shown(plain), f"{ours / plain:.2f}×")
