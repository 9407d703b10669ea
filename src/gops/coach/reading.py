"""Whether one opponent has read a habit, or has only been lucky against it."""

import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from gops._core import Game
from gops.coach.candidates import Candidate
from gops.coach.tendencies import Habit, proved_habits
from gops.coach.turns import Turn, finished_two_player_games, turns_by_game
from gops.engine._position import Position
from gops.solver import Analysis

MAX_READ_GAMES: Final = 10

_BEYOND_LUCK: Final = 2.0  # Standard deviations, which luck passes about one time in forty.
_LEAST_LOSS: Final = 0.05  # Of the chance of winning, in the game under review.


class Reading(NamedTuple):
    """A habit that was read, and the rounds of the last game that showed it, from 1."""

    habit: Habit
    rounds: list[int]


def reading(
    earlier: Iterable[Game], game: Game, seat: int, analysed: Mapping[Position, Analysis]
) -> Reading | None:
    """The habit must be proved, punished beyond luck over these games, and costly in the last."""
    games = [*deque(finished_two_player_games(earlier), MAX_READ_GAMES - 1), game]
    by_game = list(turns_by_game(games, seat, analysed))
    turns = [turn for game_turns in by_game for turn in game_turns]
    for habit, candidate in proved_habits(turns):
        now = _showing(candidate, by_game[-1])
        if sum(map(_loss, now)) >= _LEAST_LOSS and _punished(_showing(candidate, turns)):
            return Reading(habit, [turn.number for turn in now])
    return None


def _showing(candidate: Candidate, turns: Iterable[Turn]) -> list[Turn]:
    return [turn for turn in turns if candidate.applies(turn) and turn.bid in candidate.cards(turn)]


def _loss(turn: Turn, reply: int | None = None) -> float:
    """The chance that the bid lost to a reply, beyond what it loses to the best mix on average."""
    return (turn.found.worth[turn.bid] - turn.found.payoffs[turn.bid][reply or turn.reply]) / 2


def _punished(turns: Sequence[Turn]) -> bool:
    """An opponent who only drew from the best mix would gain nothing by the draws, on average."""
    variance = sum(
        share * _loss(turn, reply) ** 2
        for turn in turns
        for reply, share in turn.found.their_strategy.items()
    )
    return sum(map(_loss, turns)) > _BEYOND_LUCK * math.sqrt(variance)
