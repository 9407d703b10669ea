"""Checks of the 13-card table, and Crazy against it. Set GOPS_TABLE to the table's folder."""

import os

import numpy as np
import pytest
from visits import against_table, report_against_table

import gops
from gops.solver import Table, analyse, analyse_view
from gops.solver._payoffs import Payoffs
from minimax import game_value, guarantee
from sampling import sample_views

ERROR_BOUND = 1e-3
STEP_BOUND = 4e-5  # What one layer may add: a 16-bit step and a duality gap.


@pytest.fixture(scope="module")
def table():
    if "GOPS_TABLE" not in os.environ:
        pytest.skip("set GOPS_TABLE to the folder of: gops solve --out DIR")
    return Table(os.environ["GOPS_TABLE"])


@pytest.mark.parametrize(("hands", "count"), [(range(1, 9), 3000), ([9], 50)], ids=["1-8", "9"])
def test_positions_agree_with_solving_them_alone(table, figures, hands, count):
    if hands[0] <= table._problem.lowest_layer:
        pytest.skip("a slim table leaves these out")
    error = 0.0
    for view in sample_views(gops.Rules(), hands, count, seed=13):
        position = (view.hand, view.hands[1 - view.seat], view.later, view.stake, view.lead)
        stored = table._layers.matrix(*position)
        alone, _ = Payoffs(True).matrix(view.rules, len(view.hand), *position)
        error = max(error, abs(np.subtract(stored, alone)).max())
    name = f"{count:,} positions of up to {hands[-1]} cards, table against no table"
    figures.at_most(name, error, ERROR_BOUND)


def payoffs_of(analysis):
    return [list(row.values()) for row in analysis.payoffs.values()]


@pytest.mark.parametrize(("cards", "count"), [(13, 200), (12, 200), (11, 200), (10, 200), (9, 40)])
def test_one_step_of_recursion_through_scipy(table, figures, cards, count):
    """A stored value is the mean, over the next prizes, of games made of the values below it.

    The rules, the mean and the linear programs are not the solver's. Only the look-ups are.
    """
    rng, errors = gops.Rng(cards), []
    for view in sample_views(gops.Rules(), [cards], count, seed=cards):
        hands = view.hand, view.hands[1 - view.seat]
        bid, reply = map(rng.choice, hands)
        stored = analyse_view(view, table=table).payoffs[bid][reply]
        rest = set(hands[0]) - {bid}, set(hands[1]) - {reply}
        pot = view.stake if bid == reply else 0
        lead = view.lead + view.stake * ((bid > reply) - (bid < reply))
        deals = [
            analyse(*rest, prize, set(view.later) - {prize}, pot=pot, lead=lead, table=table)
            for prize in view.later
        ]
        assert all(found.exact for found in deals)
        errors.append(abs(stored - np.mean([game_value(payoffs_of(found)) for found in deals])))
    name = f"{count} values with {cards - 1} cards left, against one step through linprog"
    figures.at_most(name, max(errors), STEP_BOUND)


def test_first_bids_agree_with_scipy(table, figures):
    error = 0.0
    for prize in range(1, 14):
        deal = [prize, *(card for card in range(1, 14) if card != prize)]
        found = analyse_view(gops.Game(prizes=deal).view(0), table=table)
        value = game_value(payoffs_of(found))
        error = max(
            error, abs(found.value - value), value - guarantee(found.strategy, found.payoffs)
        )
    figures.at_most("first-bid values and mixes against linprog", error, 1e-6)


@pytest.mark.parametrize(
    ("spec", "opponent", "target"),
    [
        ("crazy:exploit=0,exact=8", "the punisher", 0.493),
        ("crazy:exact=8", "the punisher", 0.49),
        ("crazy:exploit=0", "the punisher", 0.49),
        ("crazy", "the punisher", 0.485),
        ("crazy", "perfect", 0.485),
    ],
)
def test_crazy(table, figures, spec, opponent, target):
    scores = against_table(spec, table, 150, punish=opponent != "perfect")
    report_against_table(figures, f"{spec} against {opponent}, 13 cards", scores, target)
