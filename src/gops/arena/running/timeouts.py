"""When a bot has timed out too often to be waited for. Its other games are forfeited unplayed."""

from collections.abc import Sequence
from typing import Final

from gops.arena.statistics.tally import TIMEOUTS_KEPT, Tally

WITHIN_GAMES: Final = 100
TOO_MANY: Final = f"was retired after {TIMEOUTS_KEPT} timeouts within {WITHIN_GAMES} games"


def has_too_many(timeouts: list[int]) -> bool:
    latest = timeouts[-TIMEOUTS_KEPT:]
    return len(latest) == TIMEOUTS_KEPT and latest[-1] - latest[0] < WITHIN_GAMES


def timeouts_of(
    entrant: int, played: Sequence[tuple[tuple[int, ...], Tally]], games: int
) -> list[int]:
    """The games of an entrant's latest timeouts, counted from the start of the last lineup."""
    timeouts: list[int] = []
    for lineup, tally in played:
        if entrant in lineup:
            new = tally.timeouts[lineup.index(entrant)] if tally.timeouts else []
            timeouts = [game - games for game in timeouts] + new
    return timeouts[-TIMEOUTS_KEPT:]
