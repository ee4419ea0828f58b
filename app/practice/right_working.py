"""The right working for an entry, on the student's own tree and by their own route."""

from copy import copy
from dataclasses import replace

import numpy as np

from algorithm.expression import evaluator
from app.explain.arithmetic import distance_working
from app.explain.definition import derive
from app.explain.sentence import say
from app.explain.working import Update, Working
from app.language import _
from app.practice.feedback import advice, student_names
from app.practice.report import Mark, Report


def right_working(mark: Mark, report: Report) -> Working:
    title, cell = _("The right working"), mark.closest or mark.entry.cell
    if mark.entry.cut:
        return Working(title, (), say(advice("wrong-cut")))
    first = cell[0] < report.replay.items
    # Only the update formula shows how an earlier error comes into it.
    route = "update" if first or mark.carried else mark.route or report.route
    if route == "update":
        return cell_working(report, cell, mark.operands)
    own = copy(report.replay)
    own.tree, own.names = report.work.tree(), student_names(report)
    left, right = sorted(cell, key=own.tree.first.__getitem__)
    working = derive(own, left, right).working
    lines, caption = list(working.lines), working.caption
    if own.method.definition == "growth":
        # Ward's definition gives the centroids and the sums of squares, and then Δ by each.
        by_sums = len(lines) - (2 if own.scale.is_sum_of_squares else 3)
        if route == "sums":
            del lines[by_sums + 1]
        else:
            del lines[own.data.kind == "points" : by_sums + 1]
            caption = say(_("c is the centroid: the mean of the members."))
    return Working(title, tuple(lines), caption)


def cell_working(report: Report, cell: tuple[int, int], operands: dict[str, float]) -> Working:
    """By the update formula, from these operands."""
    replay, names, title = report.replay, student_names(report), _("The right working")
    if cell[0] < replay.items:
        return replace(distance_working(replay, cell[1], cell[0]), title=title)
    a, b = report.work.pairs[cell[0] - replay.items]
    called = {"k": names(cell[1]), "a": names(a), "b": names(b), "ab": names(cell[0])}
    formula = replay.scale.formula(replay.method)
    with np.errstate(all="ignore"):
        result = float(evaluator(formula)(operands))
    if not np.isfinite([result, *operands.values()]).all():
        return Working(
            title, (), say(_("The earlier numbers lead to no value here, so correct those first."))
        )
    return Update(formula, replay.letter, called, operands, result, replay.numbers).working(title)
