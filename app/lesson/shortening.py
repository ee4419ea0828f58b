"""Shortening a name so that it still reads differently from the others."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

from app.lesson.display_text import isolated

# What is dropped whole: a word, a number, or any other character with its accents.
_PIECE = re.compile(r"[A-Za-zÀ-ӿ]+|\d+|.[\u3099\u309a\ufe00-\ufe0f]*", re.DOTALL)
_LONGEST_NUMBER = 6
_MOST_COMPARED = 500


@lru_cache(maxsize=8)
def _in_order(names: tuple[str, ...]) -> list[str]:
    return sorted(set(names))


def _forks(name: str, ordered: list[str]) -> Iterator[int]:
    """Each place at which the name parts from another that has read the same until there."""
    low, high = 0, len(ordered)
    for place, character in enumerate(name):
        start = name[: place + 1]
        first = bisect_left(ordered, start, low, high)
        end = bisect_right(ordered, start + "\U0010ffff", first, high)
        if end - first < high - low and not character.isspace():
            yield place
        elif ordered[low : low + 1] == [name[:place]]:
            # Another name ends here, and a space would not show that this one goes on.
            yield place + 1
        low, high = first, end


class Name(str):
    """Text that knows which of its characters tell it from other names.

    It goes wherever text does, so whatever finds it too long can shorten it well.
    """

    brief = ""
    """The same without its least telling word, which is better than cutting any."""
    _among: tuple[str, ...]
    _parts: Sequence[str]
    _rivals: Callable[[], Sequence[str]] | None

    def __new__(
        cls,
        text: str,
        among: tuple[str, ...] = (),
        parts: Sequence[str] = (),
        rivals: Callable[[], Sequence[str]] | None = None,
    ) -> "Name":
        """Either it is one `among` several, or it is told from its `rivals` by its `parts`."""
        name = super().__new__(cls, text)
        name._among, name._parts, name._rivals = among, parts, rivals
        return name

    @cached_property
    def _telling(self) -> set[int]:
        if self._among:
            return set(_forks(self, _in_order(self._among)))
        places, end = set[int](), 0
        for part in self._parts:
            if (start := self.find(part, end)) >= 0:
                own = part._telling if isinstance(part, Name) else range(len(part))
                places.update(start + place for place in own)
                end = start + len(part)
        return places

    def is_told_by(self, ends: str) -> bool:
        """Whether these two ends of it, with its middle gone, could be no other name's."""
        head, tail = ends.partition("…")[0], ends.rpartition("…")[2]
        if not any(len(head) <= place < len(self) - len(tail) for place in self._telling):
            return True
        others = self._rivals() if self._rivals else self._among
        return 0 < len(others) <= _MOST_COMPARED and not any(
            other.startswith(head) and other.endswith(tail) and other != self for other in others
        )

    @cached_property
    def _pieces(self) -> list[tuple[int, str]]:
        """Each with the reach at which it is kept: 0 if it tells, and more the less it matters."""
        pieces: list[tuple[int, str]] = []
        for match in _PIECE.finditer(self):
            text, places = match[0], range(*match.span())
            if not (inside := self._telling.intersection(places)):
                # What follows a telling piece comes back first, and then the name's beginning.
                after = (places.stop - at for at in self._telling if at < places.start)
                pieces.append((min([2 * places.stop, *after]), text))
            elif text.isdecimal() and len(text) <= _LONGEST_NUMBER:
                pieces.append((0, text))
            else:
                pieces += ((min(abs(i - at) for at in inside), self[i]) for i in places)
        return pieces

    def _within(self, reach: int) -> str:
        kept = "".join(text if least <= reach else "…" for least, text in self._pieces)
        return re.sub(r"\s*…[\s…]*", "…", kept)

    def shortened(self, fits: Callable[[str], bool]) -> str:
        """Its telling characters, even if they do not fit, and as much around them as does."""
        reaches = sorted({least for least, _text in self._pieces})
        fitting = bisect_left(reaches, True, key=lambda reach: not fits(self._within(reach)))
        shown = self._within(reaches[fitting - 1]) if fitting else self._within(0).strip("…")
        return isolated(shown)


@lru_cache(maxsize=16)
def as_names(texts: tuple[str, ...]) -> tuple[Name, ...]:
    return tuple(Name(text, texts) for text in texts)


def name_among(texts: tuple[str, ...]) -> Callable[[int], Name]:
    """For a table, which shows only a few of what may be very many."""
    return lambda index: Name(texts[index], texts)
