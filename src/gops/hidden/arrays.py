"""A policy as users hold it: a row for each state, with the chance of each card."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from gops.errors import ArgumentError
from gops.hidden._sweep import read_mixes, write_mixes
from gops.hidden.game import SEATS, WEIGHT_BYTES, HiddenGame, check_memory, whole_tree
from gops.hidden.information import State, states_at
from gops.hidden.tree import Numbers, Tree, Weights

TOLERANCE: Final = 1e-5  # How far off a chance or a sum may be. A float32 softmax is within it.

Mixes = NDArray[np.float64]


def to_mixes(game: HiddenGame, tree: Tree, weights: Weights) -> Mixes:
    """A row for every state, from both seats' weights. Those that the tree lacks are uniform."""
    check_memory(game, WEIGHT_BYTES * game.state_count * game.cards)
    whole = whole_tree(game)
    mixes = np.zeros((len(SEATS), whole.state_count, game.cards))
    for seat in SEATS:
        write_mixes(whole.links.hands, whole.moved_from(tree, weights[seat]), mixes[seat])
    return mixes.reshape(game.state_count, game.cards)


def to_weights(game: HiddenGame, tree: Tree, seat: int, numbers: Numbers, mixes: Mixes) -> Weights:
    """The weights of these states of a seat's, given a row for each."""
    weights = np.empty(mixes.size)
    rows, sequences = read_mixes(tree.links.hands[numbers], mixes, weights, TOLERANCE)
    if rows < len(mixes):
        state = next(states_at(game, tree, seat, numbers[rows:]))
        whole, public = whole_tree(game), tree.publics_of(numbers)[rows]
        place = numbers[rows] - tree.first_states[public]
        row = seat * whole.state_count + whole.first_states[public] + place
        raise ArgumentError(f"the mix of {state} (row {row}) {_fault(state, mixes[rows])}")
    return weights[:sequences].copy()


def _fault(state: State, mix: Mixes) -> str:
    for card, chance in enumerate(mix.tolist(), 1):
        if not chance >= -TOLERANCE:
            return f"gives {card} a chance of {chance:g}"
        if card not in state.hand and chance > TOLERANCE:
            return f"gives a chance of {chance:g} to {card}, which was bid already"
    return f"adds up to {sum(mix[card - 1] for card in state.hand):g}, not 1"
