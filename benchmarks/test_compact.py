"""The 16-bit solve on disk against the 32-bit solve in memory. Twelve cards need 14 GB."""

import pytest

import gops
from gops.solver import analyse_view, solve
from sampling import sample_views


@pytest.mark.parametrize("cards", [11, pytest.param(12, marks=pytest.mark.long)])
def test_compact_table_agrees_with_memory(cards, tmp_path, figures):
    rules = gops.Rules(cards=cards)
    exact = solve(rules, keep=True, compact=False)
    compact = solve(rules, out=tmp_path, compact=True)
    error = 0.0
    for view in sample_views(rules, range(1, cards + 1), 5000, seed=cards):
        wide, narrow = (analyse_view(view, table=s.table).payoffs for s in (exact, compact))
        error = max(error, *(abs(wide[a][b] - narrow[a][b]) for a in wide for b in wide[a]))
    bound = exact.error_bound + compact.error_bound
    figures.at_most(f"{cards} cards, 16 bits on disk against 32 in memory, worst", error, bound)
