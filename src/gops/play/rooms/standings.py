"""Who is in a room, who has met whom, and the order that follows from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, Literal

from gops.play.match import MATCH_POINTS, Result
from gops.play.seats import Person

ODD_SEAT: Final = 0  # The number of the bot that makes the count even. It has no standing.


@dataclass(frozen=True)
class Entrant:
    """A person, who has an `account`, or a `bot`. One who `left` may come back."""

    number: int
    name: str
    account: str | None = None
    bot: str | None = None
    status: Literal["in", "left", "removed"] = "in"

    @property
    def sitter(self) -> Person | str:
        return self.bot or Person(self.name, self.account)


@dataclass(frozen=True)
class Pairing:
    """Two entrants in one round. A person comes before a bot.

    Attributes:
        table_id: Chosen with the pairing. Two bots need no table, and never get it.
        results: None until it is decided, and empty if the room ended first.
        played: How many prizes have been bid for.
        in_play: Whether its saved match is unfinished.
    """

    round: int
    number: int
    entrants: tuple[int, int]
    table_id: str
    match_id: int | None
    scores: tuple[int, ...]
    results: tuple[Result, ...] | None
    played: int
    in_play: bool


@dataclass
class Standing:
    """Ties in `points` are broken by `opponents`, and then by `margin`.

    Attributes:
        opponents: The sum of the points of those whom it has met.
        margin: Its scores less its opponents'.
    """

    place: int = 0
    points: float = 0.0
    opponents: float = 0.0
    margin: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def merit(self) -> tuple[float, float, int]:
        return self.points, self.opponents, self.margin


def standings(entrants: Iterable[Entrant], pairings: Sequence[Pairing]) -> dict[int, Standing]:
    """By the entrant's number, the leader first. Those who are level in all share a place."""
    found: defaultdict[int, Standing] = defaultdict(Standing)
    meetings = []
    for pairing in pairings:
        for seat, result in enumerate(pairing.results or ()):
            standing, other = found[pairing.entrants[seat]], pairing.entrants[1 - seat]
            standing.points += MATCH_POINTS[result]
            lead = pairing.scores[seat] - pairing.scores[1 - seat]
            # Whoever gives up while ahead keeps no lead.
            if result == "win":
                standing.wins += 1
                standing.margin += max(lead, 0)
            elif result == "loss":
                standing.losses += 1
                standing.margin += min(lead, 0)
            else:
                standing.draws += 1
            if other != ODD_SEAT:
                meetings.append((standing, found[other]))
    for standing, opponent in meetings:
        standing.opponents += opponent.points
    listed = [entrant.number for entrant in entrants if entrant.status != "removed"]
    listed.sort(key=lambda number: found[number].merit, reverse=True)
    places: dict[object, int] = {}
    for place, number in enumerate(listed, 1):
        found[number].place = places.setdefault(found[number].merit, place)
    return {number: found[number] for number in listed}
