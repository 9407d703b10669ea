"""The value of one position, and the best way to bid in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from gops._core import View, checked_view
from gops.cards import symbol
from gops.engine._position import Position
from gops.engine.checks import show, whole_number
from gops.engine.notebook import html_table, percent_or_blank
from gops.engine.position_checks import (
    check_counts,
    check_order,
    check_points,
    checked_cards,
    checked_pot,
)
from gops.engine.rules import Objective, Rules
from gops.errors import ArgumentError, PositionError
from gops.solver._matrix import solve_game
from gops.solver._payoffs import Payoffs
from gops.solver.problem import check_solvable
from gops.solver.table import TableLike, as_table, layers_for

MAX_EXACT_CARDS: Final = 8
# The evaluator was trained only on larger hands than these, and is far off on smaller ones.
_SOLVED_CARDS: Final = {"win": 6, "points": MAX_EXACT_CARDS}


@dataclass(frozen=True)
class Analysis:
    """A position with its prize turned up. Every value is mine, in the objective's units.

    Attributes:
        value: P(win) - P(loss), or the expected final margin, with best play on both sides.
        strategy: An optimal mix: the probability of each of my cards.
        their_strategy: An optimal mix for the opponent.
        worth: What each of my cards gets against `their_strategy`; `value` at best.
        payoffs: The value after each pair of bids, as `payoffs[mine][theirs]`.
        exact: False if the values are estimates.
    """

    value: float
    strategy: dict[int, float]
    their_strategy: dict[int, float]
    worth: dict[int, float]
    payoffs: dict[int, dict[int, float]]
    exact: bool

    def __repr__(self) -> str:
        mix = ", ".join(f"{card}: {share:.3g}" for card, share in self.strategy.items() if share)
        return f"<Analysis value={self.value:+z.4f}, strategy={{{mix}}}, exact={self.exact}>"

    def _repr_html_(self) -> str:
        rows = (
            (symbol(card), f"{self.worth[card]:+z.4f}", percent_or_blank(share))
            for card, share in self.strategy.items()
        )
        caption = f"Value {self.value:+z.4f}, {'exact' if self.exact else 'estimated'}"
        return html_table(caption, ("Bid", "Worth", "Play"), rows)


def analyse(
    mine: Iterable[int],
    theirs: Iterable[int],
    prize: int,
    later: Iterable[int] = (),
    *,
    pot: int = 0,
    lead: int = 0,
    rules: Rules | None = None,
    objective: Objective = "win",
    table: TableLike | None = None,
) -> Analysis:
    """Analyse a two-player position. Raises PositionError if it is impossible.

    The answer is exact with up to MAX_EXACT_CARDS cards in hand, under a fixed order of prizes,
    from a table, and in the first two rounds of the standard game. Otherwise a learned evaluator
    estimates it.

    Args:
        later: The prizes still to come. Under a fixed order they may be left out.
        pot: The points carried to this prize.
        lead: My score minus theirs.
        rules: By default the table's, or else the standard rules.
    """
    table = None if table is None else as_table(table)
    if rules is None:
        rules = Rules() if table is None else table._problem.rules
    check_solvable(rules, objective)
    layers = None if table is None else layers_for(table, rules, objective)

    mine, theirs = checked_cards("my hand", mine, rules), checked_cards("their hand", theirs, rules)
    later = checked_cards("the later prizes", later, rules)
    prize = whole_number("the prize", prize, 1, rules.cards, PositionError)
    if not later and (order := rules.fixed_prizes):
        later = sorted(order[order.index(prize) + 1 :])
    check_counts([mine, theirs], prize, later)
    check_order(prize, later, rules)
    pot = checked_pot(pot, rules)
    lead = whole_number("the lead", lead, -rules.total, rules.total, PositionError)
    check_points(f"a pot of {pot} and a lead of {lead}", pot + abs(lead), [prize, *later], rules)

    matrix, exact = Payoffs(objective == "win", layers).matrix(
        rules, MAX_EXACT_CARDS, mine, theirs, later, prize + pot, lead
    )
    value, mix, their_mix, _ = solve_game(matrix)
    rows = dict(zip(mine, matrix, strict=True))
    return Analysis(
        value=value + 0.0,  # Never -0.0.
        strategy=dict(zip(mine, mix, strict=True)),
        their_strategy=dict(zip(theirs, their_mix, strict=True)),
        worth={card: sum(map(float.__mul__, row, their_mix)) for card, row in rows.items()},
        payoffs={card: dict(zip(theirs, row, strict=True)) for card, row in rows.items()},
        exact=exact,
    )


def analyse_view(
    view: View, *, objective: Objective = "win", table: TableLike | None = None
) -> Analysis:
    """Analyse the position in a two-player game, for the seat whose view this is."""
    check_solvable(checked_view(view).rules, objective)
    return analyse_position(view.position(), view.seat, objective=objective, table=table)


def analyse_position(
    position: Position,
    seat: int = 0,
    *,
    objective: Objective = "win",
    table: TableLike | None = None,
) -> Analysis:
    """Analyse a two-player position for one seat."""
    mine, theirs, lead = _sides(position, seat, objective)
    if position.over:
        raise PositionError("the game is over: there is nothing to bid")
    return analyse(
        mine,
        theirs,
        position.prize,
        position.later,
        pot=position.pot,
        lead=lead,
        rules=position.rules,
        objective=objective,
        table=table,
    )


def evaluate(position: Position, seat: int = 0, *, objective: Objective = "win") -> float:
    """A two-player position's value for one seat, quickly enough for the leaves of a search.

    It is exact once the game is over, under a fixed order of prizes, and with up to six cards in
    hand (eight for points). Otherwise the evaluator estimates it, unless the opening book has it.
    """
    mine, theirs, lead = _sides(position, seat, objective)
    if position.over:
        return float(lead if objective == "points" else (lead > 0) - (lead < 0))
    matrix, _ = Payoffs(objective == "win").matrix(
        position.rules, _SOLVED_CARDS[objective], mine, theirs, position.later, position.stake, lead
    )
    return solve_game(matrix)[0] + 0.0


def _sides(
    position: Position, seat: int, objective: Objective
) -> tuple[tuple[int, ...], tuple[int, ...], int]:
    """The seat's hand, its opponent's hand and its lead."""
    if not isinstance(position, Position):
        raise ArgumentError(f"position must be a gops.Position, not {show(position)}")
    check_solvable(position.rules, objective)
    seat = whole_number("seat", seat, 0, 1)
    hands, scores = position.hands, position.scores
    return hands[seat], hands[1 - seat], scores[seat] - scores[1 - seat]
