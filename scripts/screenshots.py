"""Photograph the real window for the README and the manual.

xvfb-run -a -s "-screen 0 1600x900x24" .venv/bin/python scripts/screenshots.py
"""

import os
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ui.commands.parser import parser_for
from ui.commands.window import open_window

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"

# Each key of the animation, and for how many milliseconds its result stays.
FILM = [
    *[("Right", 1500)] * 3,
    ("Right", 2600),
    *[(key, 1300) for key in "1234"],
    *[("Right", 900)] * 2,
    ("Right", 1300),
    *[("Right", 650)] * 12,
    ("Down", 3000),
]


def show(*words):
    window = open_window(parser_for("window").parse_args(words))
    window.resize(1280, 720)
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    return window


def press(keys, wait=350):
    for key in keys.split():
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))
        QTest.qWait(wait)


def photograph(window):
    image = window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    size = image.width(), image.height()
    return Image.frombytes(
        "RGB", size, bytes(image.constBits()), "raw", "RGB", image.bytesPerLine()
    )


def film(window):
    frames = [(photograph(window), 1500)]
    for key, stay in FILM:
        press(key, 40)
        for _frame in range(3):
            frames.append((photograph(window), 70))
            QTest.qWait(40)
        QTest.qWait(250)
        frames.append((photograph(window), stay))
    images, durations = zip(*frames, strict=True)
    colours = images[16].quantize(255)
    first, *rest = (image.quantize(palette=colours, dither=Image.Dither.NONE) for image in images)
    first.save(FOLDER / "replay.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def homework(language, name):
    window = show("--lang", language)
    press("H")
    for answer in ("C E", "14.1", "29.7", "65.8", "57.2", "B D", "28.3"):
        QTest.keyClicks(QApplication.focusWidget(), answer)
        press("Return", 20)
    window.answer_bar.check.click()
    QTest.qWait(350)
    photograph(window).save(FOLDER / f"{name}.png", optimize=True)


def main():
    FOLDER.mkdir(exist_ok=True)
    for language, name in (("ja", "replay-ja"), ("en", "replay")):
        window = show("--lang", language)
        press("Right Right Right Right")
        photograph(window).save(FOLDER / f"{name}.png", optimize=True)
    press("Home")
    film(window)
    press("Home Right Right Shift+Right C Right")
    photograph(window).save(FOLDER / "compare.png", optimize=True)
    homework("en", "homework")
    homework("ja", "homework-ja")
    window = show("--example", "blobs")
    press("I Right Right Right Right Right")
    photograph(window).save(FOLDER / "interpret.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as settings:
        os.environ["XDG_CONFIG_HOME"] = settings
        main()
