"""What a whole solve is asked for."""

from dataclasses import dataclass
from functools import lru_cache

from gops.engine.checks import show
from gops.engine.rules import Objective, Rules, Ties, check_objective
from gops.errors import RulesError
from gops.solver.induction._layers import GamePlan, Layers

# The lowest layer of a slim table, and so part of its format. A position with nine cards in hand,
# the fewest that are not solved on the spot, reads this layer.
SLIM_FROM = 8

# An estimate, its solve and the finished table all need the same plan.
_plan = lru_cache(maxsize=1)(GamePlan)


def check_solvable(rules: Rules, objective: Objective) -> None:
    check_objective(objective)
    if not isinstance(rules, Rules):
        raise RulesError(f"rules must be a gops.Rules, not {show(rules)}")
    if rules.players != 2:
        raise RulesError(
            f"{rules.players} players have no minimax value: only two-player games are solved"
        )
    if not rules.open_bids:
        raise RulesError("hidden bids give a position no value: gops.hidden solves such a game")
    if rules.prize_order != "shuffled":
        raise RulesError("only shuffled prizes are solved")
    # Whoever reaches the target holds most of the points, so stopping there changes no winner.
    if rules.first_to_target and objective == "points":
        raise RulesError("a game that stops at a target is solved to win, not for points")


@dataclass(frozen=True)
class Problem:
    """All that the values of a solve depend on.

    Attributes:
        compact: They are rounded to 16 bits.
        slim: Only what play needs is kept: the leads that it can reach, in the layers that are too
            large to solve on the spot.
    """

    cards: int
    ties: Ties
    objective: Objective
    compact: bool
    slim: bool = False

    def __post_init__(self) -> None:
        check_solvable(Rules(cards=self.cards, ties=self.ties), self.objective)

    @property
    def lowest_layer(self) -> int:
        """The first that a table keeps. It always has the last, which gives the first bids."""
        return min(SLIM_FROM, self.cards - 1) if self.slim else 0

    def empty_layers(self) -> Layers:
        plan = _plan(self.cards, self.ties, self.objective == "win", every_lead=not self.slim)
        return Layers(plan, self.compact)

    def __str__(self) -> str:
        bits = ", 16-bit values" if self.compact else ""
        slim = ", slim" if self.slim else ""
        return f"{self.cards} cards, ties {self.ties}, objective {self.objective}{bits}{slim}"
