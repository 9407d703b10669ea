"""Words that the results of matches and tournaments share, at Python's prompt and in a notebook."""

from collections.abc import Sequence

from gops.arena.forfeits import ForfeitCount
from gops.arena.statistics.scores import MAX_ELO, Interval


def remarks(forfeit_counts: Sequence[ForfeitCount], notes: Sequence[str]) -> list[str]:
    parts = []
    if forfeits := sum(count.games for count in forfeit_counts):
        parts.append(f"{forfeits:,} forfeited")
    if notes:
        parts.append("see its notes")
    return parts


def percents(interval: Interval) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"


def elos(interval: Interval) -> str:
    return " to ".join(
        f"{'+' if end > 0 else '-'}∞" if abs(end) == MAX_ELO else f"{end:+z.0f}" for end in interval
    )
