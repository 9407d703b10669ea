"""A finished game as one seat saw it."""

from gops._checks import show, whole_number
from gops._core import Game, View
from gops.errors import ArgumentError, PositionError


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
