"""Two-player values by plain recursion over SciPy's linprog, sharing nothing with the solver."""

from functools import cache

import numpy as np
from scipy.optimize import linprog


def game_value(payoffs):
    payoffs = np.asarray(payoffs, dtype=float)
    rows, columns = payoffs.shape
    result = linprog(
        c=[0] * rows + [-1],
        A_ub=np.c_[-payoffs.T, np.ones(columns)],
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, None)] * rows + [(None, None)],
    )
    return -result.fun


def position_value(ties, objective, mine, theirs, prize, later, pot=0, lead=0, order="shuffled"):
    """Solves each position once, and needs no linear program for a last card."""

    @cache
    def before_prize(mine, theirs, later, pot, lead):
        if not later:
            return np.sign(lead) if objective == "win" else lead
        due = {"shuffled": later, "descending": [max(later)], "ascending": [min(later)]}[order]
        return np.mean([with_stake(mine, theirs, later - {p}, pot + p, lead) for p in due])

    @cache
    def with_stake(mine, theirs, later, stake, lead):
        def payoff(a, b):
            rest = mine - {a}, theirs - {b}, later
            if a != b:
                return before_prize(*rest, 0, lead + (stake if a > b else -stake))
            if ties == "first":
                return sum(before_prize(*rest, 0, lead + s) for s in (stake, -stake)) / 2
            return before_prize(*rest, stake if ties == "carry" else 0, lead)

        payoffs = [[payoff(a, b) for b in theirs] for a in mine]
        return game_value(payoffs) if later else payoffs[0][0]

    return with_stake(frozenset(mine), frozenset(theirs), frozenset(later), prize + pot, lead)


def guarantee(mix, payoffs):
    """What a mix, by card, gets against the best reply to it in `Analysis.payoffs`."""
    replies = next(iter(payoffs.values()))
    return min(
        sum(chance * payoffs[card][reply] for card, chance in mix.items()) for reply in replies
    )
