"""Exact measures of anyone's policy. Values are in the units of the game's objective."""

import numpy as np

from gops.hidden._sweep import Task
from gops.hidden.arrays import Mixes, to_mixes
from gops.hidden.game import (
    SEATS,
    Game,
    HiddenGame,
    check_memory,
    checked_game,
    policy_bytes,
    sweep_bytes,
    unsettled_tree,
)
from gops.hidden.policies import Policy, weights_of
from gops.hidden.sweeper import Sweeper


def exploitability(game: Game, policy: Policy, *, jobs: int | None = None) -> float:
    """What a best response gets against the policy, as a mean over the seats: half of NashConv."""
    game = checked_game(game)
    return _sweeper_for(game, jobs).exploitability(weights_of(game, policy, seat) for seat in SEATS)


def best_response(game: Game, policy: Policy, *, jobs: int | None = None) -> Mixes:
    """The array of a policy that, in either seat, gets the most against this one.

    It bids one card for sure, except that it bids any once the result is certain.
    """
    game = checked_game(game)
    sweeper, tree = _sweeper_for(game, jobs), unsettled_tree(game)
    response = np.zeros((len(SEATS), tree.sequence_count))
    for seat in SEATS:
        sweeper.value(Task.RESPOND, response[seat], weights_of(game, policy, 1 - seat))
    return to_mixes(game, tree, response)


def value(game: Game, first: Policy, second: Policy, *, jobs: int | None = None) -> float:
    """What `first` gets in seat 0 against `second` in seat 1, which gets the negative."""
    game = checked_game(game)
    sweeper = _sweeper_for(game, jobs)
    return sweeper.value(Task.EVALUATE, weights_of(game, first, 0), weights_of(game, second, 1))


def _sweeper_for(game: HiddenGame, jobs: int | None) -> Sweeper:
    tree = unsettled_tree(game)
    check_memory(game, sweep_bytes(tree) + policy_bytes(tree))
    return Sweeper(game, jobs)
