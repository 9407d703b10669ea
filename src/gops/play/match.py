"""One match: its game, who plays it, and all that it takes to continue it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from gops._core import Game
from gops.play.seats import Person, Seat, names_of

Status = Literal["unfinished", "finished", "abandoned", "imported"]
Result = Literal["win", "loss", "draw"]


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


@dataclass(frozen=True)
class Match:
    """It holds the deal and the cards that lie face down, so no screen may be given an unfinished
    one. `Visit.seen_by` is for screens.

    Attributes:
        id: Its number in the saves, or 0.
        resigned: The seat that gave up, if one did.
        hinted: Whether a hint was taken.
        lots: Whether ties to the first laid are drawn by lot, even where a race is possible.
    """

    game: Game
    seats: tuple[Seat, ...]
    status: Status = "unfinished"
    id: int = 0
    started: datetime = field(default_factory=_now)
    resigned: int | None = None
    hinted: bool = False
    lots: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return names_of(self.seats)

    @property
    def shared(self) -> bool:
        """Whether people of several accounts sit in it, so that none may be shown its secrets."""
        return len({sitter.account for sitter in self.seats if isinstance(sitter, Person)}) > 1

    @property
    def results(self) -> tuple[Result, ...] | None:
        """How it ended for each seat. After one of three resigns, the other two draw."""
        if self.resigned is None and not self.game.over:
            return None
        scores = self.game.scores
        if self.resigned is not None:
            scores = tuple(int(seat != self.resigned) for seat in range(len(scores)))
        at_the_top: Result = "win" if scores.count(max(scores)) == 1 else "draw"
        return tuple(at_the_top if score == max(scores) else "loss" for score in scores)


@dataclass(frozen=True)
class MatchInPlay(Match):
    """What only a visit needs to know of a match.

    Attributes:
        bids: For each seat, its card for the round in progress, or None. Bots have always chosen.
        order: The seats that have laid in that round, first to last.
        hand_orders: For each seat, its whole suit in the order that it keeps it.
        number: How many matches its visit had dealt before it.
        wins: How many of those each seat had won, at these seats.
        follows: The last match that its bots had learned from, which names the one before.
        table_path: The solution table that `perfect` plays from.
        revision: Rises with each saved change, so that two windows cannot both make one.
    """

    bids: tuple[int | None, ...] = ()
    order: tuple[int, ...] = ()
    hand_orders: tuple[tuple[int, ...], ...] = ()
    number: int = 0
    wins: tuple[int, ...] = ()
    follows: int | None = None
    table_path: str | None = None
    revision: int = 0

    @property
    def wins_so_far(self) -> tuple[int, ...]:
        """`wins`, with this match counted once it has a result."""
        results = self.results or (None,) * len(self.wins)
        by_seat = zip(self.wins, results, strict=True)
        return tuple(wins + 1 if result == "win" else wins for wins, result in by_seat)

    @property
    def clinched(self) -> int | None:
        """The seat that wins however the rest is played."""
        if self.status != "unfinished":
            return None
        leader = self.game.scores.index(max(self.game.scores))
        view = self.game.view(leader)
        return leader if view.lead > view.stake + sum(view.later) else None
