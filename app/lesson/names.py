"""What clusters are called."""

import unicodedata
from functools import lru_cache

from algorithm.tree import Tree
from app.language import _

_LONGEST = 14
_SHORT = 11


def text_width(text: str) -> int:
    """Columns in a terminal, where Japanese takes two a character."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


def _clipped(text: str) -> str:
    kept = next(text[:end] for end in range(_SHORT, 0, -1) if text_width(text[:end]) < _SHORT)
    return text if text_width(text) <= _SHORT else kept.rstrip() + "…"


@lru_cache(maxsize=4)
def short_labels(labels: tuple[str, ...]) -> tuple[str, ...]:
    """For narrow places: first words, last words or beginnings, if those tell the items apart."""
    if max(map(text_width, labels)) <= _SHORT:
        return labels
    for word in (0, -1, None):
        short = tuple(
            _clipped(
                label
                if word is None or text_width(label) <= _SHORT // 2
                else (label.split() or [label])[word]
            )
            for label in labels
        )
        if len(set(short)) == len(short):
            return short
    return labels


class Names:
    """CE or Kim+Lee while that is short; otherwise the first member and the size: Kim etc. (12).

    Numbered items would look like a sum that way, so they make {3,7}, or M12 from merge 12.
    """

    def __init__(self, labels: tuple[str, ...], tree: Tree) -> None:
        self._labels, self._tree, self.short_labels = labels, tree, short_labels(labels)
        letters = all(len(label) == 1 and label.isascii() and label.isalpha() for label in labels)
        self._numbered = all(map(str.isdecimal, labels))
        self._joiner, self._most = ("", 12) if letters else ("+", 4)

    def __call__(self, cluster: int) -> str:
        return self._labels[cluster] if cluster < self._tree.items else self.short(cluster)

    def short(self, cluster: int) -> str:
        size, first = self._tree.sizes[cluster], self.short_labels[int(self._tree.first[cluster])]
        if size == 1:
            return first
        if self._numbered:
            members = ",".join(self._labels[i] for i in self._tree.members(cluster)[:5])
            return (
                f"{{{members}}}"
                if size <= 4 and len(members) <= 9
                else f"M{cluster - self._tree.items + 1}"
            )
        if size <= self._most:
            joined = self._joiner.join(self.short_labels[i] for i in self._tree.members(cluster))
            if text_width(joined) <= _LONGEST or (size == 2 and text_width(joined) <= 2 * _SHORT):
                return joined
        return _("{first} etc. ({size})").format(first=first, size=size)

    def listed(self, cluster: int, most: int = 12) -> str:
        """The members in full, as far as is reasonable."""
        size = self._tree.sizes[cluster]
        members = ", ".join(self._labels[item] for item in self._tree.members(cluster)[:most])
        return members + (f", … ({size})" if size > most else "")
