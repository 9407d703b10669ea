"""A person's rating, from results against the levels, whose own ratings are fixed."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Final

# Their Elo in the arena, plus 1,000. benchmarks/test_rating.py plays that tournament again.
LEVEL_RATINGS: Final = {"easy": 880, "normal": 1000, "hard": 1150, "crazy": 1230}
MAX_RATED_MATCHES: Final = 100  # The latest, since people improve.

_NEWCOMER, _NEWCOMER_SPREAD = 950, 300  # What is believed before the first match.
_ELO_PER_TENFOLD_ODDS: Final = 400
_ELOS: Final = range(0, 2401, 5)
_TAIL: Final = 0.025
# One way of playing suits one level better than another, so no number of matches against one or two
# levels fixes a rating more closely than this.
_STYLE_ERROR: Final = 60


@dataclass(frozen=True)
class Rating:
    """A rating on the scale of LEVEL_RATINGS.

    Attributes:
        interval: The true rating lies within it 19 times in 20.
        matches: How many it rests on.
    """

    elo: int
    interval: tuple[int, int]
    matches: int

    @property
    def next_level(self) -> str:
        """The most even opponent, which is also the one whose results say the most."""
        return min(LEVEL_RATINGS, key=lambda level: abs(LEVEL_RATINGS[level] - self.elo))


def rate(results: Iterable[tuple[str, float]]) -> Rating:
    """Each result is a level, and the person's score against it: 1, 0.5 or 0."""
    counts = Counter(results)
    weights = [_belief(elo, counts) for elo in _ELOS]
    totals = list(accumulate(weights))
    low, elo, high = (_ELOS[bisect(totals, part * totals[-1])] for part in (_TAIL, 0.5, 1 - _TAIL))
    below, above = (round(math.hypot(end - elo, _STYLE_ERROR)) for end in (low, high))
    return Rating(elo, (elo - below, elo + above), counts.total())


def _belief(elo: int, counts: Counter[tuple[str, float]]) -> float:
    """Bayes's rule, up to a factor: how likely this rating was, and makes the results."""
    belief = math.exp(-(((elo - _NEWCOMER) / _NEWCOMER_SPREAD) ** 2) / 2)
    for (level, score), times in counts.items():
        expected = 1 / (1 + 10 ** ((LEVEL_RATINGS[level] - elo) / _ELO_PER_TENFOLD_ODDS))
        belief *= (expected**score * (1 - expected) ** (1 - score)) ** times
    return belief
