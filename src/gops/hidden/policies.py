"""Reading a policy in any of the forms that users have."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gops.engine.checks import describe_error, show
from gops.errors import ArgumentError
from gops.hidden.arrays import Mixes, to_mixes, to_weights
from gops.hidden.game import SEATS, HiddenGame, check_game, check_memory, policy_bytes, sweep_bytes
from gops.hidden.information import State, in_chunks, states_at
from gops.hidden.solution import Solution
from gops.hidden.tree import Weights, sequence_count, states_by_round, tree_of


class OpenSpielPolicy(Protocol):
    def action_probabilities(self, state: Any, /) -> Mapping[int, float]: ...


# It returns the chances of some cards, a chance for each card of the suit, or one card.
Function = Callable[[State], Mapping[int, float] | ArrayLike]
Policy = Function | ArrayLike | Solution | OpenSpielPolicy


def to_array(game: HiddenGame, policy: Policy) -> Mixes:
    """Any policy as an array: a row for each of `states(game)`, with the chance of each card."""
    return to_mixes(game, _weights_of_both(game, policy))


def to_openspiel(game: HiddenGame, policy: Policy) -> Any:
    """Any policy as an OpenSpiel `Policy`, whose `game` is the turn-based form of this game."""
    from gops.hidden.openspiel import SpielPolicy

    return SpielPolicy(game, _weights_of_both(game, policy))


def _weights_of_both(game: HiddenGame, policy: Policy) -> Weights:
    check_game(game)
    check_memory(game, sweep_bytes(game) + policy_bytes(game))
    return np.stack([weights_of(game, policy, seat, everywhere=True) for seat in SEATS])


def weights_of(game: HiddenGame, policy: Policy, seat: int, *, everywhere: bool = False) -> Weights:
    """Unless `everywhere`, a function is asked only in the states that its own bids can lead to."""
    if isinstance(policy, Solution):
        if policy.game.prizes != game.prizes:
            raise ArgumentError(f"the solution is for {policy.game}, and the game is {game}")
        return np.asarray(policy._sums[seat])
    if hasattr(policy, "action_probabilities"):
        from gops.hidden.openspiel import as_function

        policy = as_function(game, policy)
    if callable(policy):
        return _weights_from_function(game, policy, seat, everywhere)
    return _weights_from_array(game, policy, seat)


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
    rows = np.split(array, len(SEATS))[seat]
    return np.concatenate(
        [
            to_weights(game, seat, numbers, np.asarray(rows[numbers[0] : numbers[-1] + 1], float))
            for numbers in in_chunks(np.arange(len(rows)))
        ]
    )


def _weights_from_function(
    game: HiddenGame, function: Function, seat: int, everywhere: bool
) -> Weights:
    tree, weights = tree_of(game.cards), np.zeros(sequence_count(game.cards))
    reached = np.full(len(tree.hands) + 1, everywhere)  # One more for what cannot happen.
    reached[0] = True
    first_state = first_sequence = 0
    for played, count in enumerate(states_by_round(game.cards)):
        sequences = slice(first_sequence, first_sequence + count * (game.cards - played))
        by_state = weights[sequences].reshape(count, -1)
        for places in in_chunks(np.flatnonzero(reached[first_state : first_state + count])):
            numbers = first_state + places
            rows = [_row_from(game, function, state) for state in states_at(game, seat, numbers)]
            by_state[places] = to_weights(game, seat, numbers, np.array(rows)).reshape(
                len(rows), -1
            )
        if sequences.start < len(tree.children):
            reached[tree.children[sequences][weights[sequences] > 0]] = True
        first_state, first_sequence = first_state + count, sequences.stop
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
