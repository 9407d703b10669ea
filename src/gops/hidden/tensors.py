"""The information states in batches, encoded as OpenSpiel encodes them for a network."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from gops.engine.checks import whole_number
from gops.hidden.game import (
    SEATS,
    Game,
    HiddenGame,
    check_memory,
    check_openspiel_ties,
    checked_game,
    sweep_bytes,
    whole_tree,
)
from gops.hidden.tree import LOST, UNPLAYED, WON, held_cards, public_outcomes

MAX_BATCH: Final = 2**20


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """Consecutive states of one seat.

    Attributes:
        rows: Where they lie in a policy's array.
        tensors: For each state, OpenSpiel's `information_state_tensor`.
        legal_masks: For each state, whether it holds each card.
    """

    seat: int
    rows: slice
    tensors: NDArray[np.float32]
    legal_masks: NDArray[np.bool_]

    def __repr__(self) -> str:
        return (
            f"<Batch of seat {self.seat}: rows {self.rows.start} to {self.rows.stop - 1}, "
            f"tensors {self.tensors.shape}>"
        )


def batches(
    game: Game, size: int = 16384, *, turn_based: bool = False, egocentric: bool = False
) -> Iterator[Batch]:
    """Every state, in the order of a policy's rows.

    Args:
        size: The most states in a batch.
        turn_based: Give the tensors of OpenSpiel's `convert_to_turn_based` form of the game.
        egocentric: Give those of its parameter `egocentric=True`.
    """
    game = checked_game(game)
    check_openspiel_ties(game)
    check_memory(game, sweep_bytes(whole_tree(game)))
    size = whole_number("size", size, 1, MAX_BATCH)
    count = game.state_count // len(SEATS)
    return (
        _batch(game, seat, slice(first, min(first + size, count)), turn_based, egocentric)
        for seat in SEATS
        for first in range(0, count, size)
    )


def _batch(game: HiddenGame, seat: int, states: slice, turn_based: bool, egocentric: bool) -> Batch:
    tree, prizes = whole_tree(game), np.array(game.prizes)
    deck, scores = np.arange(1, game.cards + 1), np.arange(prizes.sum() + 1)
    numbers = np.arange(states.start, states.stop)
    hands, bids = held_cards(tree.links.hands[states], game.cards), tree.bids_before(numbers)
    outcomes = public_outcomes(game.cards)[tree.publics_of(numbers)]
    won, lost = outcomes == WON, outcomes == LOST
    turned_up = np.arange(game.cards) <= (outcomes != UNPLAYED).sum(1, keepdims=True)
    whose_turn = np.tile(np.equal(SEATS, seat), (len(hands), 2))  # The mover, then the observer.
    parts = [
        *([whose_turn] if turn_based else []),
        (won @ prizes)[:, None] == scores,
        (lost @ prizes)[:, None] == scores,
        hands,
        np.stack([won, lost] if egocentric or seat == 0 else [lost, won], axis=-1),
        turned_up[:, :, None] & (prizes[:, None] == deck),
        bids[:, :, None] == deck,
    ]
    tensors = np.hstack([part.reshape(len(hands), -1) for part in parts], dtype=np.float32)
    offset = seat * tree.state_count
    return Batch(seat, slice(offset + states.start, offset + states.stop), tensors, hands)
