"""The students' page and Moodle questions: making them, their size, and the page's first paint."""

import tempfile
from pathlib import Path
from statistics import median

# Resolves at the first frame after the script has filled the page.
PAINTED = """new MutationObserver(() => {
    if (document.querySelector("#narration")?.textContent) {
        globalThis.painted ??= new Promise((done) =>
            requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
    }
}).observe(document, { childList: true, subtree: true })"""

SHEET = "sheet", "--seed", "7", "--variants", "10", "--format"


def first_paint(browser, path, slowdown):
    from tests.browser import Student

    student = Student(browser, path)
    session = student.context.new_cdp_session(student.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    student.page.add_init_script(PAINTED)
    student.open()
    seconds = student.page.evaluate("globalThis.painted") / 1000
    student.context.close()
    return seconds


def page(options):
    from playwright.sync_api import sync_playwright

    from benchmarks.__main__ import line, shown, spawn, table
    from tests.browser import launch

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def made(output, *words):
            return spawn("-m", "ui.cli", *words, "-o", folder / output)[1]

        table("The students' page and Moodle", "What", "Size", "Time", "As PDF", "Ratio")
        slides = made("slides.pdf", "export", "--slides", "--compare")
        sheets = made("set", *SHEET, "pdf")
        for what, file, seconds, as_pdf in (
            ("The five students' page", "a.html", made("a.html", "export", "--page"), slides),
            ("A page of ten variants", "set/page.html", made("set", *SHEET, "page"), sheets),
            ("Ten Moodle questions", "set/questions.xml", made("set", *SHEET, "moodle"), sheets),
        ):
            size = f"{(folder / file).stat().st_size / 1000:,.0f} KB"
            line(what, size, shown(seconds), shown(as_pdf), f"{seconds / as_pdf:.1f}×")

        table("The five students' page at 360 px, in Chromium", "Processor", "First paint")
        with sync_playwright() as playwright:
            browser = launch(playwright)
            for what, slowdown in (("As it is", 1), ("Slowed four times, as a phone", 4)):
                samples = range(options.repeats)
                paint = median(first_paint(browser, folder / "a.html", slowdown) for _ in samples)
                line(what, shown(paint))
