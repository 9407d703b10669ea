"""The games with hidden bids that are small enough for Crazy to play as Perfect does."""

from functools import cache

from gops.bots._base import MixedBot
from gops.engine.rules import PRIZE_ORDERS, TIE_RULES, Rules


@cache
def solver_of_hidden_duel(cards: int, ties: int, prize_order: int) -> MixedBot | None:
    """A Perfect, if it can solve the game on the spot. The rules are numbered as in a RuleSet."""
    # Only now, as the solver of hidden bids is slow to import.
    from gops.bots._perfect import Perfect
    from gops.bots.tables import solves_hidden

    rules = Rules(cards, 2, TIE_RULES[ties], prize_order=PRIZE_ORDERS[prize_order], open_bids=False)
    return Perfect() if solves_hidden(rules) else None
