"""Tries a built Dendrostep as a user would, in an empty folder, and stops at the first fault."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from openpyxl import Workbook
from PIL import Image, ImageColor, ImageGrab

from app.examples import EXAMPLES, example
from app.files.lesson_file import encoded
from app.lesson.beats import Beat
from ui.commands.parser import COMMANDS
from ui.drawing.theme import LIGHT

_WARD_HEIGHTS = [14.14, 28.28, 29.44, 67.33]
_TABLE = [("名前", "数学", "英語"), ("髙橋", 10, 12), ("佐藤", 11, 12), ("鈴木", 90, 70)]
_ANSWERS = "action,first,second,value\nmerge,C,E,14.1\n"
_CLUSTERS = "髙橋,1\n佐藤,1\n鈴木,2\n"


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


@dataclass(frozen=True)
class Installed:
    command: Sequence[object]
    window: Sequence[object]
    variables: Mapping[str, str]
    folder: Path

    def start(self, *words: object) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [str(word) for word in words],
            env=self.variables,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def output(self, *words: object) -> str:
        process = self.start(*self.command, *words)
        out, err = process.communicate(timeout=300)
        if process.returncode:
            sys.exit(f"FAILED: {words} gave status {process.returncode}\n{err.decode()}")
        return out.decode().replace("\r\n", "\n")

    def exported(self, name: str, *words: object) -> bytes:
        self.output("export", *words, "-o", name)
        return (self.folder / name).read_bytes()


def try_commands(program: Installed) -> None:
    output, folder = program.output, program.folder
    heights = [round(float(row.split(",")[2]), 2) for row in output("linkage").split()[1:]]
    require(heights == _WARD_HEIGHTS, "the five students' heights")
    require(all(name in output(name, "--help") for name in COMMANDS), "every command loads")
    require(all(output("linkage", "--example", name) for name in EXAMPLES), "every example")
    require("ウォード法" in output("steps", "--lang", "ja"), "Japanese")

    book = Workbook()
    for row in _TABLE:
        book.active.append(row)
    book.save(folder / "成績.xlsx")
    require(output("cut", "成績.xlsx", "--clusters", 2).endswith(_CLUSTERS), "a workbook")
    text = "".join(";".join(map(str, row)) + "\r\n" for row in _TABLE)
    (folder / "scores.csv").write_bytes(text.encode("cp932"))
    require(output("cut", "scores.csv", "--clusters", 2).endswith(_CLUSTERS), "a Shift JIS table")

    # A large, wide table takes the paths that load SciPy.
    wide = np.random.default_rng(1).normal(size=(700, 600))
    np.savetxt(folder / "wide.csv", wide, "%.3f", ",")
    picture = program.exported("wide.png", "wide.csv", "--panel", "points", "--method", "single")
    require(picture.startswith(b"\x89PNG"), "a figure of a wide table")
    pdf = program.exported("solution.pdf", "--lang", "ja")
    require(pdf.startswith(b"%PDF") and b"/FontFile" in pdf, "a PDF, with its fonts")
    page = program.exported("page.html", "--page")
    require(b"Five students" in page and b"addEventListener" in page, "the students' page")

    output("sheet", "--seed", 1, "--variants", 2, "-o", "sheets")
    require(list(folder.glob("sheets/02-*")), "problem sheets")
    for student in ("amy", "bo"):
        (folder / f"{student}.answers.csv").write_text(_ANSWERS)
    reports = output("check", "--json", "--answers", "*.answers.csv").splitlines()
    require([json.loads(each)["correct"] for each in reports] == [True, True], "marking *.csv")


def _shows_an_update(screen: Image.Image) -> bool:
    """The panels, with both merging clusters and the new cell in their colours."""
    pixels = np.asarray(screen.convert("RGB"))
    least = {LIGHT.card: 200_000, LIGHT.a: 200, LIGHT.b: 200, LIGHT.new: 1_000}
    return all(
        (pixels == ImageColor.getrgb(colour)).all(axis=2).sum() > count
        for colour, count in least.items()
    )


def try_window(program: Installed, screenshot: Path) -> None:
    lesson = replace(example("students"), beat=Beat("update", 0, 0))
    (program.folder / "授業 1.dendrostep").write_bytes(encoded(lesson))
    process = program.start(*program.window, "授業 1.dendrostep", "--lang", "ja")
    painted, deadline = False, time.monotonic() + 120
    while not painted and process.poll() is None and time.monotonic() < deadline:
        time.sleep(1)
        painted = _shows_an_update(ImageGrab.grab())
    # Long enough for what the window loads once it is open.
    time.sleep(3)
    ImageGrab.grab().save(screenshot)
    alive = process.poll() is None
    process.kill()
    errors = process.communicate()[1].decode(errors="replace")
    print(errors, end="")
    require(painted and alive and "Traceback" not in errors, f"the window: see {screenshot}")


def try_notices(installed: Path) -> None:
    names = {file.name for file in (installed / "licences").rglob("*")}
    require({"README.txt", "LGPL-3.0.txt", "GPL-3.0.txt"} <= names, "the licence notices")
    require(list(installed.rglob("*Qt6Widgets*")), "Qt as separate libraries")
