"""How to bid now."""

from dataclasses import dataclass

from gops._core import View
from gops.solver import Analysis, analyse_view

_PLACES = 6  # The rest is the solver's rounding.


@dataclass(frozen=True)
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


def hint(view: View) -> Hint:
    """Advise the seat whose view this is. Raises RulesError with three players."""
    found = analyse_view(view)
    return Hint(as_chance(found.value), played_mix(found), found.exact)


def as_chance(value: float) -> float:
    """P(win) - P(loss) as P(win) + P(draw) / 2."""
    return min(max(0.0, round((value + 1) / 2, _PLACES)), 1.0)


def played_mix(found: Analysis) -> dict[int, float]:
    likeliest_first = sorted(found.strategy.items(), key=lambda item: -item[1])
    return {card: share for card, share in likeliest_first if round(share, _PLACES) > 0}
