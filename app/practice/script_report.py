"""One script's marks as `check` prints them: in words, and as a JSON object."""

import math
from collections.abc import Sequence

from app.explain.notation import as_text
from app.language import _, joined
from app.practice import feedback
from app.practice.report import Report
from app.practice.right_working import right_working


def report_json(name: str, report: Report, rows: Sequence[int]) -> dict[str, object]:
    """`rows` says where each entry stands in the file."""
    marks = [
        {
            "verdict": each.verdict,
            "expected": each.expected if math.isfinite(each.expected) else None,
            "mistakes": feedback.kinds(each),
            "row": row,
            "message": feedback.explanation(each, report.replay),
        }
        for row, each in zip(rows, report.marks, strict=True)
    ]
    return {
        "file": name,
        "correct": not report.wrong,
        "status": report.status,
        "score": report.score,
        "rows": marks,
        "scale": report.scale.name,
        "complete": report.complete,
        "note": feedback.convention_note(report),
    }


def unreadable_json(name: str, error: str) -> dict[str, object]:
    failure = {"correct": False, "status": "unreadable", "score": 0.0}
    return {"file": name, **failure, "rows": [], "complete": False, "error": error}


def report_text(name: str, report: Report, rows: Sequence[int]) -> str:
    names, lines = feedback.student_names(report), [name]
    for row, each in zip(rows, report.marks, strict=True):
        typed = None if each.entry.cut else each.entry.value
        value = f" = {feedback.as_read(typed, report.replay)}" if typed else ""
        entry = feedback.entry_name(each, names, report.replay.letter)
        lines.append(f"  {row:>3}  {entry}{value}: {feedback.verdict_word(each)}")
        texts = []
        if each.verdict in ("wrong", "unclear"):
            texts = feedback.explanation(each, report.replay).splitlines()
        if each.verdict == "wrong":
            working = right_working(each, report).lines
            texts = [feedback.correction(each, report), *texts, *map(as_text, working)]
        lines += [f"         {text}" for text in texts]
    if report.other_convention:
        advice = _("To see everything on that scale, add --scale {scale}.").format(
            scale=report.scale.name
        )
        lines.append(f"  {feedback.convention_note(report)} {advice}")
    return "\n".join([*lines, f"  {outcome(report)}", ""])


def outcome(report: Report) -> str:
    text = {
        "wrong": _("Wrong: {wrong} of {count}."),
        "unclear": _("Nothing is plainly wrong, but {unclear} of {count} need another decimal."),
        "incomplete": _("Right so far, but the work stops after {made} of {merges} merges."),
        "right": _("Every step is right."),
    }[report.status].format(
        wrong=len(report.wrong),
        unclear=len(report.having("unclear")),
        count=len(report.marks),
        made=len(report.work.pairs),
        merges=report.work.items - 1,
    )
    if report.status in ("wrong", "unclear") and not report.complete:
        stop = _("The work stops after {made} of {merges} merges.")
        text = joined(text, stop.format(made=len(report.work.pairs), merges=report.work.items - 1))
    return joined(text, _("Score: {percent}%.").format(percent=percent(report.score)))


def percent(score: float) -> int:
    """Rounded half up, except that only right work shows 100%."""
    return 100 if score > 1 - 1e-9 else min(math.floor(score * 100 + 0.5 + 1e-9), 99)
