"""Reading and writing clusters by their members' names."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from app.errors import InputError
from app.files.spreadsheet import unguarded
from app.files.tables.numerals import halfwidth
from app.language import _
from app.lesson.display_text import without_isolates
from app.lesson.letters import item_letters
from app.lesson.names import Names
from app.practice.student_matrix import StudentMatrix

_BY_POSITION = re.compile(r"items: ([1-9][0-9]{0,4}(?:\+[1-9][0-9]{0,4})*)")
_LONGEST_PAIR = 500
_LONGEST_CUT = 5_000
_DEEPEST = 60
_BRACKET = re.compile(r"[][(){}（）［］｛｝]")
_INNERMOST = re.compile(r"[(\[{][^][(){}]*[)\]}]")
# A bracket ends a cluster unless a plus joins it on, or unless it belongs to a name.
_AT_BRACKET = r"(?<=>)\s*(?=<)|(?<=>)\s+(?![\s+,、;])|(?<![\s+,、;])\s+(?=<)"
_MARKS = r"\s*[;|/・]\s*", r"\s*[,、]\s*"
_SPACES = r"(?<![\s+])\s+(?![\s+])"


def folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _as_sum(text: str) -> str:
    """“C+E” for “{C, E}” or “(C、E)”."""
    return re.sub("[,、&∪]", "+", re.sub(r"[][(){}]", "", unicodedata.normalize("NFKC", text)))


def _outside_brackets(text: str) -> str:
    """With each pair of brackets, and all in it, as “<___>” of the same length."""
    text = re.sub("[<>]", "_", halfwidth(text))
    for _depth in range(_DEEPEST):
        text, found = _INNERMOST.subn(lambda group: f"<{'_' * (len(group[0]) - 2)}>", text)
        if not found:
            break
    return text


class UnknownItem(InputError):
    """A name that the data lacks, which may be because it is the wrong data."""


class ClusterNames:
    def __init__(self, labels: Sequence[str], work: StudentMatrix | None = None) -> None:
        """With the `work` on screen, clusters also go by their short names there."""
        self.labels = labels
        self._members = work.members if work else [frozenset([i]) for i in range(len(labels))]
        shown = []
        if work:
            short = Names(tuple(labels), work.tree()).short
            shown = [without_isolates(short(cluster)) for cluster in range(len(work.members))]
        folds: list[Callable[[str], str]] = [str.strip, folded, str.strip, folded, folded]
        namings = zip(folds, (labels, labels, shown, shown, item_letters(labels)), strict=True)
        self._known = [
            (fold, known)
            for fold, names in namings
            if len(known := {fold(name): at for at, name in enumerate(names)}) == len(names) > 0
        ]
        self._most_pieces = 1 + max(folded(label).count("+") for label in labels)

    def _items(self, text: str) -> list[int] | None:
        """A label may itself hold a plus sign, so the longest that fits is taken."""
        for fold, known in self._known:
            pieces = fold(unguarded(text)).split("+")
            items: list[int] = []
            if len(pieces) == 1 and pieces[0] not in known and all(len(key) == 1 for key in known):
                pieces = list(pieces[0])
            while pieces and len(items) < len(known):
                ends = range(self._most_pieces, 0, -1)
                end = next((end for end in ends if "+".join(pieces[:end]).strip() in known), 0)
                if not end:
                    break
                items += self._members[known["+".join(pieces[:end]).strip()]]
                pieces = pieces[end:]
            if items and not pieces:
                return items
        return None

    def named(self, text: str) -> frozenset[int]:
        if positions := _BY_POSITION.fullmatch(text):
            numbered = frozenset(int(position) - 1 for position in positions[1].split("+"))
            if max(numbered) < len(self.labels):
                return numbered
        items = self._items(text) or self._items(_as_sum(text))
        items = items or self._items("+".join(_as_sum(text).replace("+", " ").split()))
        if items is None:
            message = _("“{name}” is not an item, or items joined by +. The items are {labels}.")
            raise UnknownItem(message.format(name=text[:40], labels=", ".join(self.labels[:12])))
        return frozenset(items)

    def name(self, members: Iterable[int]) -> str:
        """By position, as “items: 1+2”, where names such as A, B and A+B would be misread."""
        items = sorted(members)
        text = "+".join(self.labels[item] for item in items)
        with suppress(UnknownItem):
            if text == " ".join(text.split()) and self.named(text) == set(items):
                return text
        return "items: " + "+".join(str(item + 1) for item in items)

    def pair(self, text: str, work: StudentMatrix) -> tuple[int, int] | None:
        """Two current clusters, typed as “A CE”, “A, C+E” or “A+CE”."""
        live = {work.members[cluster]: cluster for cluster in work.live}
        places = range(1, len(text) if len(text) <= _LONGEST_PAIR else 0)
        # At a gap first, or “12 3” would be 1 and 23.
        for at in sorted(places, key=lambda at: text[at] not in " \u3000,、+＋"):
            with suppress(UnknownItem):
                parts = (part.strip(" \u3000,、+＋") for part in (text[:at], text[at:]))
                a, b = (live.get(self.named(part)) for part in parts)
                if a is not None and b is not None and a != b:
                    return a, b
        return None

    def partition(self, text: str) -> list[frozenset[int]] | None:
        """Clusters that hold each item once, as “A+C, B+D”, “AC BD” or “{A, C} B D”."""
        text = text[:_LONGEST_CUT].strip()
        outside = _outside_brackets(text)
        if _BRACKET.search(outside) and not _BRACKET.search("".join(self.labels)):
            return None
        marks = [*(mark for mark in _MARKS if re.search(mark, outside)), _SPACES]
        for between in (way for mark in marks for way in (f"{mark}|{_AT_BRACKET}", mark)):
            ends = [end for gap in re.finditer(between, outside) for end in gap.span()]
            ends = [0, *ends, len(text)]
            parts = (text[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True))
            with suppress(UnknownItem):
                clusters = [self.named(part.strip()) for part in parts]
                items = sorted(item for cluster in clusters for item in cluster)
                if len(clusters) > 1 and items == list(range(len(self.labels))):
                    return clusters
        return self.partition(text[1:-1]) if re.fullmatch("<_*>", outside) else None
