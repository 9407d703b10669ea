"""The rounds of finished games, as one seat met them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Final

from gops._core import Game
from gops.engine._position import Position
from gops.engine.checks import show
from gops.engine.rules import Round
from gops.errors import ArgumentError
from gops.solver import Analysis
from gops.solver.analysis import Analyst

_DECIDED: Final = 0.95  # Past this value hardly any bid matters.
_SOLVED_CARDS: Final = 7  # Each card more would make a study of many games several times as slow.

# For a game, the rounds (from 1) in which the seat's card was laid for its player, as by a clock.
NotOwn = Mapping[Game, Collection[int]]


@dataclass(frozen=True)
class Turn:
    """One seat's bid, and what was known before it.

    Attributes:
        found: The position's analysis, for this seat.
        rounds: The game's rounds, up to and including this one.
        last_answer: The card bid for this prize in the last game with this deck.
    """

    seat: int
    position: Position
    found: Analysis
    rounds: tuple[Round, ...]
    last_answer: int | None = None

    @property
    def number(self) -> int:
        return len(self.rounds)

    @property
    def hand(self) -> tuple[int, ...]:
        return self.position.hands[self.seat]

    @property
    def lead(self) -> int:
        return self.position.scores[self.seat] - self.position.scores[1 - self.seat]

    @property
    def bid(self) -> int:
        return self.rounds[-1].bids[self.seat]

    @property
    def reply(self) -> int:
        """The opponent's card."""
        return self.rounds[-1].bids[1 - self.seat]

    @property
    def last_winner(self) -> int | None:
        return self.rounds[-2].winner if self.number > 1 else None

    def best_reply_to(self, forecast: Mapping[int, float]) -> int:
        """The opponent's best card, if these are the chances of this seat's."""
        payoffs = self.found.payoffs
        return min(
            self.found.their_strategy,
            key=lambda theirs: sum(p * payoffs[card][theirs] for card, p in forecast.items()),
        )

    def loss_to(self, reply: int, card: int | None = None) -> float:
        """The chance that the bid, or a card, loses to a reply, beyond its loss to best play."""
        card = card or self.bid
        return (self.found.worth[card] - self.found.payoffs[card][reply]) / 2


def finished_two_player_games(history: Iterable[Game]) -> Iterator[Game]:
    """Without those with hidden bids: it is unfair to judge a bid by cards that were not seen."""
    if not isinstance(history, Iterable):
        raise ArgumentError(f"history must be a list of gops.Game, not {show(history)}")
    for game in history:
        if not isinstance(game, Game):
            raise ArgumentError(f"history must hold only gops.Game, not {show(game)}")
        if game.over and game.rules.players == 2 and game.rules.open_bids:
            yield game


def checked_not_own(not_own: NotOwn | None) -> NotOwn:
    if not_own is None:
        return {}
    if not isinstance(not_own, Mapping) or not all(
        isinstance(game, Game)
        and isinstance(rounds, list | tuple | set | range)
        and all(number in range(1, len(game.rounds) + 1) for number in rounds)
        for game, rounds in not_own.items()
    ):
        raise ArgumentError(f"not_own must be such as {{game: [3, 4]}}, not {show(not_own)}")
    return not_own


def turns_by_game(
    games: Iterable[Game], seat: int, analysed: Mapping[Position, Analysis], not_own: NotOwn
) -> Iterator[list[Turn]]:
    """The player's own bids that mattered in each game. `analysed` has positions solved already."""
    answers: dict[tuple[int, int], int] = {}  # By the size of the deck, and the prize.
    for game in games:
        turns, rounds, analyst = [], game.rounds, Analyst(game.rules, "win")
        for number, position in enumerate(game.positions()[:-1], 1):
            if number in not_own.get(game, ()):
                continue
            question, cards = (game.rules.cards, position.prize), len(position.hands[seat])
            if cards > 1:
                found = analysed.get(position) or analyst.analyse(position, seat, _SOLVED_CARDS)
                if abs(found.value) < _DECIDED:
                    last_answer = answers.get(question)
                    turns.append(Turn(seat, position, found, rounds[:number], last_answer))
            answers[question] = rounds[number - 1].bids[seat]
        yield turns
