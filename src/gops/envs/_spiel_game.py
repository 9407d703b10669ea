"""Our engine as an OpenSpiel game, for the rules that its own `goofspiel` lacks."""

from functools import cache
from itertools import permutations

from gops._core import Game
from gops.engine.checks import needs_extra
from gops.engine.rules import MAX_PLAYERS, Rules

with needs_extra("openspiel"):
    import pyspiel


@cache
def orders(players: int) -> list[tuple[int, ...]]:
    """The chance outcomes that say who laid first."""
    return list(permutations(range(players)))


def _game_type(rules: Rules) -> pyspiel.GameType:
    information = pyspiel.GameType.Information
    return pyspiel.GameType(
        short_name="gops",
        long_name="Goofspiel under the rules of gops",
        dynamics=pyspiel.GameType.Dynamics.SIMULTANEOUS,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=(
            information.PERFECT_INFORMATION
            if rules.open_bids
            else information.IMPERFECT_INFORMATION
        ),
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=MAX_PLAYERS,
        min_num_players=2,
        provides_information_state_string=False,
        provides_information_state_tensor=False,
        provides_observation_string=False,
        provides_observation_tensor=False,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, rules: Rules) -> None:
        info = pyspiel.GameInfo(
            num_distinct_actions=rules.cards,
            max_chance_outcomes=max(rules.cards, len(orders(rules.players))),
            num_players=rules.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=rules.cards,
        )
        super().__init__(_game_type(rules), info, {})
        self.rules = rules

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return 2 * self.rules.cards


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A round is the bids, between chance nodes for a shuffled prize and for who laid first."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._game = Game(game.rules, seed=0)  # Its deal is changed to suit each prize drawn.
        self._prize_is_up = game.rules.prize_order != "shuffled"
        self._bids: list[int] = []

    def current_player(self) -> int:
        if self._game.over:
            return int(pyspiel.PlayerId.TERMINAL)
        bidding = self._prize_is_up and not self._bids
        return int(pyspiel.PlayerId.SIMULTANEOUS if bidding else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self._game.over

    def _legal_actions(self, player: int) -> list[int]:
        return [card - 1 for card in self._game.view(player).hand]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        view = self._game.view(0)
        if self._bids:
            outcomes = list(range(len(orders(view.rules.players))))
        else:
            outcomes = sorted(prize - 1 for prize in (view.prize, *view.later))
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def _apply_action(self, outcome: int) -> None:
        if self._bids:
            self._play(orders(len(self._bids))[outcome])
            return
        rounds, prizes = self._game.rounds, list(self._game.prizes)
        prizes.remove(outcome + 1)
        prizes.insert(len(rounds), outcome + 1)
        self._game, self._prize_is_up = Game(self._game.rules, seed=0, prizes=prizes), True
        for played in rounds:
            self._game.play(*played.bids, order=played.order)

    def _apply_actions(self, actions: list[int]) -> None:
        self._bids = [action + 1 for action in actions]
        if self._game.rules.ties != "first":
            self._play(None)

    def _play(self, order: tuple[int, ...] | None) -> None:
        self._game.play(*self._bids, order=order)
        self._prize_is_up, self._bids = self._game.rules.prize_order != "shuffled", []

    def returns(self) -> list[float]:
        """As in `goofspiel`: the best scores share 1, and the rest share -1."""
        scores = self._game.scores
        best = [score == max(scores) for score in scores]
        if not self._game.over or all(best):
            return [0.0] * len(scores)
        return [(1 if won else -1) / best.count(won) for won in best]

    def _action_to_string(self, player: int, action: int) -> str:
        return str(action + 1)

    def __str__(self) -> str:
        prize = self._game.view(0).prize if self._prize_is_up else None
        return f"{self._game.rounds}, prize {prize}"
