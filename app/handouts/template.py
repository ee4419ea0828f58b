"""The answers template: blank rows for all of the work, which give nothing away."""

from itertools import combinations

from app.files.spreadsheet import csv_file, exact
from app.files.tables.rows import Sheet
from app.handouts.variants import Variant
from app.language import _
from app.lesson.letters import item_letters
from app.lesson.replay import Replay
from app.practice.answers import HEADER
from app.practice.answers_file import NAME_ROW, origin_of


def _first_cells(replay: Replay) -> str:
    if replay.scale.is_sum_of_squares:
        return _("distance: type half the squared distance between the two items under value.")
    if replay.scale.squared:
        return _("distance: type the squared distance between the two items under value.")
    return _("distance: type the distance between the two items under value.")


def template_file(variant: Variant) -> bytes:
    data, cut = variant.question.lesson.data, variant.cut
    items, measured = len(data), data.kind == "points"
    first, second, *_rest = item_letters(data.labels) or data.labels
    instructions = [
        _("Type your name in the cell after “name” above. Keep every row that starts with #."),
        *[_first_cells(variant.question.replay)] * measured,
        _("merge: type the two clusters under first and second and the height under value."),
        _("update: type the new cluster and another one and then their distance."),
        _("cut: type one cluster in each row under second."),
        _("Write a cluster as its items joined by + as in {cluster}.").format(
            cluster=f"{first}+{second}"
        ),
    ]
    rows = [HEADER, [NAME_ROW], *([f"# {text}"] for text in instructions)]
    rows += [["distance", *pair] for pair in combinations(data.labels, 2)] * measured
    for others in range(items - 2, -1, -1):
        rows += [["merge"], *[["update"]] * others]
    if cut.clusters:
        rows += [["cut", str(cut.clusters)]] * cut.clusters
    else:
        # The number of clusters is part of the answer, so there is room for the most.
        rows += [["cut", "", "", exact(cut.height)]] * items
    rows = [[*row, *[""] * (len(HEADER) - len(row))] for row in rows]
    return csv_file([*rows, *variant.origin.rows()])


def is_blank(sheet: Sheet) -> bool:
    """Whether a template, of this version or an earlier one, holds nothing of a student's."""

    def is_ours(row: list[str]) -> bool:
        match row[: max((at + 1 for at, cell in enumerate(row) if cell), default=0)]:
            case [] | ["merge" | "update"] | ["distance", str(), str()]:
                return True
            case ["cut", str()] | ["cut", "", "", str()]:
                return True
            case [remark]:
                return remark.startswith("#")
            case cells:
                return cells == HEADER

    return all(map(is_ours, sheet.rows)) and not origin_of(sheet).student
