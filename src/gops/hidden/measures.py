"""Exact measures of anyone's policy. Values are in the units of the game's objective."""

import numpy as np

from gops.hidden._sweep import Task
from gops.hidden.arrays import Mixes, to_mixes
from gops.hidden.game import SEATS, HiddenGame, check_game, check_memory, policy_bytes, sweep_bytes
from gops.hidden.policies import Policy, weights_of
from gops.hidden.sweeper import Sweeper
from gops.hidden.tree import sequence_count


def exploitability(game: HiddenGame, policy: Policy, *, jobs: int | None = None) -> float:
    """What a best response gets against the policy, as a mean over the seats: half of NashConv."""
    return _sweeper_for(game, jobs).exploitability(weights_of(game, policy, seat) for seat in SEATS)


def best_response(game: HiddenGame, policy: Policy, *, jobs: int | None = None) -> Mixes:
    """The array of a policy that, in either seat, gets the most against this one.

    It bids one card for sure, except that it bids any once the result is certain.
    """
    sweeper = _sweeper_for(game, jobs)
    response = np.zeros((len(SEATS), sequence_count(game.cards)))
    for seat in SEATS:
        sweeper.sweep(Task.RESPOND, response[seat], weights_of(game, policy, 1 - seat))
    return to_mixes(game, response)


def value(game: HiddenGame, first: Policy, second: Policy, *, jobs: int | None = None) -> float:
    """What `first` gets in seat 0 against `second` in seat 1, which gets the negative."""
    sweeper = _sweeper_for(game, jobs)
    return sweeper.sweep(Task.EVALUATE, weights_of(game, first, 0), weights_of(game, second, 1))


def _sweeper_for(game: HiddenGame, jobs: int | None) -> Sweeper:
    check_game(game)
    check_memory(game, sweep_bytes(game) + policy_bytes(game))
    return Sweeper(game, jobs)
