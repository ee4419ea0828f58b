"""Reads and grades a Cloze question by Moodle's rules, sharing no code with the writer."""

import html
import re
from typing import NamedTuple

_START = re.compile(r"\{(\d*):(NUMERICAL|MULTICHOICE):")
_NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"


class Answer(NamedTuple):
    credit: float
    text: str
    """Like the feedback, HTML as Moodle stores it."""
    feedback: str


def _until(text, at, stops, guards):
    """A stop counts unless one of the guards stands just before it."""
    end = at
    while text[end] not in stops or text[:end].endswith(guards):
        end += 1
    decoded = html.unescape(text[at:end]).replace("\\}", "}").replace("\\#", "#")
    return decoded, end


class Field(NamedTuple):
    kind: str
    answers: list[Answer]

    def graded(self, number):
        """The first answer within whose tolerance the number lies."""
        for answer in self.answers:
            value, _, tolerance = answer.text.partition(":")
            if value == "*" or abs(number - float(value)) <= float(tolerance) + 1e-14 * abs(number):
                return answer
        return None

    def check(self):
        """What Moodle requires before it imports a question."""
        assert any(answer.credit == 1 for answer in self.answers)
        assert self.kind == "NUMERICAL" or len(self.answers) >= 2
        for answer in self.answers * (self.kind == "NUMERICAL"):
            assert re.fullmatch(rf"\*|{_NUMBER}(:{_NUMBER})?", answer.text)


def parsed(text):
    """The text without its fields, and the fields."""
    fields = []
    while start := _START.search(text):
        at, answers = start.end() - 1, []
        while text[at] != "}":
            credit = re.compile(r"=|%(-?\d+)%|").match(text, at + 1)
            share = 1 if credit[0] == "=" else int(credit[1] or 0) / 100
            answer, at = _until(text, credit.end(), "~#}", ("\\", "&", "&amp;"))
            feedback, at = _until(text, at + 1, "~}", ("\\",)) if text[at] == "#" else ("", at)
            answers.append(Answer(share, answer, feedback))
        fields.append(Field(start[2], answers))
        fields[-1].check()
        text = text[: start.start()] + "▢" + text[at + 1 :]
    return text, fields
