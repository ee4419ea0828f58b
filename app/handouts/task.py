"""The sentences that set a problem: on a sheet, in Moodle, and above its solution."""

from app.language import _, joined
from app.lesson.replay import Replay
from app.lesson.terms import method_title, scale_name


def task_sentence(replay: Replay) -> str:
    text = _("Cluster the {count} items by {method}.")
    return text.format(count=replay.items, method=method_title(replay.method.name))


def rounding_rule(decimals: int) -> str:
    if decimals == 1:
        return _("Give every value to one decimal place.")
    return _("Give every value to {decimals} decimal places.").format(decimals=decimals)


def z_score_rule() -> str:
    return _("First turn each column into z-scores, with n − 1 in the standard deviation.")


def scale_note(replay: Replay) -> str:
    """Nothing for plain distances."""
    if replay.scale.name == "distance":
        return ""
    name = _("Scale: {scale}.").format(scale=scale_name(replay.scale.name))
    return joined(name, _cell_rule(replay), _height_rule(replay))


def _height_rule(replay: Replay) -> str:
    """What a height is, where that is not the merged cell."""
    if replay.scale.running:
        return _("A merge’s height is its cell plus the height of the merge before.")
    return _("A merge’s height is half its cell.") * (not replay.scale.heights_are_cells)


def _cell_rule(replay: Replay) -> str:
    """What the first matrix holds, where that is not the distance."""
    if replay.scale.is_sum_of_squares:
        return _("Between two items, a cell holds half the squared distance.")
    return _("Between two items, a cell holds the squared distance.") * replay.scale.squared


def roles_note(replay: Replay) -> str:
    text = _(
        "When {a} and {b} merge, each other cluster {k} gets the cell below; n counts members."
    )
    return text.format(**replay.names.placeholders)
