import json
import shutil
from itertools import product

import pytest

import gops
import gops.arena
from gops.solver import Table, analyse, analyse_position, analyse_view, evaluate, solve, whole
from minimax import position_value
from sample_tables import DATA
from sampling import sample_views

ORDERS = ("descending", "ascending")
every_problem = pytest.mark.parametrize(
    ("order", "ties", "objective"),
    list(product(ORDERS, ("carry", "discard", "first"), ("win", "points"))),
)


def plain_value(view, objective):
    rules, hands = view.rules, (view.hand, view.hands[1 - view.seat])
    position = (*hands, view.prize, view.later, view.pot, view.lead)
    return position_value(rules.ties, objective, *position, order=rules.prize_order)


@every_problem
def test_a_table_and_a_solve_on_the_spot_match_plain_recursion(order, ties, objective):
    rules = gops.Rules(cards=7, ties=ties, prize_order=order)
    table = solve(rules, objective, keep=True).table
    for view in sample_views(rules, (3, 4), 2, seed=1):
        expected = pytest.approx(plain_value(view, objective), abs=1e-4)
        assert analyse_view(view, objective=objective).value == expected
        assert analyse_view(view, objective=objective, table=table).value == expected


@every_problem
def test_every_round_is_exact_and_each_payoff_is_the_next_value(order, ties, objective):
    rules = gops.Rules(cards=10, ties=ties, prize_order=order)
    for view in sample_views(rules, (10, 7), 2, seed=2):
        found = analyse_position(view.position(), objective=objective)
        assert found.exact
        for bids in product(*(hand[::3] for hand in view.hands)):
            after = (view.position().after(*bids, order=laid) for laid in ([0, 1], [1, 0]))
            mean = sum(evaluate(each, objective=objective) for each in after) / 2
            assert found.payoffs[bids[0]][bids[1]] == pytest.approx(mean, abs=1e-4)


@pytest.mark.parametrize("order", ORDERS)
def test_a_best_response_that_knows_the_order_takes_nothing_from_perfect(order):
    rules, perfect, known = gops.Rules(cards=7, prize_order=order), gops.bots.Perfect(), {}

    def taken(position, rounds):
        if position.over:
            return {0: -1, None: 0, 1: 1}[position.winner]
        if position not in known:
            game = gops.Game(rules, seed=0)
            for bids in rounds:
                game.play(*bids)
            mix = perfect.policy(game.view(0)).items()
            known[position] = max(
                sum(
                    p * taken(position.after(bid, reply), (*rounds, (bid, reply))) for bid, p in mix
                )
                for reply in position.hands[1]
            )
        return known[position]

    assert taken(gops.Game(rules).view(0).position(), ()) == pytest.approx(0, abs=1e-5)


def test_a_process_solves_each_game_once():
    rules = gops.Rules(cards=10, prize_order="descending")
    whole._kept_layers.cache_clear()
    for same in (rules, gops.Rules(cards=10, ties="cancel", prize_order="descending")):
        view = gops.Game(same).view(0)
        for name in ("perfect", "crazy:exploit=0"):
            assert gops.create_bot(name).policy(view) == pytest.approx(
                {card: share for card, share in analyse_view(view).strategy.items() if share}
            )
    assert whole._kept_layers.cache_info().misses == 1


def test_a_made_up_position_is_exact_too():
    """No play gives a lead of 2 or a pot of 3 once only the ten is gone."""
    rules, hand = gops.Rules(cards=10, prize_order="descending"), range(1, 10)
    in_full = analyse(hand, hand, 9, lead=2, table=solve(rules, keep=True).table)
    found = analyse(hand, hand, 9, lead=2, rules=rules)
    assert found.exact
    assert found.value == pytest.approx(in_full.value, abs=1e-5)
    assert analyse(hand, hand, 9, pot=3, lead=1, rules=rules).exact


def test_prizes_against_the_order_are_refused():
    rules = gops.Rules(prize_order="ascending")
    with pytest.raises(gops.PositionError, match="those left must be 12 13"):
        analyse([1, 2], [3, 4], 13, [12], rules=rules)


@pytest.mark.parametrize(("order", "prize"), [("descending", 5), ("ascending", 1)])
def test_there_is_one_first_prize(order, prize):
    rules = gops.Rules(cards=5, prize_order=order)
    solved = solve(rules)
    assert solved.first_prizes == (prize,)
    expected = analyse_view(gops.Game(rules).view(0)).strategy.values()
    assert solved.first_bids == (pytest.approx(tuple(expected), abs=1e-4),)


def test_a_version_3_table_opens_and_refuses_another_order(tmp_path):
    folder = shutil.copytree(DATA / "tables-v3/descending", tmp_path / "table")
    table, rules = Table(folder), gops.Rules(cards=4, prize_order="descending")
    assert json.loads((folder / "table.json").read_text())["version"] == 3
    for view in sample_views(rules, range(1, 5), 8, seed=1):
        spot = (view.hand, view.hands[1 - view.seat], view.later, view.stake, view.lead)
        expected = analyse_view(view).payoffs.values()
        for row, exact in zip(table._layers.matrix(*spot), expected, strict=True):
            assert row == pytest.approx(list(exact.values()), abs=1e-5)
    for order in ("shuffled", "ascending"):
        other = gops.Rules(cards=4, prize_order=order)
        with pytest.raises(gops.TableError, match="prizes descending"):
            analyse_view(gops.Game(other).view(0), table=table)
        with pytest.raises(gops.TableError, match="prizes descending"):
            solve(other, out=folder)


def test_with_two_players_cancel_is_carry():
    carry, cancel = (gops.Rules(cards=5, ties=ties) for ties in ("carry", "cancel"))
    solved = solve(cancel, keep=True)
    assert (solved.first_bids, solved.table.ties) == (solve(carry).first_bids, "carry")
    position = ([1, 2, 4], [2, 3, 5], 3, [1, 2])
    found = analyse(*position, pot=4, rules=cancel, table=solved.table)
    assert found.value == pytest.approx(analyse(*position, pot=4, rules=carry).value, abs=1e-5)
    assert evaluate(gops.Game(gops.Rules(ties="cancel"), seed=1).view(0).position()) == evaluate(
        gops.Game(seed=1).view(0).position()
    )


def test_hidden_bids_are_refused_with_the_reason():
    view = gops.Game(gops.Rules.preset("hidden", cards=4)).view(0)
    for refused in (
        lambda: solve(view.rules),
        lambda: analyse_view(view),
        lambda: evaluate(view.sample_position(gops.Rng(1))),
    ):
        with pytest.raises(gops.RulesError, match="with hidden bids"):
            refused()


def test_an_adjusted_score_has_no_luck_left_between_perfect_players():
    rules = gops.Rules(cards=9, ties="first", prize_order="descending")
    result = gops.arena.match("perfect", "perfect", rules=rules, games=41, seed=1, adjust=True)
    assert result.score != 0.5
    assert result.adjusted.score == pytest.approx(0.5, abs=1e-3)
