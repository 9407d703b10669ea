"""The value of one position, and the best way to bid in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Final

from gops._checks import show, whole_number
from gops._core import View, checked_view
from gops.errors import PositionError
from gops.rules import MAX_CARDS, Rules
from gops.solver._matrix import solve_game
from gops.solver._payoffs import Payoffs
from gops.solver.problem import Objective, check_solvable
from gops.solver.table import TableLike, as_table, layers_for

MAX_EXACT_CARDS: Final = 8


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

    The answer is exact with up to MAX_EXACT_CARDS cards in hand, from a table, and in the first two
    rounds of the standard game. Otherwise a learned evaluator estimates it.

    Args:
        later: The prizes still to come.
        pot: The points carried to this prize.
        lead: My score minus theirs.
        rules: By default the table's, or else the standard rules.
    """
    table = None if table is None else as_table(table)
    if rules is None:
        rules = Rules() if table is None else Rules(cards=table.cards, ties=table.ties)
    check_solvable(rules, objective)
    layers = None if table is None else layers_for(table, rules.cards, rules.ties, objective)

    mine, theirs = _cards("my hand", mine, rules), _cards("their hand", theirs, rules)
    later = _cards("the later prizes", later, rules)
    prize = whole_number("the prize", prize, 1, rules.cards, PositionError)
    _check_counts(mine, theirs, prize, later)
    pot, lead = _checked_points(pot, lead, rules, {prize, *later})

    matrix, exact = Payoffs(objective == "win", layers).matrix(
        rules.ties, MAX_EXACT_CARDS, mine, theirs, later, prize + pot, lead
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
    if view.over:
        raise PositionError("the game is over: there is nothing to bid")
    return analyse(
        view.hand,
        view.hands[1 - view.seat],
        view.prize,
        view.later,
        pot=view.pot,
        lead=view.lead,
        rules=view.rules,
        objective=objective,
        table=table,
    )


def _cards(name: str, cards: Iterable[int], rules: Rules) -> list[int]:
    try:
        items = list(islice(cards, MAX_CARDS + 1))
    except TypeError:
        raise PositionError(f"{name} must be a list of cards, not {show(cards)}") from None
    numbers = [whole_number(f"a card in {name}", i, 1, rules.cards, PositionError) for i in items]
    for card in numbers:
        if numbers.count(card) > 1:
            raise PositionError(f"card {card} is in {name} twice")
    return sorted(numbers)


def _check_counts(mine: list[int], theirs: list[int], prize: int, later: list[int]) -> None:
    if len(mine) != len(theirs):
        raise PositionError(f"the hands differ in size: {len(mine)} against {len(theirs)} cards")
    if not mine:
        raise PositionError("the hands are empty: there is nothing to bid")
    if prize in later:
        raise PositionError(f"the prize, {prize}, is also among the later prizes")
    if len(later) != len(mine) - 1:
        raise PositionError(
            f"with {len(mine)} cards in hand the later prizes must number {len(mine) - 1}, "
            f"not {len(later)}"
        )


def _checked_points(pot: int, lead: int, rules: Rules, in_play: set[int]) -> tuple[int, int]:
    """The pot and lead, if the prizes already turned up are enough to make them."""
    pot = whole_number("the pot", pot, 0, rules.total, PositionError)
    lead = whole_number("the lead", lead, -rules.total, rules.total, PositionError)
    gone = rules.total - sum(in_play)
    if pot and rules.ties != "carry":
        raise PositionError(f"there is a pot only when ties carry, not with ties {rules.ties}")
    if pot + abs(lead) > gone:
        raise PositionError(
            f"a pot of {pot} and a lead of {lead} need more points than the {gone} played so far"
        )
    return pot, lead
