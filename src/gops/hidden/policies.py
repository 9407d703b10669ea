"""Reading a policy in any of the forms that users have."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gops.engine.checks import describe_error, show
from gops.errors import ArgumentError
from gops.hidden.arrays import Mixes, to_mixes, to_weights
from gops.hidden.game import (
    SEATS,
    Game,
    HiddenGame,
    check_memory,
    checked_game,
    policy_bytes,
    sweep_bytes,
    unsettled_tree,
    whole_tree,
)
from gops.hidden.information import State, in_chunks, states_at
from gops.hidden.solution import Solution
from gops.hidden.tree import Tree, Weights, cards_left


class OpenSpielPolicy(Protocol):
    def action_probabilities(self, state: Any, /) -> Mapping[int, float]: ...


# It returns the chances of some cards, a chance for each card of the suit, or one card.
Function = Callable[[State], Mapping[int, float] | ArrayLike]
Policy = Function | ArrayLike | Solution | OpenSpielPolicy


def to_array(game: Game, policy: Policy) -> Mixes:
    """Any policy as an array: a row for each of `states(game)`, with the chance of each card."""
    game = checked_game(game)
    return to_mixes(game, whole_tree(game), _whole_weights(game, policy))


def to_openspiel(game: Game, policy: Policy) -> Any:
    """Any policy as an OpenSpiel `Policy`, whose `game` is the turn-based form of this game."""
    from gops.hidden.openspiel import SpielPolicy

    game = checked_game(game)
    return SpielPolicy(game, _whole_weights(game, policy))


def _whole_weights(game: HiddenGame, policy: Policy) -> Weights:
    tree = whole_tree(game)
    check_memory(game, sweep_bytes(tree) + policy_bytes(tree))
    return np.stack([weights_of(game, policy, seat, everywhere=True) for seat in SEATS])


def weights_of(game: HiddenGame, policy: Policy, seat: int, *, everywhere: bool = False) -> Weights:
    """For the whole tree if `everywhere`, and otherwise for the unsettled one.

    A function is then asked only in the states there that its own bids can lead to.
    """
    tree = whole_tree(game) if everywhere else unsettled_tree(game)
    if isinstance(policy, Solution):
        if (policy.game.prizes, policy.game.ties) != (game.prizes, game.ties):
            raise ArgumentError(f"the solution is for {policy.game}, and the game is {game}")
        return tree.moved_from(unsettled_tree(policy.game), policy._average[seat])
    if hasattr(policy, "action_probabilities"):
        from gops.hidden.openspiel import as_function

        policy = as_function(game, policy)
    if callable(policy):
        return _weights_from_function(game, tree, policy, seat, everywhere)
    return tree.moved_from(whole_tree(game), _weights_from_array(game, policy, seat))


def _weights_from_array(game: HiddenGame, policy: object, seat: int) -> Weights:
    array = _numbers_in(policy)
    if array is None or array.ndim == 0:
        raise ArgumentError(
            "a policy must be a function, an array of numbers, a Solution or an OpenSpiel policy, "
            f"not {show(policy)}"
        )
    if array.shape != (game.state_count, game.cards):
        raise ArgumentError(
            f"a policy for {game.cards} cards must have a row for each state and a column for "
            f"each card, {(game.state_count, game.cards)}, not the shape {array.shape}"
        )
    tree, rows = whole_tree(game), np.split(array, len(SEATS))[seat]
    weights = []
    for numbers in in_chunks(np.arange(len(rows))):
        mixes = np.asarray(rows[numbers[0] : numbers[-1] + 1], float)
        weights.append(to_weights(game, tree, seat, numbers, mixes))
    return np.concatenate(weights)


def _weights_from_function(
    game: HiddenGame, tree: Tree, function: Function, seat: int, everywhere: bool
) -> Weights:
    weights = np.zeros(tree.sequence_count)
    for public in tree.publics:
        states, bids = tree.states_in(public), cards_left(game.cards)[public]
        by_state = weights[tree.sequences_in(public)].reshape(-1, bids)
        asked = np.arange(states.start, states.stop)
        if public and not everywhere:
            asked = asked[weights[tree.links.parents[states]] > 0]
        for numbers in in_chunks(asked):
            rows = [
                _row_from(game, function, each) for each in states_at(game, tree, seat, numbers)
            ]
            found = to_weights(game, tree, seat, numbers, np.array(rows))
            by_state[numbers - states.start] = found.reshape(-1, bids)
    return weights


def _row_from(game: HiddenGame, function: Function, state: State) -> ArrayLike:
    try:
        mix = function(state)
    except Exception as error:
        raise ArgumentError(f"the policy failed for {state}: {describe_error(error)}") from error
    chances: Any = {mix: 1.0} if _is_whole(mix) else mix
    if not isinstance(chances, Mapping):
        numbers = _numbers_in(mix)
        if numbers is None or numbers.shape != (game.cards,):
            raise ArgumentError(
                f"the mix of {state} must be a dict of chances by card, a list of "
                f"{game.cards} chances or one card, not {show(mix)}"
            )
        return numbers.astype(np.float64)  # A copy, as the function may fill one array again.
    row = [0.0] * game.cards
    for card, chance in chances.items():
        if not (_is_whole(card) and 1 <= card <= game.cards):
            raise ArgumentError(
                f"the mix of {state} has {show(card)}, and cards run from 1 to {game.cards}"
            )
        try:
            row[card - 1] = float(chance)
        except (TypeError, ValueError, OverflowError):
            raise ArgumentError(
                f"the mix of {state} gives {card} a chance of {show(chance)}"
            ) from None
    return row


def _is_whole(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def _numbers_in(value: Any) -> NDArray[Any] | None:
    """The value as an array of real numbers, if it is one."""
    try:
        array = np.asarray(value)
    except ValueError:  # Rows of different lengths.
        return None
    return array if array.dtype.kind in "biuf" else None
