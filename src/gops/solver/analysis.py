"""The value of one position, and the best way to bid in it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, TypeVar, overload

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
from gops.engine.rules import Objective, Rules, check_objective
from gops.errors import ArgumentError, PositionError
from gops.solver._matrix import solve_game
from gops.solver._payoffs import Payoffs
from gops.solver.problem import check_solvable
from gops.solver.table import TableLike, as_table, layers_for

MAX_EXACT_CARDS: Final = 8  # Nine can take over a third of a second.
# The fewest that may be solved: the evaluator was trained only on larger hands than these.
QUICK_CARDS: Final = {"win": 6, "points": 8}
_MOST_AT_ONCE: Final = 500  # Positions. It bounds the memory, and the wait after Ctrl-C.

_Sides = tuple[Sequence[int], Sequence[int], int, int]  # Two hands, the stake and the first's lead.
_Key = TypeVar("_Key")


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
    analyst = Analyst(rules, objective, table)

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
    return analyst.analyse_sides((mine, theirs, prize + pot, lead), later, MAX_EXACT_CARDS)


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
    analyst = Analyst(_checked_position(position).rules, objective, table)
    return analyst.analyse(position, whole_number("seat", seat, 0, 1), MAX_EXACT_CARDS)


@overload
def evaluate(position: Position, seat: int = 0, *, objective: Objective = "win") -> float: ...
@overload
def evaluate(
    position: Iterable[Position], seat: int = 0, *, objective: Objective = "win"
) -> list[float]: ...
def evaluate(
    position: Position | Iterable[Position], seat: int = 0, *, objective: Objective = "win"
) -> float | list[float]:
    """A two-player position's value for one seat, quickly enough for the leaves of a search.

    Given several positions, it returns a list of the same values. That is much quicker for those
    with the same later prizes, such as the children of one position.

    It is exact once the game is over, under a fixed order of prizes, and with up to six cards in
    hand (eight for points). Otherwise the evaluator estimates it, unless the opening book has it.
    """
    if isinstance(position, str) or not isinstance(position, Iterable):
        return evaluate([position], seat, objective=objective)[0]
    check_objective(objective)
    positions, values = list(map(_checked_position, position)), dict[int, float]()
    for rules, places in _places_by(each.rules for each in positions).items():
        analyst, seat = Analyst(rules, objective), whole_number("seat", seat, 0, 1)
        found = analyst.values([positions[place] for place in places], seat, QUICK_CARDS[objective])
        values.update(zip(places, found, strict=True))
    return [values[place] for place in range(len(positions))]


class Analyst:
    """Values positions under one set of rules. Each thread needs its own.

    It solves hands of up to `exact_cards`, and keeps its last solve for the positions that follow.
    """

    def __init__(self, rules: Rules, objective: Objective, table: TableLike | None = None) -> None:
        check_solvable(rules, objective)
        layers = None if table is None else layers_for(as_table(table), rules, objective)
        self._rules, self._win = rules, objective == "win"
        self._payoffs = Payoffs(self._win, layers)

    def analyse(self, position: Position, seat: int, exact_cards: int) -> Analysis:
        if position.over:
            raise PositionError("the game is over: there is nothing to bid")
        return self.analyse_sides(_sides(position, seat), position.later, exact_cards)

    def analyse_sides(self, sides: _Sides, later: Sequence[int], exact_cards: int) -> Analysis:
        mine, theirs, stake, lead = sides
        matrix, exact = self._payoffs.matrix(
            self._rules, exact_cards, mine, theirs, later, stake, lead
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

    def values(self, positions: Sequence[Position], seat: int, exact_cards: int) -> list[float]:
        sides, values = [_sides(position, seat) for position in positions], dict[int, float]()
        prizes = (None if position.over else position.later for position in positions)
        for later, places in _places_by(prizes).items():
            for first in range(0, len(places), _MOST_AT_ONCE):
                some = places[first : first + _MOST_AT_ONCE]
                found = self._values_with(later, [sides[place] for place in some], exact_cards)
                values.update(zip(some, found, strict=True))
        return [values[place] for place in range(len(positions))]

    def _values_with(
        self, later: Sequence[int] | None, sides: list[_Sides], exact_cards: int
    ) -> list[float]:
        """`later` is None for games that are over."""
        if later is None:
            return [float((lead > 0) - (lead < 0) if self._win else lead) for *_, lead in sides]
        return self._payoffs.values(self._rules, exact_cards, later, sides)


def _places_by(keys: Iterable[_Key]) -> dict[_Key, list[int]]:
    places = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    return places


def _checked_position(position: Position) -> Position:
    if not isinstance(position, Position):
        raise ArgumentError(f"position must be a gops.Position, not {show(position)}")
    return position


def _sides(position: Position, seat: int) -> _Sides:
    hands, scores = position.hands, position.scores
    return hands[seat], hands[1 - seat], position.stake, scores[seat] - scores[1 - seat]
