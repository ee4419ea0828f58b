"""Rows or columns that only sum up the others."""

from functools import lru_cache

import numpy as np

from algorithm.arrays import Floats
from app.files.tables import words
from app.files.tables.doubt import ORDINARY
from app.files.tables.numerals import halfwidth

_MOST_TOTALS = 60


@lru_cache(20_000)
def is_summary_word(name: str) -> bool:
    return bool(name and words.SUMMARY.fullmatch(halfwidth(name)))


def total_scores(
    values: Floats, names: dict[int, str], skipped: list[int], of_items: bool
) -> list[tuple[int, int]]:
    """Each row of `values` that may be a total of the others, with its score.

    `names` has the rows to look at, in rising order. The user has left out those in `skipped`.
    """
    places, scores = [place for place in names if place not in skipped], dict[int, int]()
    edges = places if len(places) <= 10_000 else places[:_MOST_TOTALS] + places[-_MOST_TOTALS:]
    worded = [place for place in edges if is_summary_word(names[place])]
    rest = np.setdiff1d(np.fromiter(names, int), worded, assume_unique=True)
    for place in {*worded[:_MOST_TOTALS], *worded[-_MOST_TOTALS:], *places[:1], *places[-1:]}:
        name = halfwidth(names[place])
        word = 2 if words.TOTAL.fullmatch(name) else int(bool(words.MEAN.fullmatch(name)))
        word = word or int(not name and any(names.values()) and place > places[0] and of_items)
        everything = rest[rest != place]
        for others in [everything, *([np.setdiff1d(everything, skipped)] if skipped else [])]:
            table = values[others]
            given = ~np.isnan(values[place]) & ~np.isnan(table).all(axis=0)
            if given.any() and len(others) > 1:
                before = int((others < place).sum())
                score = _score(values[place, given], table[:, given], before, word, of_items)
                scores[place] = max(score, scores.get(place, 0))
    # A standard deviation or a maximum is a summary when it stands in a block with one.
    for block in ([p for p in worded if (p > rest).all()], [p for p in worded if (p < rest).all()]):
        if of_items and any(scores.get(place, 0) > ORDINARY for place in block):
            scores |= dict.fromkeys(block, ORDINARY + 1)
    return [(place, score) for place, score in sorted(scores.items()) if score >= ORDINARY]


def _score(total: Floats, others: Floats, before: int, word: int, of_items: bool) -> int:
    """`word` is 2 for a name such as Total, 1 for one such as Average, and otherwise 0.

    `before` of the `others` stand before the total. It is `of_items`, or else of measurements.
    """
    gaps = np.isnan(others).any()
    statistics = (np.nansum, np.nanmean, np.nanstd) if gaps else (np.sum, np.mean, np.std)
    whole, mean, spread = (each(others, axis=0) for each in statistics)
    step = 0.1 ** np.sum([abs(total.round(d) - total) > 1e-9 for d in range(6)], axis=0)
    # How many digits agree, beyond those that any item would share.
    digits = np.log10(abs(whole) / np.maximum(abs(total - whole), step))
    central = np.log10(spread / np.maximum(abs(total - mean), step))
    summed = digits[(digits >= 2) | ((total == whole) & (digits > 0))]
    certain = 0.0 if 2 * len(summed) <= len(total) or len(total) < 2 else summed.sum()
    if (abs(total - mean) <= step / 2).all():
        certain = max(certain, central[central > 0].sum() - 2)
    if not word:
        many = len(others) > 2 or (len(total) > 4 and not of_items)
        likely = many and certain >= (4 if of_items else 8)
        return likely * (ORDINARY + (of_items and certain >= 5))
    # A subtotal sums only its neighbours.
    runs = [np.nancumsum(side, axis=0)[1:] for side in (others[:before][::-1], others[before:])]
    sums = np.vstack([whole, *runs])
    is_sum = abs(sums - total) <= 0.03 * abs(total)
    is_mean = abs(total - mean) <= 0.15 * spread * of_items + step * 0.51
    share = np.maximum(is_sum, is_mean & (of_items or word == 1)).mean(axis=1).max()
    if share > (0.5 if of_items else 0.85) or (of_items and 2 * is_sum[0].sum() >= len(total)):
        return ORDINARY + 1
    # It may be a weighted mean, or the total of something else.
    near = abs(total - mean) <= spread * word / 2
    far = (abs(total - mean) > 3 * spread) & (word == 2)
    return ORDINARY * bool(of_items and (near | far).mean() > 0.7)
