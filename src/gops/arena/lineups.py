"""Who plays whom in a tournament."""

from collections import Counter
from itertools import combinations
from math import comb
from typing import Final

from gops.engine._rng import Rng

Lineup = tuple[int, ...]

FEW_LINEUPS: Final = 100  # If a field has no more, every one is played.
TRIES: Final = 2000  # Changes of one seat that are tried, to even out who meets whom.


def lineups_of(bots: int, seats: int, *, gauntlet: bool, every: bool = False) -> tuple[Lineup, ...]:
    """In rising order. Each bot is in as many as any other, but for the first in a gauntlet."""
    if gauntlet:
        rest = lineups_of(bots - 1, seats - 1, gauntlet=False, every=every)
        return tuple((0, *(bot + 1 for bot in lineup)) for lineup in rest)
    if every or comb(bots, seats) <= max(FEW_LINEUPS, comb(bots, 2)):
        return tuple(combinations(range(bots), seats))
    return tuple(
        sorted(
            tuple(sorted((place + turn) % bots for place in pattern))
            for pattern in _patterns(bots, seats)
            for turn in range(bots)
        )
    )


def _patterns(bots: int, seats: int) -> list[list[int]]:
    """Places on a ring of the bots, for a cyclic block design.

    Each pattern is turned all the way round. So two bots meet once for every time that a pattern
    has their distance in it, and the patterns should hold each distance equally often.
    """
    rng = Rng(0)
    patterns = [list(range(seats)) for _ in range(bots // 2)]
    meetings = Counter[int]()
    for pattern in patterns:
        meetings.update(_distances(pattern, bots))
    for _ in range(TRIES):
        number = rng.randrange(len(patterns))
        old, new = patterns[number], patterns[number].copy()
        new[rng.randrange(seats)] = rng.choice([bot for bot in range(bots) if bot not in old])
        changed = meetings - _distances(old, bots) + _distances(new, bots)
        if _unevenness(changed) <= _unevenness(meetings):
            patterns[number], meetings = new, changed
    return patterns


def _distances(pattern: list[int], bots: int) -> Counter[int]:
    return Counter((one - other) % bots for one in pattern for other in pattern if one != other)


def _unevenness(meetings: Counter[int]) -> int:
    return sum(count**2 for count in meetings.values())
