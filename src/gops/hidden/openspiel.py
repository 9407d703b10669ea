"""OpenSpiel's policies, both ways. Importing this needs the `openspiel` extra.

Its actions are cards minus 1, and in both forms of its game a history lists each round's actions
in seat order.
"""

from collections.abc import Callable
from typing import Any, Final

from gops.engine.checks import import_extra
from gops.errors import ArgumentError, RulesError
from gops.hidden.game import SEATS, HiddenGame
from gops.hidden.information import OUTCOME_NAMES, State, mix_after
from gops.hidden.tree import TIED, Weights

pyspiel = import_extra("pyspiel", "openspiel")
SpielBase: Any = import_extra("open_spiel.python.policy", "openspiel").Policy

RETURNS_TYPES: Final = {"win": "win_loss", "points": "point_difference"}


def turn_based_game(game: HiddenGame) -> Any:
    if game.order not in ("descending", "ascending"):
        raise RulesError(f"OpenSpiel's prizes are descending or ascending, not {game.order}")
    returns = {"returns_type": RETURNS_TYPES[game.objective]}
    return pyspiel.load_game_as_turn_based("goofspiel", _parameters(game) | returns)


class SpielPolicy(SpielBase):  # type: ignore[misc]
    """Answers for states of the turn-based game, and of the simultaneous one given a player."""

    def __init__(self, game: HiddenGame, weights: Weights) -> None:
        super().__init__(turn_based_game(game), list(SEATS))
        self._hidden_game, self._weights = game, weights

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        _check_same_game(self._hidden_game, state.get_game(), "state")
        seat = state.current_player() if player_id is None else player_id
        if seat not in SEATS:
            raise ArgumentError("no one player is to move in this state: give a player_id")
        history = state.history()
        rounds = list(zip(history[::2], history[1::2], strict=False))
        bids = [actions[seat] + 1 for actions in rounds]
        margins = (actions[seat] - actions[1 - seat] for actions in rounds)
        outcomes = [OUTCOME_NAMES[TIED + (margin > 0) - (margin < 0)] for margin in margins]
        mix = mix_after(self._hidden_game, self._weights[seat], bids, outcomes)
        return {card - 1: chance for card, chance in mix.items()}


def as_function(game: HiddenGame, policy: Any) -> Callable[[State], dict[int, float]]:
    """A policy written in Python knows its game. One from C++ is taken to be turn-based."""
    spiel_game = turn_based_game(game)
    if hasattr(policy, "game"):
        spiel_game = policy.game
        _check_same_game(game, spiel_game, "policy")
    simultaneous = spiel_game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS

    def mix_in(state: State) -> dict[int, float]:
        spiel_state = spiel_game.new_initial_state()
        for bids in zip(state.bids, _possible_other_bids(game, state), strict=True):
            actions = [bids[seat != state.seat] - 1 for seat in SEATS]
            if simultaneous:
                spiel_state.apply_actions(actions)
            else:
                for action in actions:
                    spiel_state.apply_action(action)
        if simultaneous:
            chances = policy.action_probabilities(spiel_state, state.seat)
        else:
            if state.seat == 1:  # It moves second, and cannot see which card came first.
                spiel_state.apply_action(spiel_state.legal_actions()[0])
            chances = policy.action_probabilities(spiel_state)
        return {action + 1: chance for action, chance in chances.items()}

    return mix_in


def _parameters(game: HiddenGame) -> dict[str, object]:
    return {"imp_info": True, "players": 2, "num_cards": game.cards, "points_order": game.order}


def _check_same_game(game: HiddenGame, spiel_game: Any, owner: str) -> None:
    """The objective may differ, as a policy is good for either."""
    found = spiel_game.get_parameters()
    found = found.get("game", found)  # A turn-based game wraps the simultaneous one.
    all_rounds = found.get("num_turns") in (-1, game.cards)
    if not (all_rounds and _parameters(game).items() <= found.items()):
        raise ArgumentError(f"the {owner} is for {spiel_game}, not for hidden bids with {game}")


def _possible_other_bids(game: HiddenGame, state: State) -> list[int]:
    """Bids of the opponent's that lead to the state. Any will do, since the seat saw none."""
    outcomes = dict(zip(state.bids, state.outcomes, strict=True))
    untied = [card for card in range(1, game.cards + 1) if outcomes.get(card) != "tied"]
    winners = sorted(bid for bid in outcomes if outcomes[bid] == "won")
    losers = sorted((bid for bid in outcomes if outcomes[bid] == "lost"), reverse=True)
    # The winners beat the lowest cards, and the losers fall to the highest.
    met = dict([*zip(winners, untied, strict=False), *zip(losers, untied[::-1], strict=False)])
    return [met.get(bid, bid) for bid in state.bids]
