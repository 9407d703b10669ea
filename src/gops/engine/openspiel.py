"""What both bridges to OpenSpiel share. Importing this needs the `openspiel` extra."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from gops.engine.checks import needs_extra, show
from gops.errors import ArgumentError, RulesError

with needs_extra("openspiel"):
    import pyspiel

# A policy can play any game that agrees with its own in these. The payoffs may differ.
_RULE_PARAMETERS: Final = ("num_cards", "players", "imp_info", "points_order", "num_turns")
# The C++ policies that look a state up by its text. A solver's is of the base class.
_TABLES: Final = (pyspiel.Policy, pyspiel.TabularPolicy, pyspiel.PartialTabularPolicy)
_STDERR: Final = 2


def parameters_of(game: pyspiel.Game) -> dict[str, Any]:
    """The parameters of a `goofspiel`, or of the one inside a turn-based game."""
    if not isinstance(game, pyspiel.Game):
        raise ArgumentError(f"game must be an OpenSpiel game, not {show(game)}")
    name, parameters = game.get_type().short_name, dict(game.get_parameters())
    if name == "turn_based_simultaneous_game":
        parameters = parameters["game"]
        name = parameters.pop("name")
    if name != "goofspiel":
        raise RulesError(f"the game must be goofspiel, not {name}")
    if parameters["num_turns"] == -1:
        parameters["num_turns"] = parameters["num_cards"]
    return parameters


def is_simultaneous(game: pyspiel.Game) -> bool:
    return bool(game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS)


def apply_bids(state: pyspiel.State, actions: Sequence[int]) -> None:
    """Play a round, in a simultaneous game or a turn-based one."""
    if state.is_simultaneous_node():
        state.apply_actions(actions)
    else:
        for action in actions:
            state.apply_action(action)


def check_same_rules(owner: str, its_game: pyspiel.Game, game: pyspiel.Game) -> None:
    found, wanted = parameters_of(its_game), parameters_of(game)
    for name in _RULE_PARAMETERS:
        if found[name] != wanted[name]:
            raise ArgumentError(
                f"the {owner} is for goofspiel with {name}={found[name]}, not {wanted[name]}"
            )


def game_for(policy: Any, game: pyspiel.Game) -> pyspiel.Game:
    """The form of `game` in which to ask the policy. Refuses a policy for other rules.

    A sampling solver's policy bids uniformly in any state that it has not met, so one for another
    game would otherwise pass for a poor player of this one.
    """
    if isinstance(getattr(policy, "game", None), pyspiel.Game):
        check_same_rules("policy", policy.game, game)
        return policy.game
    if type(policy) in _TABLES:
        _check_first_round(policy, game)
    return game


def check_last_choices(policy: Any, states: Iterable[pyspiel.State]) -> None:
    """Every iteration of a C++ solver reaches one of player 0's last choices in its own game."""
    if type(policy) is pyspiel.Policy:
        with _quiet():
            if not any(_knows(policy, state) for state in states):
                raise ArgumentError(
                    "the policy is for another game: it knows no state of the last rounds, "
                    "so its game had a lower num_turns"
                )


def _check_first_round(policy: Any, game: pyspiel.Game) -> None:
    """A C++ policy does not know its game, but the first states in its table give it away.

    Their text shows the cards, the players, whether bids are hidden, and the first prize.
    """
    parameters = parameters_of(game)
    cards, order = parameters["num_cards"], parameters["points_order"]
    if cards == 1:  # There is no choice to make.
        return
    load = pyspiel.load_game if is_simultaneous(game) else pyspiel.load_game_as_turn_based
    any_order = load("goofspiel", parameters | {"points_order": "random"})
    start = any_order.new_initial_state()
    with _quiet():
        prizes = [card + 1 for card in range(cards) if _knows(policy, start.child(card))]
    if not prizes:
        raise ArgumentError(
            f"the policy is for another game: it knows no first state of {game}. "
            "If it is for this one, train it first, and keep its solver in a variable"
        )
    its_order = "random"
    if prizes in ([1], [cards]):
        its_order = "ascending" if prizes == [1] else "descending"
    if its_order != order:
        raise ArgumentError(
            f"the policy is for another game: its first prizes are {prizes}, "
            f"as with points_order={its_order}, not {order}"
        )


def _knows(policy: Any, state: pyspiel.State) -> bool:
    """Asked by a state's text, a C++ policy cannot list its actions, and so cannot fall back."""
    try:
        return bool(policy.get_state_policy(state.information_state_string(0)))
    except pyspiel.SpielError:
        return False


@contextmanager
def _quiet() -> Iterator[None]:
    """OpenSpiel's C++ prints every error that it raises, even one that is expected and caught."""
    stderr = os.dup(_STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(stderr, _STDERR)
        os.close(stderr)
