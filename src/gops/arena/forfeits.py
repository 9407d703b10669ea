"""Forfeits, counted by bot and reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from gops.arena.settings import Settings
from gops.arena.statistics.tally import Reasons, Tally, add_reasons


@dataclass(frozen=True)
class ForfeitCount:
    """The games that one bot forfeited for one reason.

    Attributes:
        reason: `error`, `illegal bid`, `junk`, `timeout`, `exit`, `flood` or `retired`; for a
            language model, `unreadable`, `illegal bid` or `cut off`. It is `unknown` for
            games from a version 1 checkpoint.
        first: What went wrong the first time, and where.
    """

    bot: str
    reason: str
    games: int
    first: str


def count_forfeits(settings: Settings, tallies: Sequence[Tally]) -> tuple[ForfeitCount, ...]:
    by_entrant: list[list[Reasons]] = [[] for _ in settings.entrants]
    for lineup, tally in zip(settings.lineups, tallies, strict=True):
        for player, forfeits in enumerate(tally.forfeits):
            reasons = tally.reasons[player] if tally.reasons else {}
            unknown = forfeits - sum(count for count, _ in reasons.values())
            by_entrant[lineup[player]] += [reasons, {"unknown": (unknown, "")} if unknown else {}]
    return tuple(
        ForfeitCount(entrant.name, reason, *counted)
        for entrant, parts in zip(settings.entrants, by_entrant, strict=True)
        for reason, counted in reduce(add_reasons, parts, Reasons()).items()
    )
