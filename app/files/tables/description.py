"""One line that says how a table was understood."""

import numpy as np

from algorithm.dataset import Dataset
from app.files.tables.grid import Grid
from app.files.tables.matrix import Matrix
from app.files.tables.points import Points
from app.language import _, ngettext
from app.lesson.terms import shape


def _numbered(places: list[int]) -> str:
    """1–3, 7"""
    runs = np.split(np.add(places, 1), np.flatnonzero(np.diff(places) != 1) + 1)
    texts = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(texts[:8]) + (", …" if len(texts) > 8 else "")


def description(grid: Grid, data: Dataset, table: Points | Matrix) -> str:
    sheet, body, top = grid.sheet, table.body, [] if table.header is None else [table.header]
    used, filled = {*top, *body}, grid.types[top + body].max(axis=0)
    others = [(c, role) for c, role in enumerate(table.roles) if role != "measurement"]
    labels, groups, columns = (
        [column for column, each in others if each == role and filled[column]]
        for role in ("label", "group", "left out")
    )
    rows = [row for row in grid.filled if row not in used]
    hidden = [row for row in sheet.hidden if row in used]
    grouped = ngettext("groups from column {places}", "groups from columns {places}", len(groups))
    named = ngettext("labels from column {places}", "labels from columns {places}", len(labels))
    lists = [
        (labels, named),
        (top, _("headers from row {places}")),
        (groups, grouped),
        (columns, ngettext("column {places} left out", "columns {places} left out", len(columns))),
        (rows, ngettext("row {places} left out", "rows {places} left out", len(rows))),
        (hidden, ngettext("row {places} is hidden", "rows {places} are hidden", len(hidden))),
    ]
    parts = [text.format(places=_numbered(places)) for places, text in lists if places]
    if len(sheet.names) > 1:
        parts.append(_("sheet “{name}” of {count}").format(name=sheet.name, count=len(sheet.names)))
    return _("; ").join([shape(data), *parts])
