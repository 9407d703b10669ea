"""Finds the habits that a player's games prove, and that a bot would profit from."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Final, NamedTuple

from gops._core import Game
from gops.coach.candidates import CANDIDATES, Candidate
from gops.coach.turns import NotOwn, Turn, checked_not_own, finished_two_player_games, turns_by_game
from gops.engine.checks import whole_number

MIN_HABIT_GAMES: Final = 3
MAX_HABIT_GAMES: Final = 40

_MOST_HABITS: Final = 3
_FALSE_ALARMS: Final = 0.02  # For all the candidates together.
_LEAST_EXCESS: Final = 0.15  # Over the share of turns on which best play fits the candidate.
_LEAST_COST: Final = 0.01
_CERTAIN: Final = 0.999


@dataclass(frozen=True)
class Habit:
    """A way of bidding that is too frequent to be chance.

    Attributes:
        description: The habit, as a sentence.
        counter: How a bot would exploit it, as a sentence.
        occasions: The bids on which it could have shown.
        times: The bids on which it did.
        expected: The times that best play would have shown it.
        cost: The chance that a bot which counted on it would have gained, on the mean occasion.
    """

    description: str
    counter: str
    occasions: int
    times: int
    expected: float
    cost: float


class _Occasion(NamedTuple):
    turn: Turn
    cards: list[int]

    @property
    def fits(self) -> bool:
        return self.turn.bid in self.cards

    @property
    def expected(self) -> float:
        return sum(self.turn.found.strategy[card] for card in self.cards)


def habits(history: Iterable[Game], seat: int = 0, *, not_own: NotOwn | None = None) -> list[Habit]:
    """Up to three habits of one seat, the costliest first.

    Give the games oldest first. Only finished two-player games count: the last MAX_HABIT_GAMES of
    them, and there are no habits in fewer than MIN_HABIT_GAMES. Rounds in `not_own` are left out.
    """
    seat = whole_number("seat", seat, 0, 1)
    not_own = checked_not_own(not_own)
    recent = deque(finished_two_player_games(history), MAX_HABIT_GAMES)
    if len(recent) < MIN_HABIT_GAMES:
        return []
    turns = [turn for game in turns_by_game(recent, seat, {}, not_own) for turn in game]
    return [habit for habit, _ in proved_habits(turns)][:_MOST_HABITS]


def proved_habits(turns: Sequence[Turn]) -> list[tuple[Habit, Candidate]]:
    """The best fit in each group of candidates, the costliest first."""
    found = [(habit, candidate) for candidate in CANDIDATES if (habit := _test(candidate, turns))]
    by_group: dict[str, tuple[Habit, Candidate]] = {}
    for habit, candidate in sorted(found, key=lambda pair: -pair[0].times / pair[0].occasions):
        by_group.setdefault(candidate.group, (habit, candidate))
    return sorted(by_group.values(), key=lambda pair: -pair[0].cost * pair[0].occasions)


def _test(candidate: Candidate, turns: Sequence[Turn]) -> Habit | None:
    occasions: list[_Occasion] = []
    others: list[_Occasion] = []
    for turn in turns:
        fitting = candidate.cards(turn)
        if cards := [card for card in turn.hand if card in fitting]:
            (occasions if candidate.applies(turn) else others).append(_Occasion(turn, cards))
    if not occasions:
        return None
    count, times = len(occasions), sum(occasion.fits for occasion in occasions)
    expected = sum(occasion.expected for occasion in occasions)
    # If the player bids this way on the other turns too, only what goes beyond that counts.
    elsewhere = fmean([other.fits - other.expected for other in others] or [0])
    if not _stands_out(times / count, expected / count + max(0, elsewhere), count):
        return None
    strength = (times - expected) / (count - expected)
    cost = fmean(_cost(occasion, strength) for occasion in occasions)
    if cost < _LEAST_COST:  # It may well be another optimal mix.
        return None
    return Habit(candidate.description, candidate.counter, count, times, expected, cost)


def _stands_out(share: float, usual: float, count: int) -> bool:
    """By Chernoff's bound, luck gives such a share with a chance below exp(-count * divergence)."""
    if share - usual < _LEAST_EXCESS:
        return False
    share, usual = min(share, _CERTAIN), max(usual, 1 - _CERTAIN)
    divergence = sum(a * math.log(a / b) for a, b in ((share, usual), (1 - share, 1 - usual)))
    return count * divergence > math.log(len(CANDIDATES) / _FALSE_ALARMS)


def _cost(occasion: _Occasion, strength: float) -> float:
    """What the real bid loses to the best reply to a player who has the habit this strongly."""
    turn, cards = occasion
    forecast = {
        card: (1 - strength) * share + (strength / len(cards) if card in cards else 0)
        for card, share in turn.found.strategy.items()
    }
    return (turn.found.value - turn.found.payoffs[turn.bid][turn.best_reply_to(forecast)]) / 2
