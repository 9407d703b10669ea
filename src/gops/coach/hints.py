"""How to bid now."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from gops._core import View
from gops.cards import symbol
from gops.engine.notebook import html_table
from gops.solver import MAX_EXACT_CARDS, Analysis, analyse_view
from gops.solver._matrix import solve_game
from gops.solver._payoffs import Payoffs
from gops.solver.problem import next_prizes
from gops.solver.table import Table, TableLike, as_table, layers_for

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
    table = None if table is None else as_table(table)
    found = analyse_view(view, table=table)
    value, strategy = found.value, found.strategy
    if laid_first and view.rules.ties == "first":
        value, mix, _, _ = solve_game(_payoffs_with_ties_lost(view, found, table))
        strategy = dict(zip(view.hand, mix, strict=True))
    return Hint(as_chance(value), played_mix(strategy), found.exact)


def _payoffs_with_ties_lost(view: View, found: Analysis, table: Table | None) -> list[list[float]]:
    if table is not None and len(view.later) > MAX_EXACT_CARDS:
        payoffs, exact_cards = Payoffs(True, layers_for(table, view.rules, "win")), 0
    else:
        payoffs, exact_cards = Payoffs(True), MAX_EXACT_CARDS if found.exact else 0
    hands, later = (set(view.hand), set(view.hands[1 - view.seat])), set(view.later)
    # One solve from here covers every position below, which then needs only looking up.
    payoffs.matrix(view.rules, exact_cards, *hands, later, view.stake, view.lead)

    def after_losing(card: int) -> float:
        mine, theirs, lead = hands[0] - {card}, hands[1] - {card}, view.lead - view.stake
        if not later:
            return (lead > 0) - (lead < 0)
        deals = (
            payoffs.matrix(view.rules, exact_cards, mine, theirs, later - {prize}, prize, lead)[0]
            for prize in next_prizes(view.rules, later)
        )
        return fmean(solve_game(matrix)[0] for matrix in deals)

    return [
        [after_losing(mine) if mine == theirs else payoff for theirs, payoff in row.items()]
        for mine, row in found.payoffs.items()
    ]


def as_chance(value: float) -> float:
    """P(win) - P(loss) as P(win) + P(draw) / 2."""
    return min(max(0.0, round((value + 1) / 2, _PLACES)), 1.0)


def played_mix(strategy: Mapping[int, float]) -> dict[int, float]:
    likeliest_first = sorted(strategy.items(), key=lambda item: -item[1])
    return {card: share for card, share in likeliest_first if round(share, _PLACES) > 0}
