"""OpenSpiel's policies, both ways. Importing this needs the `openspiel` extra.

Its actions are cards minus 1, and in both forms of its game a history lists each round's actions
in seat order.
"""

from collections.abc import Callable, Iterator
from typing import Any, Final

import numpy as np

from gops.engine.checks import needs_extra
from gops.engine.openspiel import (
    apply_bids,
    check_last_choices,
    check_same_rules,
    game_for,
    is_simultaneous,
)
from gops.errors import ArgumentError, RulesError
from gops.hidden.game import SEATS, HiddenGame, check_openspiel_ties, whole_tree
from gops.hidden.information import (
    OUTCOME_NAMES,
    State,
    in_chunks,
    mix_after,
    possible_other_bids,
    states_at,
)
from gops.hidden.tree import TIED, Weights, cards_left

with needs_extra("openspiel"):
    import pyspiel
    from open_spiel.python.policy import Policy

RETURNS_TYPES: Final = {"win": "win_loss", "points": "point_difference"}


def turn_based_game(game: HiddenGame) -> Any:
    check_openspiel_ties(game)
    if game.order not in ("descending", "ascending"):
        raise RulesError(f"OpenSpiel's prizes are descending or ascending, not {game.order}")
    parameters = {
        "imp_info": True,
        "num_cards": game.cards,
        "points_order": game.order,
        "returns_type": RETURNS_TYPES[game.objective],
    }
    return pyspiel.load_game_as_turn_based("goofspiel", parameters)


class SpielPolicy(Policy):  # type: ignore[misc]
    """Answers for states of the turn-based game, and of the simultaneous one given a player."""

    def __init__(self, game: HiddenGame, weights: Weights) -> None:
        super().__init__(turn_based_game(game), list(SEATS))
        self._hidden_game, self._weights = game, weights

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        check_same_rules("state", state.get_game(), self.game)
        seat = state.current_player() if player_id is None else player_id
        if seat not in SEATS:
            raise ArgumentError("no one player is to move in this state: give a player_id")
        history = state.history()
        rounds = list(zip(history[::2], history[1::2], strict=False))
        bids = [actions[seat] + 1 for actions in rounds]
        margins = (actions[seat] - actions[1 - seat] for actions in rounds)
        outcomes = [OUTCOME_NAMES[TIED + (margin > 0) - (margin < 0)] for margin in margins]
        mix = mix_after(whole_tree(self._hidden_game), self._weights[seat], bids, outcomes)
        return {card - 1: chance for card, chance in mix.items()}


def as_function(game: HiddenGame, policy: Any) -> Callable[[State], dict[int, float]]:
    """A policy that does not know its game, as none from C++ does, must be turn-based."""
    spiel_game = game_for(policy, turn_based_game(game))
    simultaneous = is_simultaneous(spiel_game)

    def spiel_state(state: State) -> Any:
        found = spiel_game.new_initial_state()
        for own, other in zip(state.bids, possible_other_bids(game.cards, state), strict=True):
            apply_bids(found, [own - 1, other - 1] if state.seat == 0 else [other - 1, own - 1])
        if state.seat == 1 and not simultaneous:  # It cannot see which card seat 0 has laid.
            found.apply_action(found.legal_actions()[0])
        return found

    def mix_in(state: State) -> dict[int, float]:
        seat = [state.seat] if simultaneous else []
        chances = policy.action_probabilities(spiel_state(state), *seat)
        return {action + 1: chance for action, chance in chances.items()}

    check_last_choices(policy, map(spiel_state, _last_choices(game)))
    return mix_in


def _last_choices(game: HiddenGame) -> Iterator[State]:
    """Seat 0's states with two cards in hand."""
    tree = whole_tree(game)
    first = tree.first_states[(cards_left(game.cards) > 2).sum()]
    for numbers in in_chunks(np.arange(first, tree.state_count)):
        yield from states_at(game, tree, 0, numbers)
