"""How readable a player is: what a model of their earlier bids would win from them."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Final

from gops._core import Game
from gops.bots import Crazy
from gops.coach.reasons import usual_cards
from gops.coach.tendencies import MAX_HABIT_GAMES, MIN_HABIT_GAMES
from gops.coach.turns import NotOwn, Turn, checked_not_own, finished_two_player_games, turns_by_game
from gops.engine.checks import whole_number
from gops.engine.rewinding import rewound

_LEAST_BIDS: Final = 10
_STANDARD_ERRORS: Final = 2


@dataclass(frozen=True)
class Readability:
    """The chance of winning that a reader gains on the mean bid, over one who does not read.

    The reader forecasts each bid from the earlier ones alone, and lays the best reply to that.

    Attributes:
        loss: What it would have won from the player.
        interval: For `loss`, 19 times in 20.
        best_play: What the same replies would have won from best play. It is never above 0.
        matches: How many were studied.
    """

    loss: float
    interval: tuple[float, float]
    best_play: float
    matches: int


def readability(
    history: Iterable[Game], seat: int = 0, *, not_own: NotOwn | None = None
) -> Readability | None:
    """Of one seat in its last MAX_HABIT_GAMES finished two-player games, given oldest first.

    None with fewer than MIN_HABIT_GAMES, or if hardly a bid in them mattered. A game is read
    only up to its first round in `not_own`, so that the reader learns from nobody else.
    """
    seat = whole_number("seat", seat, 0, 1)
    not_own = checked_not_own(not_own)
    games = deque(finished_two_player_games(history), MAX_HABIT_GAMES)
    if len(games) < MIN_HABIT_GAMES:
        return None
    reader, losses, at_best = Crazy(), [], []
    for game, turns in zip(games, turns_by_game(games, seat, {}, not_own), strict=True):
        end = min(not_own.get(game, ()), default=len(game.rounds) + 1)
        for turn in turns:
            if turn.number < end and _calls_for_a_mix(turn):
                forecast = reader._forecast(rewound(game, turn.number).view(1 - seat))
                reply = turn.best_reply_to(forecast)
                losses.append(turn.loss_to(reply))
                at_best.append(_loss_of_best_play(turn, reply))
        reader._skim(rewound(game, end).view(1 - seat))
    if len(losses) < _LEAST_BIDS:
        return None
    loss, margin = fmean(losses), _STANDARD_ERRORS * stdev(losses) / math.sqrt(len(losses))
    return Readability(loss, (loss - margin, loss + margin), min(fmean(at_best), 0), len(games))


def _calls_for_a_mix(turn: Turn) -> bool:
    """Where one card is right, it does no harm that the opponent knows it."""
    return len(usual_cards(turn.found.strategy)) > 1


def _loss_of_best_play(turn: Turn, reply: int) -> float:
    return sum(share * turn.loss_to(reply, card) for card, share in turn.found.strategy.items())
