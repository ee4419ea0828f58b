"""The SciPy and R calls that give the same tree."""

from collections.abc import Iterable

from app.files.spreadsheet import exact
from app.language import _
from app.lesson.replay import Replay

_MOST_VALUES = 2_000
# R's console cuts a line at 4,096 bytes, so lists are wrapped, and long labels come in pieces.
_WIDTH = 100
_LONGEST_PIECE = 200


def tie_warning(replay: Replay) -> str:
    if not replay.history.ties:
        return ""
    text = _("Merge {number} is a tie, so SciPy or R could give another tree that is also right.")
    return text.format(number=min(replay.history.ties) + 1)


def _wrapped(parts: Iterable[str]) -> str:
    """The parts with commas between them, in lines of about `_WIDTH` characters."""
    text, width = "", 0
    for part in parts:
        if text and width + len(part) < _WIDTH:
            text += ", "
        elif text:
            text, width = text + ",\n  ", 0
        text, width = text + part, width + len(part) + 2
    return text


def _rows(replay: Replay, left: str, right: str) -> str:
    """One row a line, between these brackets; nothing if the table is too large to paste."""
    values = replay.data.values
    if values.size > _MOST_VALUES:
        return ""
    return ",\n".join(f"  {left}{_wrapped(map(exact, row))}{right}" for row in values.tolist())


def _r_string(text: str) -> str:
    if len(text) > _LONGEST_PIECE:
        starts = range(0, len(text), _LONGEST_PIECE)
        return f"paste0({_wrapped(_r_string(text[at : at + _LONGEST_PIECE]) for at in starts)})"
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in text) + '"'


def _on_scale(replay: Replay, heights: str, cumulative_sum: str, power: str) -> str:
    """The expression that puts the heights on the chosen scale."""
    scale = replay.scale
    text = f"{heights}{power}2" if scale.squared else heights
    if (factor := scale.cell_factor * scale.height_factor) != 1:
        text += f" / {exact(1 / factor)}"
    return f"{cumulative_sum}({text})" if scale.running else text


def _script(replay: Replay, lines: list[str]) -> str:
    warning = tie_warning(replay)
    return "\n".join([*lines, *([f"# {warning}"] if warning else [])]) + "\n"


def _your_data(replay: Replay) -> str:
    rows, columns = replay.data.values.shape
    return "# " + _("Load your {rows} × {columns} table as x.").format(rows=rows, columns=columns)


def scipy_call(replay: Replay) -> str:
    metric, rows = replay.metric, _rows(replay, "[", "]")
    given = replay.data.kind == "distances"
    lines = [
        "import numpy as np",
        "from scipy.cluster.hierarchy import linkage",
        f"from scipy.spatial.distance import {'squareform' if given else 'pdist'}",
        "",
        f"x = np.array([\n{rows}\n], dtype=float)" if rows else _your_data(replay),
    ]
    if metric.standardize and not given:
        # The deviation of 0.1 repeated is rounding noise, not 0, so the range tells constants.
        lines += [
            "s = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0, ddof=1), np.inf)",
            "x = (x - x.mean(axis=0)) / s",
        ]
    p = f", p={exact(metric.p)}" if metric.kind.takes_p else ""
    distances = "squareform(x)" if given else f'pdist(x, "{metric.name}"{p})'
    lines.append(f'Z = linkage({distances}, method="{replay.method.name}")')
    if (heights := _on_scale(replay, "Z[:, 2]", "np.cumsum", " ** ")) != "Z[:, 2]":
        lines.append(f"Z[:, 2] = {heights}")
    return _script(replay, lines)


def r_call(replay: Replay) -> str:
    metric, method, rows = replay.metric, replay.method.name, _rows(replay, "c(", ")")
    lines = [_your_data(replay)]
    if rows:
        labels = _wrapped(map(_r_string, replay.data.labels))
        lines = [f"x <- rbind(\n{rows}\n)", f"rownames(x) <- c({labels})"]
    distances = metric.kind.in_r.format(p=exact(metric.p))
    if replay.data.kind == "distances":
        distances = "as.dist(x)"
    elif metric.standardize:
        lines += [
            "constant <- apply(x, 2, function(v) all(v == v[1]))",
            "x <- scale(x)",
            "x[, constant] <- 0",
        ]
    name = {"ward": "ward.D2", "weighted": "mcquitty"}.get(method, method)
    if method in ("centroid", "median"):
        # hclust applies these two to whatever it is given, so it must be given squares.
        lines += [f'tree <- hclust({distances}^2, "{name}")', "tree$height <- sqrt(tree$height)"]
    else:
        lines.append(f'tree <- hclust({distances}, "{name}")')
    if (heights := _on_scale(replay, "tree$height", "cumsum", "^")) != "tree$height":
        lines.append(f"tree$height <- {heights}")
    return _script(replay, lines)
