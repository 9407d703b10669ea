"""OpenSpiel, both ways: our bots in its `goofspiel`, and its bots and policies in our games.

Its actions and chance outcomes are cards minus 1, and it plays the last round by itself.
"""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from gops._core import Game, View
from gops.bots import Bot
from gops.engine._rng import Rng
from gops.engine.checks import needs_extra, show, whole_number
from gops.engine.openspiel import apply_bids, game_for, parameters_of
from gops.engine.rules import Rules
from gops.envs._spiel_game import ORDERS, SpielGame
from gops.envs._spiel_policy import MAX_READ_CARDS, as_table, is_compiled
from gops.errors import ArgumentError, BotError, IllegalBidError, LimitError, RulesError

with needs_extra("openspiel"):
    import pyspiel

__all__ = ["MCTS", "GopsBot", "OpenSpielBot", "OpenSpielPolicy"]

SEEDS = 2**31  # OpenSpiel takes a C int.
MCTS_EXPLORATION = 2.0  # The constant of OpenSpiel's own examples.
MCTS_MEMORY_MB = 1000


class GopsBot(pyspiel.Bot):  # type: ignore[misc]
    """One of our bots as an OpenSpiel bot, for a seat in `goofspiel` or its turn-based form."""

    def __init__(self, bot: Bot, seat: int, seed: int | None = None) -> None:
        pyspiel.Bot.__init__(self)
        if not callable(getattr(bot, "bid", None)):
            raise ArgumentError(f"bot must have a bid(view, rng) method, not be {show(bot)}")
        self._bot, self._seat, self._rng = bot, whole_number("seat", seat, 0, 2), Rng(seed)

    def player_id(self) -> int:
        return self._seat

    def step(self, state: pyspiel.State) -> int:
        return self._bot.bid(_game_at(state).view(self._seat), self._rng) - 1

    def restart_at(self, state: pyspiel.State) -> None:
        """Nothing to do: each step reads the whole game from its state."""

    def finish(self, state: pyspiel.State) -> None:
        """Show a bot that learns the terminal state, which OpenSpiel never does."""
        game = _game_at(state)
        if not game.over:
            raise ArgumentError("finish needs a terminal state")
        if hasattr(self._bot, "finish"):
            self._bot.finish(game.view(self._seat))


class OpenSpielBot:
    """An OpenSpiel bot as one of ours.

    It is given `goofspiel` where the rules allow, and otherwise a slower game written in Python.

    Args:
        make_bot: Called as `make_bot(game, seed)` for each bid. It returns a bot for player 0.
        turn_based: Give it the turn-based form of the game, as search algorithms need.
    """

    def __init__(
        self, make_bot: Callable[[pyspiel.Game, int], pyspiel.Bot], *, turn_based: bool = False
    ) -> None:
        if not callable(make_bot):
            raise ArgumentError(f"make_bot must be callable, not {show(make_bot)}")
        self._make_bot, self._turn_based = make_bot, turn_based

    def bid(self, view: View, rng: Rng) -> int:
        simultaneous, turn_based = _load(view.rules)
        game = turn_based if self._turn_based else simultaneous
        state = _state_at(view, game)
        if len(view.hand) == 1:
            return view.hand[0]
        bot = self._make_bot(game, rng.randrange(SEEDS))
        # Its C++ bots let go of the GIL, and then crash when they copy a state written in Python.
        if not _is_goofspiel(view.rules) and not inspect.isfunction(type(bot).step):
            raise RulesError("OpenSpiel's C++ bots need ties=discard and no first_to_target")
        return int(bot.step(state)) + 1


