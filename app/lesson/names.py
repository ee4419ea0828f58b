"""What clusters are called."""

import unicodedata
from collections.abc import Sequence

from algorithm.tree import Tree

_LONGEST = 15


def text_width(text: str) -> int:
    """Columns in a terminal, where Japanese takes two a character."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


class Names:
    """CE or Kim+Lee while that is short; otherwise the first member and the size: Kim… (12)."""

    def __init__(self, labels: Sequence[str], tree: Tree) -> None:
        self._labels, self._tree = labels, tree
        letters = all(len(label) == 1 and label.isascii() and label.isalpha() for label in labels)
        self._joiner = "" if letters else "+"

    def __call__(self, cluster: int) -> str:
        size = self._tree.sizes[cluster]
        if size == 1:
            return self._labels[cluster]
        if size <= 8:
            joined = self._joiner.join(self.members(cluster))
            if text_width(joined) <= _LONGEST:
                return joined
        return f"{self._labels[self._tree.first[cluster]]}… ({size})"

    def members(self, cluster: int, most: int | None = None) -> list[str]:
        return [self._labels[item] for item in self._tree.members(cluster)[:most]]

    def listed(self, cluster: int, most: int = 12) -> str:
        """The members in full, as far as is reasonable."""
        size = self._tree.sizes[cluster]
        return ", ".join(self.members(cluster, most)) + (f", … ({size})" if size > most else "")
