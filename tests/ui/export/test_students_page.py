import csv
import json
import random

import pytest
from playwright.sync_api import sync_playwright

from app.handouts.page.problem import Problem
from app.lesson.lesson import Lesson
from app.practice.question import Question
from tests.browser import LAPTOP, PHONE, Student, find_chromium, launch
from tests.making import dataset
from ui.cli import main
from ui.export.online import students_page

WARD = [("C", "E"), "29.4", "65.8", "57.2", ("B", "D"), "32.7", "72.8", ("A", "CE"), "67.3"]


@pytest.fixture(scope="module")
def browser():
    find_chromium()  # Skips before Playwright starts, which it cannot do under Wine.
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def five_students(tmp_path_factory, qapp):
    path = tmp_path_factory.mktemp("page") / "students.html"
    assert main(["export", "--page", "-o", str(path)]) == 0
    return path


@pytest.fixture
def visit(browser):
    """No visit may raise an error, open an alert or ask for another file."""
    students = []

    def open_page(path, size=PHONE):
        students.append(Student(browser, path, size))
        return students[-1]

    yield open_page
    for student in students:
        student.context.close()
        assert student.faults == []


@pytest.fixture
def student(visit, five_students):
    student = visit(five_students)
    student.press("Practise")
    return student


def give(student, answers):
    for answer in answers:
        verdict = student.type(answer) if isinstance(answer, str) else student.pick(*answer)
        assert verdict == "right", answer


def checked(command, path):
    return json.loads(command("check", "--answers", path, "--json")[1])


def page_of(lesson, path):
    path.write_bytes(students_page([Problem(Question(lesson))], "", False, lambda _done: None))
    return path


def test_the_replay_fits_a_phone_in_both_languages(visit, five_students):
    assert five_students.stat().st_size < 1_500_000
    student = visit(five_students)
    for _beat in range(19):
        student.page.keyboard.press("ArrowRight")
        assert student.overflow <= 0
    assert "67.3" in student.text("#replay-matrix")
    assert "67.3" in student.page.text_content("#replay-dendrogram svg")
    student.press("Single")
    assert "31.6" in student.text("#replay-matrix")
    student.press("Previous step")
    student.press("日本語")
    student.open()
    assert student.page.get_attribute("html", "lang") == "ja"
    assert "高さ 31.6" in student.text("#narration")
    assert student.overflow <= 0


def test_mistakes_are_told_and_hints_lead_to_the_answer(student):
    assert student.pick("A", "B") == "wrong"
    assert "Another cell is smaller" in student.text("#feedback")
    student.pick("E", "C")
    assert student.type("２９．７") == "wrong"
    assert "without squaring" in student.text("#feedback")
    student.type("(20+31.6)/2")
    assert "no sums" in student.text("#feedback")
    student.press("Hint")
    assert student.page.locator("#practice-matrix td.d_ka").inner_text() == "20.0"
    for _hint in range(3):
        assert "29.4" not in student.text("#practise")
        student.press("Hint")
    assert "29.4" in student.text("#hints")
    assert student.overflow <= 0


