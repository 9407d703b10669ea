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
from gops.engine._unseen import fitting_rounds
from gops.engine.checks import needs_extra, show, whole_number
from gops.engine.openspiel import apply_bids, game_for, parameters_of
from gops.engine.rules import MAX_PLAYERS, PrizeOrder, Rules
from gops.envs._spiel_game import SpielGame, orders
from gops.envs._spiel_policy import as_table, is_compiled, most_cards_read
from gops.errors import ArgumentError, BotError, IllegalBidError, LimitError, RulesError

with needs_extra("openspiel"):
    import pyspiel

__all__ = ["MCTS", "GopsBot", "OpenSpielBot", "OpenSpielPolicy"]

SEEDS = 2**31  # OpenSpiel takes a C int.
MCTS_EXPLORATION = 2.0  # The constant of OpenSpiel's own examples.
MCTS_MEMORY_MB = 1000
POINTS_ORDERS: dict[PrizeOrder, str] = {
    "shuffled": "random",
    "descending": "descending",
    "ascending": "ascending",
}


class GopsBot(pyspiel.Bot):  # type: ignore[misc]
    """One of our bots as an OpenSpiel bot, for a seat in `goofspiel` or its turn-based form."""

    def __init__(self, bot: Bot, seat: int, seed: int | None = None) -> None:
        pyspiel.Bot.__init__(self)
        if not callable(getattr(bot, "bid", None)):
            raise ArgumentError(f"bot must have a bid(view, rng) method, not be {show(bot)}")
        self._seat = whole_number("seat", seat, 0, MAX_PLAYERS - 1)
        self._bot, self._rng = bot, Rng(seed)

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
    Under hidden bids, the other players' bids in its state are drawn afresh to fit what it saw.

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
        state = _state_at(view, game, rng)
        if len(view.hand) == 1:
            return view.hand[0]
        bot = self._make_bot(game, rng.randrange(SEEDS))
        # Its C++ bots let go of the GIL, and then crash when they copy a state written in Python.
        if not _is_goofspiel(view.rules) and not inspect.isfunction(type(bot).step):
            raise RulesError("OpenSpiel's C++ bots need ties=discard and no first_to_target")
        return int(bot.step(state)) + 1


class OpenSpielPolicy:
    """An OpenSpiel policy as one of our bots. `game` is the one that it was made for.

    A policy for another game is refused. One from a C++ solver is copied at once if the game is
    small, such as 5 cards for two players. Otherwise the solver must outlive this bot.
    """

    def __init__(self, policy: Any, game: pyspiel.Game) -> None:
        self._policy, self._rules = policy, _rules_of(game)
        self._game = game_for(policy, game)
        if is_compiled(policy):
            self._policy = as_table(policy, game, self._rules) or policy

    def __getstate__(self) -> dict[str, Any]:
        if is_compiled(self._policy):
            raise LimitError(
                f"a C++ policy for over {most_cards_read(self._rules)} cards cannot be "
                "copied, unless it is a pyspiel.TabularPolicy: use one, or a policy in Python"
            )
        return vars(self)

    def policy(self, view: View) -> dict[int, float]:
        rules = self._rules
        if replace(view.rules, open_discards=True, open_bids=rules.open_bids) != rules:
            raise RulesError(
                f"this policy needs {rules.prize_order} prizes, {rules.cards} cards, "
                f"{rules.players} players, ties=discard and no first_to_target"
            )
        if rules.open_bids and not view.rules.open_bids:  # One for hidden bids can play either.
            raise RulesError("this policy needs open bids: its game has no imp_info")
        state = _state_at(view, self._game, Rng(0))  # Any bids that fit look alike to it.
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
        parameters = {
            "num_cards": rules.cards,
            "players": rules.players,
            "points_order": POINTS_ORDERS[rules.prize_order],
            "imp_info": not rules.open_bids,
        }
        game = pyspiel.load_game("goofspiel", parameters)
    else:
        game = SpielGame(rules)
    return game, pyspiel.convert_to_turn_based(game)


def _rules_of(game: pyspiel.Game) -> Rules:
    parameters = parameters_of(game)
    if parameters["num_turns"] != parameters["num_cards"]:
        raise RulesError("gops plays a round for every card, so num_turns must be left unset")
    prize_orders = {theirs: ours for ours, theirs in POINTS_ORDERS.items()}
    return Rules(
        cards=parameters["num_cards"],
        players=parameters["players"],
        ties="discard",
        prize_order=prize_orders[parameters["points_order"]],
        open_bids=not parameters["imp_info"],
    )


def _game_at(state: pyspiel.State) -> Game:
    """Our game after the whole rounds of a state. A bid that is still pending is left out."""
    rules, history = _rules_of(state.get_game()), state.full_history()
    drawn = [move.action + 1 for move in history if move.player == pyspiel.PlayerId.CHANCE]
    bids = [move.action + 1 for move in history if move.player != pyspiel.PlayerId.CHANCE]
    rest = [prize for prize in Game(rules, seed=0).prizes if prize not in drawn]
    game = Game(rules, seed=0, prizes=drawn + rest)
    for end in range(rules.players, len(bids) + 1, rules.players):
        game.play(*bids[end - rules.players : end])
    if state.is_terminal() and not game.over:
        game.play(*(game.view(seat).hand[0] for seat in range(rules.players)))
    return game


def _state_at(view: View, game: pyspiel.Game, rng: Rng) -> pyspiel.State:
    """The view as a state in which its seat is player 0. `rng` draws any bids that it hides.

    In the turn-based game later players see the bids of earlier ones, so only the first mover
    faces the real choice.
    """
    if view.over:
        raise IllegalBidError("the game is over")
    state, players = game.new_initial_state(), view.rules.players
    rounds = view.rounds if view.rules.open_bids else fitting_rounds(view, rng.randrange(SEEDS))
    for played in rounds:
        _turn_up(state, played.prize)
        apply_bids(state, [bid - 1 for bid in played.bids[view.seat :] + played.bids[: view.seat]])
        if played.order and view.rules.ties == "first":
            order = tuple((seat - view.seat) % players for seat in played.order)
            state.apply_action(orders(players).index(order))
    _turn_up(state, view.prize)
    return state


def _turn_up(state: pyspiel.State, prize: int) -> None:
    """A fixed order has no chance nodes, and nor has the last round of `goofspiel`."""
    if state.is_chance_node():
        state.apply_action(prize - 1)
