"""Whether one opponent has read a habit, or has only been lucky against it."""

import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from gops._core import Game
from gops.coach.candidates import Candidate
from gops.coach.tendencies import Habit, proved_habits
from gops.coach.turns import NotOwn, Turn, finished_two_player_games, turns_by_game
from gops.engine._position import Position
from gops.solver import Analysis

MAX_READ_GAMES: Final = 10

_BEYOND_LUCK: Final = 3.5  # Standard deviations.
_LEAST_LOSS: Final = 0.05  # Of the chance of winning, in the game under review.
_ALIKE: Final = 0.005  # Losses this close may differ only by the error of an estimate.
_RAREST: Final = 0.1  # So that no one lucky reply proves anything.


class Reading(NamedTuple):
    """A habit that was read, and the rounds of the last game that showed it, from 1."""

    habit: Habit
    rounds: list[int]


def reading(
    earlier: Iterable[Game],
    game: Game,
    seat: int,
    analysed: Mapping[Position, Analysis],
    not_own: NotOwn,
) -> Reading | None:
    """The habit must be proved, punished beyond luck over these games, and costly in the last."""
    games = [*deque(finished_two_player_games(earlier), MAX_READ_GAMES - 1), game]
    by_game = list(turns_by_game(games, seat, analysed, not_own))
    turns = [turn for game_turns in by_game for turn in game_turns]
    for habit, candidate in proved_habits(turns):
        now = _showing(candidate, by_game[-1])
        loss = sum(turn.loss_to(turn.reply) for turn in now)
        if loss >= _LEAST_LOSS and _punished(_showing(candidate, turns)):
            return Reading(habit, [turn.number for turn in now])
    return None


def _showing(candidate: Candidate, turns: Iterable[Turn]) -> list[Turn]:
    return [turn for turn in turns if candidate.applies(turn) and turn.bid in candidate.cards(turn)]


def _punished(turns: Sequence[Turn]) -> bool:
    """Whether the replies hurt more than those of an opponent who only draws from the best mix."""
    excess = variance = 0.0
    for turn in turns:
        mix = turn.found.their_strategy
        aims = {reply: _aim(turn, reply) for reply in mix}
        usual = sum(share * aims[reply] for reply, share in mix.items())
        excess += aims[turn.reply] - usual
        variance += sum(share * (aims[reply] - usual) ** 2 for reply, share in mix.items())
    return excess > _BEYOND_LUCK * math.sqrt(variance)


def _aim(turn: Turn, reply: int) -> float:
    """How seldom the best mix hurts the bid this much. A big round counts no more than a small."""
    harm, mix = turn.loss_to(reply) - _ALIKE, turn.found.their_strategy
    as_harmful = sum(share for other, share in mix.items() if turn.loss_to(other) >= harm)
    return -math.log(max(as_harmful, _RAREST))
