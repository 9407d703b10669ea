"""Finished games as one seat saw them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Final

from gops._core import Game, View
from gops.engine.checks import show, whole_number
from gops.errors import ArgumentError, PositionError
from gops.solver import MAX_EXACT_CARDS, Analysis, analyse_view

_DECIDED: Final = 0.95  # Past this value hardly any bid matters.


@dataclass(frozen=True)
class Turn:
    """A bid, what was known before it, and the opponent's card that it met.

    Attributes:
        last_answer: The card bid for this prize in the last game with this deck.
    """

    view: View
    found: Analysis
    last_answer: int | None
    bid: int
    reply: int


def views_of(game: Game, seat: int) -> list[View]:
    """The view before each round, and then the final one."""
    if not isinstance(game, Game):
        raise ArgumentError(f"expected a gops.Game, not {show(game)}")
    seat = whole_number("seat", seat, 0, game.rules.players - 1)
    if not game.over:
        raise PositionError("the game is not finished")
    again = Game(game.rules, seed=game.seed, prizes=game.prizes)
    views = [again.view(seat)]
    for played in game.rounds:
        again.play(*played.bids, order=played.order)
        views.append(again.view(seat))
    return views


def finished_two_player_games(history: Iterable[Game]) -> Iterator[Game]:
    if not isinstance(history, Iterable):
        raise ArgumentError(f"history must be a list of gops.Game, not {show(history)}")
    for game in history:
        if not isinstance(game, Game):
            raise ArgumentError(f"history must hold only gops.Game, not {show(game)}")
        if game.over and game.rules.players == 2:
            yield game


def turns_by_game(
    games: Iterable[Game], seat: int, analysed: Mapping[View, Analysis]
) -> Iterator[list[Turn]]:
    """The bids that mattered in each game. `analysed` has the positions that are solved already."""
    answers: dict[tuple[int, int], int] = {}
    for game in games:
        turns = []
        for view, played in zip(views_of(game, seat), game.rounds, strict=False):
            question, bid = (game.rules.cards, view.prize), played.bids[seat]
            # The largest exact position takes many times as long as the rest of its game.
            too_slow = len(view.hand) == MAX_EXACT_CARDS and view not in analysed
            if len(view.hand) > 1 and not too_slow:
                found = analysed.get(view) or analyse_view(view)
                if abs(found.value) < _DECIDED:
                    turns.append(
                        Turn(view, found, answers.get(question), bid, played.bids[1 - seat])
                    )
            answers[question] = bid
        yield turns
