"""One match: its game, who plays it, and all that it takes to continue it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Final, Literal

from gops._core import Game
from gops.bots import LEVELS
from gops.engine._rng import Rng
from gops.engine.rules import Rules
from gops.play.seats import Person, Seat, level_of, names_of, people_of

Status = Literal["unfinished", "finished", "abandoned", "imported"]
Result = Literal["win", "loss", "draw"]
# Why Normal plays for a person. One who is `absent` may come back, and loses if they do not. One
# who had `clinched` the match before they went wins it all the same.
Absence = Literal["resigned", "absent", "clinched"]
# What laid a card for a person: Normal in their absence, their clock, or "Finish now".
Proxy = Literal["stand-in", "clock", "finish"]
Proxies = Mapping[tuple[int, int], Proxy]  # By the round, from 1, and the seat.

MATCH_POINTS: Final = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_ROLE_DEAL: Final = 1000  # It names a random stream that the engine does not use.


def seed_of_deal(seed: int, number: int) -> int:
    """Of the match that a visit with a chosen seed deals after `number` others."""
    return int(Rng(seed, game=number, role=_ROLE_DEAL).random() * 2**53) if number else seed


def has_best_play(rules: Rules) -> bool:
    """Whether the coach can put a value on a bid."""
    return rules.players == 2 and rules.open_bids


def first_aid(first_hint: int, proxies: Proxies) -> int | None:
    """The first round that a person did not play unaided. "Finish now" changes no result."""
    rounds = [number for (number, _), proxy in proxies.items() if proxy != "finish"]
    return min(filter(None, (first_hint, *rounds)), default=None)


def is_rated(seats: tuple[Seat, ...], rules: Rules | None, result: str, aided: int | None) -> bool:
    """Whether a result counts in a rating, given the match's `first_aid`.

    Aid from the first round makes a match practice. Later aid earns nothing, and neither does it
    undo a loss, or anyone could dodge one.
    """
    counts = aided is None or (aided > 1 and result == "loss")
    return counts and rules == Rules() and level_of(seats) in LEVELS


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


@dataclass(frozen=True)
class Match:
    """It holds the deal and the cards that lie face down, so no screen may be given an unfinished
    one. `Visit.seen_by` is for screens.

    Attributes:
        id: Its number in the saves, or 0.
        resigned: The first seat that gave up, if one did.
        first_hint: The round in which a hint was first taken, or 0.
        lots: Whether ties to the first laid are drawn by lot, even where a race is possible.
        absences: For each seat that its person no longer plays, why.
        finished_by: The seat that had the rest played out, once the match was clinched.
        seeded: Whether its seed was chosen, so that its deal could be known beforehand.
        proxies: The cards that were laid for people, but for a forced last one.
    """

    game: Game
    seats: tuple[Seat, ...]
    status: Status = "unfinished"
    id: int = 0
    started: datetime = field(default_factory=_now)
    resigned: int | None = None
    first_hint: int = 0
    lots: bool = False
    absences: Mapping[int, Absence] = field(default_factory=dict, hash=False)
    finished_by: int | None = None
    seeded: bool = False
    proxies: Proxies = field(default_factory=dict, hash=False)

    @property
    def names(self) -> tuple[str, ...]:
        return names_of(self.seats)

    @property
    def hinted(self) -> bool:
        return self.first_hint > 0

    @property
    def rated(self) -> bool:
        """Whether it counts in a rating or, if it has no result yet, whether a loss would."""
        person = people_of(self.seats)
        result = self.results[person[0]] if self.results and person else "loss"
        aided = first_aid(self.first_hint, self.proxies)
        return not self.seeded and is_rated(self.seats, self.game.rules, result, aided)

    def laid_for(self, seat: int) -> list[int]:
        """The rounds played, from 1, in which this seat's card was not its person's choice."""
        played = range(1, len(self.game.rounds) + 1)
        return [number for number in played if (number, seat) in self.proxies]

    @property
    def shared(self) -> bool:
        """Whether people of several accounts sit in it, so that none may be shown its secrets."""
        return len({sitter.account for sitter in self.seats if isinstance(sitter, Person)}) > 1

    @property
    def remaining(self) -> list[int]:
        """The seats that have not resigned."""
        return [seat for seat in range(len(self.seats)) if self.absences.get(seat) != "resigned"]

    @property
    def results(self) -> tuple[Result, ...] | None:
        """How it ended for each seat. One that resigned, or is absent, loses whatever it scored."""
        if self.game.over:
            scores = self.game.scores
        elif self.status == "finished" and self.resigned is not None:
            scores = (0,) * len(self.seats)  # It was cut short, so the points do not count.
        else:
            return None
        contenders = [seat for seat in self.remaining if self.absences.get(seat) != "absent"]
        best = max((scores[seat] for seat in contenders), default=None)
        first = [seat for seat in contenders if scores[seat] == best]
        at_the_top: Result = "win" if len(first) == 1 else "draw"
        return tuple(at_the_top if seat in first else "loss" for seat in range(len(scores)))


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
    def yet_to_lay(self) -> list[int]:
        bids = enumerate(self.bids if self.status == "unfinished" else ())
        return [seat for seat, bid in bids if bid is None]

    @property
    def awaited(self) -> list[int]:
        """The people who have yet to lay in this round. Nobody waits for a stand-in."""
        return [seat for seat in self.yet_to_lay if seat not in self.absences]

    @property
    def clinched(self) -> int | None:
        """The seat that wins however the rest is played."""
        if self.status != "unfinished":
            return None
        view = self.game.view(0)
        leader, second, *_ = sorted(self.remaining, key=view.scores.__getitem__, reverse=True)
        is_safe = view.scores[leader] - view.scores[second] > view.stake + sum(view.later)
        return leader if is_safe and self.absences.get(leader) != "absent" else None
