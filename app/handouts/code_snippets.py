"""The SciPy and R calls that give the same tree."""

import json

from app.language import _
from app.lesson.replay import Replay

_MOST_VALUES = 2_000
_R_METHODS = {"ward": "ward.D2", "weighted": "mcquitty"}
_R_METRICS = {"cityblock": "manhattan", "chebyshev": "maximum", "jaccard": "binary"}
_R_DISTANCES = {
    "sqeuclidean": "dist(x)^2",
    "cosine": "as.dist(1 - tcrossprod(x / sqrt(rowSums(x^2))))",
    "correlation": "as.dist(1 - cor(t(x)))",
    "mahalanobis": "dist(x %*% solve(chol(cov(x))))",
    "hamming": "as.dist(apply(x, 1, function(u) colMeans(t(x) != u)))",
    # R's own "canberra" scales up for the 0/0 terms that SciPy counts as 0.
    "canberra": (
        "as.dist(apply(x, 1, function(u) colSums(abs(t(x) - u) / (abs(t(x)) + abs(u)), "
        "na.rm = TRUE)))"
    ),
}


def tie_warning(replay: Replay) -> str:
    if not replay.history.ties:
        return ""
    text = _("Merge {number} is a tie, so SciPy or R could give another tree that is also right.")
    return text.format(number=min(replay.history.ties) + 1)


def _rows(replay: Replay) -> list[str] | None:
    values = replay.data.values
    if values.size > _MOST_VALUES:
        return None
    return [", ".join(repr(v).removesuffix(".0") for v in row) for row in values.tolist()]


def _heights(replay: Replay, distances: str, cumulative_sum: str, power: str) -> str:
    """The expression that puts the heights on the chosen scale."""
    scale = replay.scale
    text = f"{distances}{power}2" if scale.squared else distances
    text += " / 2" if scale.cell_factor * scale.height_factor != 1 else ""
    return f"{cumulative_sum}({text})" if scale.running else text


def _script(replay: Replay, lines: list[str]) -> str:
    warning = tie_warning(replay)
    return "\n".join([*lines, *([f"# {warning}"] if warning else [])]) + "\n"


def _your_data(replay: Replay) -> str:
    rows, columns = replay.data.values.shape
    return "# " + _("Load your {rows} × {columns} table as x.").format(rows=rows, columns=columns)


def scipy_call(replay: Replay) -> str:
    metric, rows = replay.metric, _rows(replay)
    given = replay.data.kind == "distances"
    lines = [
        "import numpy as np",
        "from scipy.cluster.hierarchy import linkage",
        f"from scipy.spatial.distance import {'squareform' if given else 'pdist'}",
        "",
        "x = np.array([" + ", ".join(f"[{row}]" for row in rows) + "], dtype=float)"
        if rows
        else _your_data(replay),
    ]
    if metric.standardize and not given:
        lines += ["s = x.std(axis=0, ddof=1)", "x = (x - x.mean(axis=0)) / np.where(s > 0, s, 1)"]
    p = f", p={metric.p:g}" if metric.name == "minkowski" else ""
    distances = "squareform(x)" if given else f'pdist(x, "{metric.name}"{p})'
    lines.append(f'Z = linkage({distances}, method="{replay.method.name}")')
    if replay.scale.name != "distance":
        lines.append("Z[:, 2] = " + _heights(replay, "Z[:, 2]", "np.cumsum", " ** "))
    return _script(replay, lines)


def r_call(replay: Replay) -> str:
    metric, method, rows = replay.metric, replay.method.name, _rows(replay)
    lines = [_your_data(replay)]
    if rows:
        labels = ", ".join(json.dumps(label, ensure_ascii=False) for label in replay.data.labels)
        lines = ["x <- rbind(" + ", ".join(f"c({row})" for row in rows) + ")"]
        lines.append(f"rownames(x) <- c({labels})")
    p = f", p = {metric.p:g}" if metric.name == "minkowski" else ""
    distances = f'dist(x, "{_R_METRICS.get(metric.name, metric.name)}"{p})'
    distances = _R_DISTANCES.get(metric.name, distances)
    if replay.data.kind == "distances":
        distances = "as.dist(x)"
    elif metric.standardize:
        lines += ["x <- scale(x)", "x[is.nan(x)] <- 0"]
    name = _R_METHODS.get(method, method)
    if method in ("centroid", "median"):
        # hclust applies these two to whatever it is given, so it must be given squares.
        lines += [f'tree <- hclust({distances}^2, "{name}")', "tree$height <- sqrt(tree$height)"]
    else:
        lines.append(f'tree <- hclust({distances}, "{name}")')
    if replay.scale.name != "distance":
        lines.append("tree$height <- " + _heights(replay, "tree$height", "cumsum", "^"))
    return _script(replay, lines)
