"""What the coach finds in a language model's games."""

from dataclasses import dataclass
from typing import Final

from gops import coach
from gops._core import Game, restore_game
from gops.arena.statistics.tally import KeptGame
from gops.engine.rules import Rules

WORST: Final = 3


@dataclass(frozen=True)
class Mistake:
    """A bid that is known exactly to have lowered the chance of winning, by `cost`.

    Attributes:
        game: Its number in the match.
        lead: The bot's points less the opponent's.
    """

    game: int
    round: int
    mine: tuple[int, ...]
    theirs: tuple[int, ...]
    prize: int
    later: tuple[int, ...]
    pot: int
    lead: int
    bid: int
    cost: float
    reason: str


@dataclass(frozen=True)
class Findings:
    """A bot's worst mistakes and its habits, in the first `games` games that were played out."""

    bot: str
    games: int
    mistakes: tuple[Mistake, ...]
    habits: tuple[coach.Habit, ...]


def findings_on(bot: str, player: int, rules: Rules, kept: list[KeptGame]) -> Findings:
    games = {game[0]: _from_its_side(player, rules, game) for game in kept}
    mistakes = [mistake for number, game in games.items() for mistake in _mistakes(number, game)]
    worst = sorted(mistakes, key=lambda mistake: -mistake.cost)[:WORST]
    return Findings(bot, len(games), tuple(worst), tuple(coach.habits(games.values())))


def _from_its_side(player: int, rules: Rules, kept: KeptGame) -> Game:
    """With the player in seat 0, as the coach reads habits from one seat."""
    _, seated, prizes, rounds = kept
    if seated[0] != player:
        rounds = [(bids[::-1], order and order[::-1]) for bids, order in rounds]
    return restore_game(rules, 0, prizes, rounds)


def _mistakes(number: int, game: Game) -> list[Mistake]:
    rounds = zip(coach.review(game).rounds, game.rounds, game.positions(), strict=False)
    return [
        Mistake(
            game=number,
            round=entry.number,
            mine=position.hands[0],
            theirs=position.hands[1],
            prize=position.prize,
            later=position.later,
            pot=position.pot,
            lead=position.scores[0] - position.scores[1],
            bid=played.bids[0],
            cost=entry.cost,
            reason=entry.reason,
        )
        for entry, played, position in rounds
        if entry.verdict == "mistake"
    ]
