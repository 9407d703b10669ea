"""Wins, losses, draws and streaks."""

from dataclasses import dataclass
from itertools import groupby

from gops.engine.rules import Rules
from gops.play.match import Result
from gops.play.seats import Seat, level_of, own_name, people_of


@dataclass
class Statistics:
    """One person's results against the same opponents, under one set of rules.

    Attributes:
        player: Their name, among people. None alone against bots, where any name is the same one.
        opponents: The others' names, in alphabetical order.
        level: The bots' level, such as `hard` or `easy+hard`. None among people.
        streak: The current run of wins, which a draw also ends.
    """

    player: str | None
    opponents: tuple[str, ...]
    level: str | None
    rules: Rules
    wins: int = 0
    losses: int = 0
    draws: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def win_rate(self) -> float:
        return self.wins / max(1, self.wins + self.losses + self.draws)


Heading = tuple[str | None, tuple[str, ...], str | None, Rules]


def heading_for(seat: int, seats: tuple[Seat, ...], rules: Rules) -> Heading:
    """The first fields of the Statistics that a seat's result counts in, wherever each sat."""
    names = [own_name(sitter) for sitter in seats]
    player = names.pop(seat)
    alone = len(people_of(seats)) == 1
    return None if alone else player, tuple(sorted(names)), level_of(seats), rules


def counted(heading: Heading, results: list[Result]) -> Statistics:
    """`results` are oldest first."""
    streaks = [len(list(run)) for result, run in groupby(results) if result == "win"]
    return Statistics(
        *heading,
        wins=results.count("win"),
        losses=results.count("loss"),
        draws=results.count("draw"),
        streak=streaks[-1] if results[-1:] == ["win"] else 0,
        best_streak=max(streaks, default=0),
    )
