"""A student at the students' page, in the system's Chromium, offline."""

import shutil
import sys
from pathlib import Path

import pytest

PHONE, LAPTOP = (360, 640), (1366, 700)

_BROWSERS = "chromium", "chromium-browser", "google-chrome", "chrome"
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]


def find_chromium():
    found = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not found and sys.platform != "linux":
        pytest.skip("Chromium is not on the PATH.")
    assert found, "These tests need Chromium on the PATH; scripts/setup --dev installs it."
    return found


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


class Student:
    """Taps on a phone and clicks on a laptop. `faults` collects errors, dialogs and requests."""

    def __init__(self, browser, path, size=PHONE):
        self.touch, self.faults, self.address = size == PHONE, [], Path(path).resolve().as_uri()
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=self.touch,
            is_mobile=self.touch,
            offline=True,
        )
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("dialog", self._dialog)
        self.page.on("request", self._request)
        self.open()

    def _dialog(self, dialog):
        self.faults += [dialog.message] * (dialog.type != "confirm")
        dialog.accept()

    def _request(self, request):
        self.faults += [request.url] * (request.url != self.address)

    def open(self):
        self.page.goto(self.address)
        self.page.wait_for_selector("#page")

    def text(self, selector):
        return self.page.inner_text(selector)

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        button.tap() if self.touch else button.click()

    def choose_number(self, number):
        self.page.fill("#number", str(number))
        self.page.keyboard.press("Enter")
        self.page.wait_for_selector("#chooser", state="hidden")

    def pick(self, first, second):
        """Returns the verdict."""
        cell = self.page.locator(f'td button[aria-label^="{first} and {second}:"]')
        cell.tap() if self.touch else cell.click()
        return self.verdict

    def type(self, text):
        """Returns the verdict."""
        self.page.fill("#value", text)
        self.page.keyboard.press("Enter")
        return self.verdict

    @property
    def verdict(self):
        return self.page.get_attribute("#feedback", "data-verdict")

    def download(self, folder):
        with self.page.expect_download() as saving:
            self.page.click("#download")
        path = Path(folder) / saving.value.suggested_filename
        saving.value.save_as(path)
        return path

    @property
    def overflow(self):
        """By how many pixels the page, or any formula, is wider than its room."""
        return self.page.evaluate(
            """Math.max(...[document.documentElement, ...document.querySelectorAll(".formula")]
                .map((each) => each.scrollWidth - each.clientWidth))"""
        )
