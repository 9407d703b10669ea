"""Scores, Elo differences and their intervals, as text."""

from gops.arena import MAX_ELO

Interval = tuple[float, float]


def signed(number: float, places: int = 0) -> str:
    return f"{number:+z.{places}f}"


def percents(interval: Interval, places: int) -> str:
    return f"{interval[0]:.{places}%} to {interval[1]:.{places}%}"


def elos(interval: Interval) -> str:
    low, high = interval
    if high == MAX_ELO:
        return f"{signed(low)} or more"
    return f"{signed(high)} or less" if low == -MAX_ELO else f"{signed(low)} to {signed(high)}"
