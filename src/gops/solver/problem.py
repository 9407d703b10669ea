"""What a whole solve is asked for."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from gops.engine.checks import show
from gops.engine.rules import Objective, PrizeOrder, Rules, Ties, check_objective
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
        raise RulesError(
            "with hidden bids a position has no value of its own, since the best bid depends on "
            "what each player has seen: gops solve --hidden-bids solves the whole game"
        )
    # Whoever reaches the target holds most of the points, so stopping there changes no winner.
    if rules.first_to_target and objective == "points":
        raise RulesError("a game that stops at a target is solved to win, not for points")


def next_prizes(rules: Rules, later: Collection[int]) -> tuple[int, ...]:
    """Those of the prizes to come that may be turned up next. They are equally likely."""
    order = rules.fixed_prizes
    return tuple(later) if order is None or not later else (order[-len(later)],)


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
    prize_order: PrizeOrder = "shuffled"

    def __post_init__(self) -> None:
        check_solvable(self.rules, self.objective)

    @classmethod
    def of(
        cls, rules: Rules, objective: Objective, *, compact: bool = False, slim: bool = False
    ) -> Self:
        ties = "carry" if rules.carries else rules.ties  # Two equal bids that cancel are a tie.
        return cls(rules.cards, ties, objective, compact, slim, rules.prize_order)

    @property
    def rules(self) -> Rules:
        return Rules(cards=self.cards, ties=self.ties, prize_order=self.prize_order)

    @property
    def lowest_layer(self) -> int:
        """The first that a table keeps. It always has the last, which gives the first bids."""
        return min(SLIM_FROM, self.cards - 1) if self.slim else 0

    def empty_layers(self) -> Layers:
        plan = _plan(self.rules, self.objective == "win", every_lead=not self.slim)
        return Layers(plan, self.compact)

    def __str__(self) -> str:
        bits = ", 16-bit values" if self.compact else ""
        slim = ", slim" if self.slim else ""
        order = "" if self.prize_order == "shuffled" else f", prizes {self.prize_order}"
        rules = f"{self.cards} cards, ties {self.ties}{order}"
        return f"{rules}, objective {self.objective}{bits}{slim}"
