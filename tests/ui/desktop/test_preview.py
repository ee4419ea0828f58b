"""The preview's questions and switches."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel


def pasted(start, text):
    user = start()
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    return user


def test_a_doubt_shows_both_readings_and_waits_for_an_answer(start):
    user = pasted(start, "1 3 41\n2 9 17\n3 4 58\n")
    shown = [each.text() for each in user.dialog.readings.findChildren(QLabel)]
    assert {"3 items × 2 measurements", "3 items × 3 measurements"} <= set(shown)
    user.press("Return")
    assert user.dialog.readings.isVisible()
    user.click("Not a measurement")
    assert not user.dialog.readings.isVisible()
    user.click("Open")
    assert user.lesson.data.values.tolist() == [[3, 41], [9, 17], [4, 58]]


def test_transposing_and_leaving_out_incomplete_items(start):
    user = pasted(start, "test,P,Q,R\nage,3,,6\npulse,41,17,45\n")
    for switch in user.dialog.switches.values():
        QTest.keyClick(switch, " ")
    assert "“Q”" in user.dialog.verdict.text()
    user.click("Open")
    assert user.lesson.data.labels == ("P", "R")
