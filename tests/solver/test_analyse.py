import csv
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import gops
from gops.solver import analyse, analyse_view, solve
from minimax import guarantee, position_value
from sampling import sample_views

DATA = Path(__file__).parents[1] / "data"
DECK = range(1, 14)


def read_positions(name):
    with (DATA / name).open() as file:
        for row in csv.DictReader(file):
            mine, theirs, later = ([*map(int, row[k].split())] for k in ("mine", "theirs", "later"))
            options = {key: int(row[key]) for key in ("pot", "lead")}
            options |= {"rules": gops.Rules(ties=row["ties"]), "objective": row["objective"]}
            yield analyse(mine, theirs, int(row["prize"]), later, **options), float(row["value"])


def test_reference_positions(kernel):
    found = list(read_positions("positions.csv"))
    assert len(found) == 60
    for analysis, value in found:
        assert analysis.exact
        assert analysis.value == pytest.approx(value, abs=1e-5)
        assert guarantee(analysis.strategy, analysis.payoffs) == pytest.approx(value, abs=1e-5)
        assert max(analysis.worth.values()) == pytest.approx(value, abs=1e-5)


def test_the_published_two_card_position():
    found = analyse([2, 4], [1, 3], 13, [12], rules=gops.Rules(ties="discard"), objective="points")
    assert found.value == pytest.approx(12.52, abs=1e-5)


@pytest.mark.parametrize("objective", ["win", "points"])
@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_agrees_with_plain_recursion(ties, objective):
    for view in sample_views(gops.Rules(cards=6, ties=ties), [3, 3, 2, 1, 3], 5, seed=3):
        other = 1 - view.seat
        lead = view.scores[view.seat] - view.scores[other]
        position = (view.hand, view.hands[other], view.prize, view.later, view.pot, lead)
        expected = position_value(ties, objective, *position)
        assert analyse_view(view, objective=objective).value == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("objective", ["win", "points"])
@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_a_table_agrees_with_solving_from_the_position(ties, objective):
    rules = gops.Rules(cards=7, ties=ties)
    table = solve(rules, objective, keep=True).table
    for view in sample_views(
        rules, range(1, 8), 70, seed=5, players=("mirror", "normal", "random")
    ):
        lead = view.scores[view.seat] - view.scores[1 - view.seat]
        looked_up = table._layers.matrix(
            view.hand, view.hands[1 - view.seat], view.later, view.stake, lead
        )
        solved = analyse_view(view, objective=objective).payoffs
        expected = [list(row.values()) for row in solved.values()]
        np.testing.assert_allclose(looked_up, expected, atol=1e-5)


def test_a_position_outside_the_table_is_solved_directly():
    table = solve(gops.Rules(cards=5), keep=True).table
    position = ([1, 2, 5], [2, 3, 4], 3, [1, 4])  # With 7 points gone, a lead of 0 cannot arise.
    found = analyse(*position, table=table)
    assert found.exact
    assert found.value == pytest.approx(position_value("carry", "win", *position), abs=1e-6)


def test_only_a_forced_win_is_worth_exactly_one():
    assert analyse([1, 2, 13], [3, 4, 5], 13, [1, 2], lead=-8).value == 1
    assert analyse([1, 2, 13], [3, 4, 5], 13, [1, 2], lead=-10).value == 0


def test_eight_cards_are_exact_and_nine_are_estimated():
    assert analyse(DECK[:8], DECK[1:9], 13, DECK[:7]).exact
    assert not analyse(DECK[:9], DECK[1:10], 13, DECK[:8]).exact


@pytest.mark.parametrize(
    ("cards", "objective", "tolerance"), [(9, "win", 0.01), (10, "points", 0.1)]
)
@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_estimates_are_close_in_every_rule_set(cards, ties, objective, tolerance):
    rules = gops.Rules(cards=cards, ties=ties)
    table, errors = solve(rules, objective, keep=True).table, []
    for view in sample_views(rules, [9], 20, seed=11):
        guess, exact = (analyse_view(view, objective=objective, table=t) for t in (None, table))
        assert exact.exact
        assert not guess.exact
        errors += [
            guess.payoffs[a][b] - exact.payoffs[a][b]
            for a, b in product(exact.strategy, exact.their_strategy)
        ]
    assert np.abs(errors).mean() < tolerance


def test_every_kernel_gives_the_same_estimate(kernel):
    from gops.kernel._kernel import use_kernel

    position = (DECK[:10], DECK[1:11], 13, DECK[:9])
    value = analyse(*position, lead=12).value
    use_kernel("portable")
    assert analyse(*position, lead=12).value == pytest.approx(value, abs=1e-4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"mine": [1]}, "differ in size"),
        ({"mine": [], "theirs": [], "later": []}, "empty"),
        ({"mine": [2, 2]}, "card 2 is in my hand twice"),
        ({"theirs": [1, 14]}, "their hand must be a whole number from 1 to 13"),
        ({"mine": 7}, "list of cards"),
        ({"mine": iter(int, 1)}, "whole number"),
        ({"later": [13]}, "also among the later prizes"),
        ({"later": []}, "must number 1, not 0"),
        ({"prize": "K"}, "the prize must be"),
        ({"pot": -1}, "the pot must be"),
        ({"pot": 3, "rules": gops.Rules(ties="discard")}, "only when ties carry"),
        ({"pot": 30, "lead": -37}, "than the 66 played so far"),
        ({"lead": 10**30}, "the lead must be"),
        ({"rules": gops.Rules(cards=5)}, "from 1 to 5"),
        ({"rules": gops.Rules(players=3)}, "no minimax value"),
        ({"rules": gops.Rules(first_to_target=True), "objective": "points"}, "not for points"),
        ({"objective": "fun"}, "win or points"),
        ({"table": 3}, "must be a Table"),
    ],
)
def test_an_impossible_position_names_its_cause(change, cause):
    position = {"mine": [2, 4], "theirs": [1, 3], "prize": 13, "later": [12]}
    with pytest.raises(gops.ArgumentError, match=cause):
        analyse(**position | change)