def test_work_survives_a_reload_and_its_file_is_marked(student, command, tmp_path):
    give(student, WARD[:1])
    student.type("29.7")
    stopped = checked(command, student.download(tmp_path))
    assert (stopped["status"], stopped["rows"][-1]["mistakes"]) == ("wrong", ["unsquared"])
    give(student, WARD[1:3])
    student.page.fill("#name", '=山田, "T"')
    student.open()
    assert "65.8" in student.text("#practice-matrix")
    give(student, [*WARD[3:], ("ACE", "BD")])
    assert "finished" in student.text("#prompt")
    assert "Distances not squared (1)" in student.text("#summary")
    assert command("check", "--answers", student.download(tmp_path), "--grades", "g.csv")[0] == 0
    (row,) = csv.DictReader((tmp_path / "g.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["status"], float(row["score"])) == ('\'=山田, "T"', "right", 1)
    assert "Put right on the way: unsquared." in row["note"]
    student.press("Start again")
    assert student.page.locator("td button").count() == 20


@pytest.mark.parametrize("method", ["Average", "Ward"])
def test_verdicts_are_the_markers(student, command, tmp_path, method):
    """Each seeded answer is the last of the file that is downloaded straight after it."""
    draw, seen = random.Random(method), set()
    average = [("C", "E"), "25.8", "57.1", "49.5", ("A", "CE"), "48.6", "43.5"]
    student.press(method)
    for right in average if method == "Average" else WARD:
        for _trial in range(3 * isinstance(right, str)):
            decimals = draw.choice([0, 1, 1, 2, 3])
            value = float(right) + draw.choice([0.03, 0.1, 0.4, 3]) * draw.uniform(-1, 1)
            verdict = student.type(f"{value:.{decimals}f}")
            marked = checked(command, student.download(tmp_path))["rows"][-1]
            assert verdict == marked["verdict"], marked
            seen.add(verdict)
            if verdict == "right":
                break
            assert marked["message"] in student.text("#feedback")
        else:
            give(student, [right])
    assert {"right", "wrong"} <= seen


def test_the_keyboard_alone_will_do(visit, five_students):
    student = visit(five_students, LAPTOP)
    keyboard = student.page.keyboard

    def tab_to(name):
        for _tab in range(20):
            keyboard.press("Tab")
            if name in student.page.locator(":focus").aria_snapshot():
                return
        pytest.fail(name)

    tab_to("Practise")
    keyboard.press("Enter")
    tab_to("A and B: 31.6")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        keyboard.press(key)
    assert "CE" in student.text("#prompt")
    keyboard.type("29.4\n65.8\n57.2\n")
    assert "A and B" in student.page.locator(":focus").aria_snapshot()
    assert 'rowheader "CE"' in student.page.locator("#practice-matrix").aria_snapshot()


def test_labels_stay_text_and_a_tied_branch_is_followed(visit, command, tmp_path):
    labels = "</script><img src=x onerror=alert(1)>", "髙橋さんの研究室", 'a, "b"', "=1+1"
    square = dataset([(0, 0), (0, 10), (10, 0), (10, 10)], labels)
    lesson = Lesson(square, "</title><i>$title", method="complete", compared=("complete",))
    student = visit(page_of(lesson, tmp_path / "page.html"))
    assert student.text("h1") == student.page.title() == lesson.title
    assert student.page.locator("#replay dd").all_inner_texts() == list(labels)
    student.press("Practise")
    give(student, [("B", "D"), "14.1", "14.1", ("A", "C"), "14.1", ("AC", "BD")])
    assert student.overflow <= 0
    assert student.page.locator("img, i").count() == 0
    assert checked(command, student.download(tmp_path))["status"] == "right"


def test_short_labels_stay_text_in_the_matrix_and_the_pictures(visit, qapp, tmp_path):
    lesson = Lesson(dataset([1, 5, 12], ("<i>x</i>", "&lt;", "<img>")), compared=("ward",))
    student = visit(page_of(lesson, tmp_path / "page.html"))
    for _beat in range(4):
        student.press("Next step")
    for part in ("#narration", "#replay-matrix", "#replay-dendrogram", "#replay-formula"):
        assert "<i>x</i>" in student.page.text_content(part)
    assert student.page.locator("img, i").count() == 0


def test_each_student_gets_their_variant_by_number(visit, command, tmp_path):
    words = "--seed", 7, "--variants", 2, "--items", 4, "--method", "single", "--format", "page"
    assert command("sheet", *words, "-o", "set")[0] == 0
    student = visit(tmp_path / "set/page.html")
    student.page.fill("#number", "3")
    student.press("Open it")
    assert "from 1 to 2" in student.text("#number-error")
    student.choose_number("２")
    student.page.get_by_label("Work out the first distances too").check()
    lines = (tmp_path / "set/02-data.csv").read_text("utf-8").splitlines()[1:3]
    a, b = (complex(*map(float, line.split(",")[1:])) for line in lines)
    give(student, [f"{abs(a - b):.1f}"])
    student.open()
    assert "S4P-7002" in student.text("header")
    report = checked(command, student.download(tmp_path))
    assert (report["status"], len(report["rows"])) == ("incomplete", 1)


def test_more_than_twelve_items_are_refused(command, tmp_path):
    status, _out, error = command("export", "--example", "blobs", "--page", "-o", "page.html")
    assert (status, "at most 12 items" in error) == (2, True)
    assert not (tmp_path / "page.html").exists()


def test_the_window_saves_a_page(start, tmp_path):
    (tmp_path / "three.csv").write_text("name,x\nKim,1\nLee,5\nRoy,12\n", encoding="utf-8")
    user = start("three.csv")
    user.choose("File", "Handouts", "Students’ page")
    user.name_file(tmp_path / "page.html")
    assert b'class="problem"' in (tmp_path / "page.html").read_bytes()
