"""Photograph the students' page at a phone's size, for the manual.

.venv/bin/python -m scripts.page_screenshot
"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.browser import PHONE, Student, launch
from ui.cli import main

TARGET = Path(__file__).resolve().parent.parent / "docs" / "images" / "students-page.png"


def screens(student):
    for _beat in range(14):
        student.press("Next step")
    yield student.page.screenshot()
    student.press("Practise")
    yield student.page.screenshot()
    student.pick("C", "E")
    student.type("29.7")
    yield student.page.screenshot()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        main(["export", "--page", "--lang", "en", "-o", path := f"{folder}/page.html"])
        shots = list(screens(Student(launch(playwright), path)))
    width, height = PHONE[0] + 16, PHONE[1] + 16
    sheet = Image.new("RGB", (width * len(shots), height))
    for place, shot in enumerate(shots):
        framed = ImageOps.expand(Image.open(io.BytesIO(shot)).convert("RGB"), 8, "#565f6d")
        sheet.paste(framed, (place * width, 0))
    sheet.save(TARGET, optimize=True)
