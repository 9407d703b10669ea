"""How to bid now."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from gops._core import View, checked_view
from gops.cards import symbol
from gops.engine._position import Position
from gops.engine.notebook import html_table
from gops.solver import MAX_EXACT_CARDS
from gops.solver._matrix import solve_game
from gops.solver.analysis import QUICK_CARDS, Analyst
from gops.solver.problem import next_prizes
from gops.solver.table import TableLike

_PLACES = 6  # The rest is the solver's rounding.


@dataclass(frozen=True, repr=False)
class Hint:
    """The best way to bid in one position.

    Attributes:
        chance: Of winning with best play on both sides. A draw counts half.
        mix: How often to bid each card, likeliest first. Cards never to bid are left out.
        exact: False if the figures are estimates.
    """

    chance: float
    mix: dict[int, float]
    exact: bool

    def __repr__(self) -> str:
        mix = ", ".join(f"{card}: {share:.3g}" for card, share in self.mix.items())
        return f"Hint(chance={self.chance:.3g}, mix={{{mix}}}, exact={self.exact})"

    def _repr_html_(self) -> str:
        caption = f"{'' if self.exact else 'About '}{self.chance:.1%} to win"
        rows = ((symbol(card), f"{share:.1%}") for card, share in self.mix.items())
        return html_table(caption, ("bid", "how often"), rows)


def hint(view: View, *, laid_first: bool = False, table: TableLike | None = None) -> Hint:
    """Advise the seat whose view this is. Raises RulesError unless two play with open bids.

    Args:
        laid_first: The opponent has laid already. If ties go to the first laid, they win this
            round's, where otherwise it is a coin toss.
        table: A table solved to win under the view's rules, which makes every hint exact.
    """
    analyst, position = Analyst(checked_view(view).rules, "win", table), view.position()
    found = analyst.analyse(position, view.seat, MAX_EXACT_CARDS)
    value, strategy = found.value, found.strategy
    if laid_first and view.rules.ties == "first":
        tying = found.strategy.keys() & found.their_strategy.keys()
        lost = values_after_ties(analyst, position, view.seat, tying, 1 - view.seat, found.exact)
        payoffs = [
            [lost[mine] if mine == theirs else payoff for theirs, payoff in row.items()]
            for mine, row in found.payoffs.items()
        ]
        value, mix, _, _ = solve_game(payoffs)
        strategy = dict(zip(view.hand, mix, strict=True))
    return Hint(as_chance(value), played_mix(strategy), found.exact)


def values_after_ties(
    analyst: Analyst, position: Position, seat: int, cards: Collection[int], first: int, exact: bool
) -> dict[int, float]:
    """For each card, the seat's value if both bid it and `first` wins, before the next prize.

    They are estimates unless the position's own analysis was `exact`, as they would take too long.
    """
    prizes = next_prizes(position.rules, position.later) or [None]
    after = [
        position.after(card, card, order=(first, 1 - first), prize=prize)
        for card in cards
        for prize in prizes
    ]
    values = iter(analyst.values(after, seat, MAX_EXACT_CARDS if exact else QUICK_CARDS["win"]))
    return {card: fmean(islice(values, len(prizes))) for card in cards}


def as_chance(value: float) -> float:
    """P(win) - P(loss) as P(win) + P(draw) / 2."""
    return min(max(0.0, round((value + 1) / 2, _PLACES)), 1.0)


def played_mix(strategy: Mapping[int, float]) -> dict[int, float]:
    likeliest_first = sorted(strategy.items(), key=lambda item: -item[1])
    return {card: share for card, share in likeliest_first if round(share, _PLACES) > 0}
