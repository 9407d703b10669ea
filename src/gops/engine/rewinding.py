"""A game as it stood earlier."""

from collections.abc import Sequence

from gops._core import Game, restore_game


def rewound(game: Game, round: int, prizes: Sequence[int] | None = None) -> Game:
    """A copy from before the bids of this round, from 1. `prizes` may change the later ones.

    It has a fresh seed, so that whatever is drawn from there on is drawn anew.
    """
    history = [(played.bids, played.order) for played in game.rounds[: round - 1]]
    return restore_game(game.rules, None, prizes or game.prizes, history)
