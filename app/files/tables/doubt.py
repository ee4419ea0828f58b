"""The one rule for choosing between readings: the best score wins, and a tie is asked about.

A reading scores for the words that announce it and for the numbers that fit it. The ordinary
reading always scores `ORDINARY`, which words and numbers pass only together.
"""

from typing import NamedTuple

from app.errors import InputError
from app.files.tables.options import Options

ORDINARY = 3


class Candidate(NamedTuple):
    text: str
    options: Options
    score: int = ORDINARY


class Doubt(InputError):
    """The text says why; each candidate's options choose its reading."""

    def __init__(self, reason: str, candidates: list[Candidate]) -> None:
        super().__init__(reason)
        self.candidates = candidates


class Doubts(list[Doubt]):
    """Ties are kept rather than raised, so that reading goes on far enough for a preview."""

    def choose(self, reason: str, *candidates: Candidate) -> Options:
        best = max(candidate.score for candidate in candidates)
        tied = [candidate for candidate in candidates if candidate.score == best]
        if len(tied) > 1:
            self.append(Doubt(reason, tied))
        return tied[0].options
