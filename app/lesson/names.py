"""What clusters are called."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

from algorithm.tree import Tree
from app.language import _
from app.lesson.display_text import isolated
from app.lesson.shortening import Name, as_names

_LONGEST = 14
_SHORT = 11
_MOST_SEARCHED = 500
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_TWO_WORDS = re.compile(r"([A-Z])[a-z]+ ([A-Z][a-z]+)")

# Letters for the third cluster and the two that merge, and for a centroid, in order of preference.
_PLACEHOLDERS = ("kab", "kpq", "rpq", "zxy", "κφψ")
_CENTROIDS = "cmgμ"


@lru_cache(maxsize=4096)
def text_width(text: str) -> int:
    """Columns in a terminal, where Japanese takes two a character."""
    if text.isascii():
        return len(text)
    return sum(
        0
        if unicodedata.combining(c) or unicodedata.category(c) == "Cf"
        else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def _clipped(text: str, room: int) -> str:
    if text_width(text) <= room:
        return text
    kept = next(text[:end] for end in range(room, 0, -1) if text_width(text[:end]) < room)
    return kept.rstrip() + "…"


def _word(label: str, word: int | None, room: int) -> str:
    """A word, a field between bars, or its beginning. The number of a duplicate stays."""
    name, number = re.split(r"(?= #\d+$)|$", label, maxsplit=1)
    # West Virginia is not Virginia.
    if word == -1 and (two := _TWO_WORDS.fullmatch(label)) and len(two[2]) + 3 <= room:
        return label if len(label) <= room else f"{two[1]}. {two[2]}"
    if word is not None and text_width(label) > room // 2:
        name = (re.sub(r"\||[,;，、] ", " ", name).split() or [name])[word]
    return _clipped(name, room - len(number) // 2) + number


def _initials(label: str) -> str:
    """Ann L. for Ann Lee."""
    first, *rest = label.split() or [label]
    return " ".join(
        [first, *(word[0] + "." if word[1:] and word[0].isalpha() else word for word in rest)]
    )


def _telling_part(name: Name, room: int) -> str:
    """Whole words stand without an ellipsis, as a first or a last word does."""
    part = name.shortened(lambda text: text_width(text) <= room)
    return part.strip("…") if f" {part.strip('…')} " in f" {name} " else part


def _ends(text: str, room: int) -> str:
    if text_width(text) <= room:
        return text
    return _clipped(text, room // 2 + 1) + _clipped(text[::-1], room // 2)[-2::-1]


def _last_resorts(labels: tuple[str, ...], room: int, widest: int) -> Iterator[tuple[str, ...]]:
    """If all begin alike, a number in them or the part that differs. Then both ends."""
    alike, few = len({label[:3] for label in labels}) == 1, len(labels) <= _MOST_SEARCHED
    if alike:
        yield from zip(*map(_NUMBER.findall, labels), strict=False)
    if alike and few:
        yield tuple(_telling_part(name, room + 6) for name in as_names(labels))
    for wider in range(room + 4, min(3 * room, widest - 3), 4) if few else ():
        yield tuple(_ends(label, wider) for label in labels)


def short_labels(labels: tuple[str, ...], room: int = _SHORT) -> tuple[str, ...]:
    """First words, last words, beginnings or initials, if those tell the items apart."""
    if (widest := max(map(text_width, labels))) <= room:
        return labels
    for word in (0, -1, None):
        short = tuple(_word(label, word, room) for label in labels)
        # Cutting a word to save a few letters costs more than it gains.
        if len(set(short)) == len(short) and (widest > room + 5 or "…" not in "".join(short)):
            return short
    short = tuple(map(_initials, labels))
    if len(set(short)) == len(short) and max(map(text_width, short)) <= room + 4 < widest:
        return short
    for short in _last_resorts(labels, room, widest):
        if len(set(short)) == len(short) and max(map(text_width, short)) < widest - 3:
            return short
    return labels


@lru_cache(maxsize=8)
def _shown_labels(labels: tuple[str, ...], room: int = 0) -> tuple[str, ...]:
    return as_names(tuple(map(isolated, short_labels(labels, room) if room else labels)))


def placeholders(labels: Collection[str]) -> dict[str, str]:
    """What a formula calls k, a, b and their union ab: letters that are no item's name."""
    letters = next((each for each in _PLACEHOLDERS if set(each).isdisjoint(labels)), "κφψ")
    return dict(zip("kab", letters, strict=True), ab=letters[1:])


class Names:
    """CE or Kim+Lee while that is short; otherwise the first member and the size: Kim etc. (12).

    Numbered items would look like a sum that way, so they make {3,7}, or M12 from merge 12.
    """

    def __init__(self, labels: tuple[str, ...], tree: Tree, room: int = _SHORT) -> None:
        """A label wider than `room` columns is shortened for narrow places."""
        self._tree, self._room = tree, room
        self._made: dict[int, str] = {}
        self.labels, self.short_labels = _shown_labels(labels), _shown_labels(labels, room)
        letters = all(len(label) == 1 and label.isascii() and label.isalpha() for label in labels)
        # Whatever the room, so that a cluster has the same name in wide places and in narrow.
        self._shortest = _shown_labels(labels, _SHORT)
        self._numbered = all(map(str.isdecimal, self._shortest))
        self._joiner, self._most = ("", 12) if letters else ("+", 4)

    @cached_property
    def placeholders(self) -> dict[str, str]:
        return placeholders(self.labels)

    @cached_property
    def centroid(self) -> str:
        return next((letter for letter in _CENTROIDS if letter not in self.labels), "μ")

    @cached_property
    def typical(self) -> str:
        """About as long as a cluster's name gets."""
        if self._numbered:
            return "{00,000,00}"
        first = max(self.short_labels[:50], key=text_width)
        return _("{first} etc. ({size})").format(first=first, size=10)

    def __call__(self, cluster: int) -> str:
        return self.labels[cluster] if cluster < self._tree.items else self.short(cluster)

    def short(self, cluster: int) -> str:
        if cluster not in self._made:
            self._made[cluster] = self._short(cluster)
        return self._made[cluster]

    def _all_short(self) -> list[str]:
        few = self._tree.items <= _MOST_SEARCHED
        return list(map(self.short, range(len(self._tree.sizes)))) if few else []

    def _short(self, cluster: int) -> str:
        size, first = self._tree.sizes[cluster], self.short_labels[int(self._tree.first[cluster])]
        if size == 1:
            return first
        if self._numbered:
            members = ",".join(self._shortest[i] for i in self._tree.members(cluster)[:5])
            return (
                f"{{{members}}}"
                if size <= 4 and len(members) <= 9
                else f"M{cluster - self._tree.items + 1}"
            )
        if size <= self._most:
            parts = [self.short_labels[item] for item in self._tree.members(cluster)]
            joined = self._joiner.join(parts)
            if text_width(joined) <= _LONGEST or (
                size == 2 and text_width(joined) <= 2 * self._room
            ):
                return Name(joined, parts=parts, rivals=self._all_short)
        text = _("{first} etc. ({size})").format(first=first, size=size)
        name = Name(text, parts=(first, str(size)), rivals=self._all_short)
        name.brief = f"{first}…({size})"
        return name

    def listed(self, cluster: int, most: int = 12) -> str:
        """The members in full, as far as is reasonable."""
        size = self._tree.sizes[cluster]
        members = ", ".join(self.labels[item] for item in self._tree.members(cluster)[:most])
        return members + (f", … ({size})" if size > most else "")