class OpenSpielPolicy:
    """An OpenSpiel policy as one of our bots. `game` is the one that it was made for.

    A policy for another game is refused. One from a C++ solver is copied at once, if the game has
    at most 5 cards, or 4 with three players. With more, the solver must outlive this bot.
    """

    def __init__(self, policy: Any, game: pyspiel.Game) -> None:
        parameters = parameters_of(game)
        if parameters["points_order"] != "random":
            raise RulesError("the policy's game must have points_order=random")
        self._policy, self._rules = policy, _rules_of(parameters)
        self._game = game_for(policy, game)
        if is_compiled(policy):
            self._policy = as_table(policy, game, self._rules) or policy

    def __getstate__(self) -> dict[str, Any]:
        if is_compiled(self._policy):
            raise LimitError(
                f"a C++ policy for over {MAX_READ_CARDS[self._rules.players]} cards cannot be "
                "copied, unless it is a pyspiel.TabularPolicy: use one, or a policy in Python"
            )
        return vars(self)

    def policy(self, view: View) -> dict[int, float]:
        if replace(view.rules, open_discards=True) != self._rules:
            raise RulesError(
                f"this policy needs {self._rules.cards} cards, {self._rules.players} players, "
                "ties=discard and no first_to_target"
            )
        state = _state_at(view, self._game)
        if len(view.hand) == 1:
            return {view.hand[0]: 1.0}
        if is_compiled(self._policy):
            shares = dict(self._policy.get_state_policy(state, 0))
        else:
            player = [0] if state.is_simultaneous_node() else []
            shares = self._policy.action_probabilities(state, *player)
        mix = {int(action) + 1: float(share) for action, share in shares.items() if share > 0}
        if not mix:
            raise BotError("the policy has no mix for this position: is it for another game?")
        return mix

    def bid(self, view: View, rng: Rng) -> int:
        mix = self.policy(view)
        return rng.choice(list(mix), mix.values())


class MCTS(OpenSpielBot):
    """OpenSpiel's Monte Carlo tree search, with one random rollout for each simulation.

    Under rules that `goofspiel` lacks it is the Python version, which is far slower.
    """

    def __init__(self, simulations: int = 1000) -> None:
        checked = whole_number("simulations", simulations, 2, 10_000_000)
        super().__init__(partial(_make_mcts, checked), turn_based=True)


def _make_mcts(simulations: int, game: pyspiel.Game, seed: int) -> pyspiel.Bot:
    if game.get_parameters()["game"]["name"] != "goofspiel":
        from open_spiel.python.algorithms import mcts

        rng = np.random.RandomState(seed)
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        return mcts.MCTSBot(game, MCTS_EXPLORATION, simulations, evaluator, False, rng)
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
    return pyspiel.MCTSBot(
        game, evaluator, MCTS_EXPLORATION, simulations, MCTS_MEMORY_MB, False, seed, False
    )


def _is_goofspiel(rules: Rules) -> bool:
    return rules.ties == "discard" and not rules.first_to_target


@cache
def _load(rules: Rules) -> tuple[pyspiel.Game, pyspiel.Game]:
    """The game and its turn-based form, which must not outlive it."""
    if _is_goofspiel(rules):
        game = pyspiel.load_game("goofspiel", {"num_cards": rules.cards, "players": rules.players})
    else:
        game = SpielGame(rules)
    return game, pyspiel.convert_to_turn_based(game)


def _rules_of(parameters: dict[str, Any]) -> Rules:
    if parameters["num_turns"] != parameters["num_cards"]:
        raise RulesError("gops plays a round for every card, so num_turns must be left unset")
    return Rules(parameters["num_cards"], parameters["players"], "discard")


def _game_at(state: pyspiel.State) -> Game:
    """Our game after the whole rounds of a state. A bid that is still pending is left out."""
    parameters = parameters_of(state.get_game())
    if parameters["imp_info"]:
        raise RulesError("gops shows every bid after its round, so imp_info must be false")
    rules, history = _rules_of(parameters), state.full_history()
    drawn = [move.action + 1 for move in history if move.player == pyspiel.PlayerId.CHANCE]
    bids = [move.action + 1 for move in history if move.player != pyspiel.PlayerId.CHANCE]
    rest = sorted(set(range(1, rules.cards + 1)) - set(drawn))
    if parameters["points_order"] == "descending":
        rest.reverse()
    game = Game(rules, seed=0, prizes=drawn + rest)
    for end in range(rules.players, len(bids) + 1, rules.players):
        game.play(*bids[end - rules.players : end])
    if state.is_terminal() and not game.over:
        game.play(*(hand[0] for hand in game.view(0).hands))
    return game


def _state_at(view: View, game: pyspiel.Game) -> pyspiel.State:
    """The view as a state in which its seat is player 0.

    In the turn-based game later players see the bids of earlier ones, so only the first mover
    faces the real choice.
    """
    if view.over:
        raise IllegalBidError("the game is over")
    state = game.new_initial_state()
    for played in view.rounds:
        state.apply_action(played.prize - 1)
        apply_bids(state, [bid - 1 for bid in played.bids[view.seat :] + played.bids[: view.seat]])
        if played.order and view.rules.ties == "first":
            order = tuple((seat - view.seat) % view.rules.players for seat in played.order)
            state.apply_action(ORDERS[view.rules.players].index(order))
    if not state.is_terminal():
        state.apply_action(view.prize - 1)
    return state
