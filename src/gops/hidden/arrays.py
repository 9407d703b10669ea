"""A policy as users hold it: a row for each state, with the chance of each card."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from gops.errors import ArgumentError
from gops.hidden._sweep import read_mixes, write_mixes
from gops.hidden.game import SEATS, WEIGHT_BYTES, HiddenGame, check_memory
from gops.hidden.information import Numbers, State, states_at
from gops.hidden.tree import Weights, tree_of

TOLERANCE: Final = 1e-5  # How far off a chance or a sum may be. A float32 softmax is within it.

Mixes = NDArray[np.float64]


def to_mixes(game: HiddenGame, weights: Weights) -> Mixes:
    check_memory(game, WEIGHT_BYTES * game.state_count * game.cards)
    hands = tree_of(game.cards).hands
    mixes = np.zeros((len(SEATS), len(hands), game.cards))
    for seat in SEATS:
        write_mixes(hands, weights[seat], mixes[seat])
    return mixes.reshape(game.state_count, game.cards)


def to_weights(game: HiddenGame, seat: int, numbers: Numbers, mixes: Mixes) -> Weights:
    """The weights of these states of a seat's, given a row for each."""
    weights = np.empty(mixes.size)
    rows, sequences = read_mixes(tree_of(game.cards).hands[numbers], mixes, weights, TOLERANCE)
    if rows < len(mixes):
        state = next(states_at(game, seat, numbers[rows:]))
        row = seat * game.state_count // len(SEATS) + numbers[rows]
        raise ArgumentError(f"the mix of {state} (row {row}) {_fault(state, mixes[rows])}")
    return weights[:sequences].copy()


def _fault(state: State, mix: Mixes) -> str:
    for card, chance in enumerate(mix.tolist(), 1):
        if not chance >= -TOLERANCE:
            return f"gives {card} a chance of {chance:g}"
        if card not in state.hand and chance > TOLERANCE:
            return f"gives a chance of {chance:g} to {card}, which was bid already"
    return f"adds up to {sum(mix[card - 1] for card in state.hand):g}, not 1"
