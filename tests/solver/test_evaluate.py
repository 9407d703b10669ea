from itertools import product
from statistics import fmean

import pytest

import gops
from gops.solver import analyse_position, analyse_view, evaluate
from sample_games import random_game
from sampling import sample_views

every_problem = pytest.mark.parametrize(
    ("ties", "objective"), list(product(("carry", "discard", "first"), ("win", "points")))
)


@every_problem
def test_a_payoff_is_the_mean_value_of_the_positions_after_it(ties, objective):
    for view in sample_views(gops.Rules(ties=ties), (1, 2, 4), 6, seed=1):
        position, seat = view.position(), view.seat
        found = analyse_position(position, seat, objective=objective)
        assert found == analyse_view(view, objective=objective)
        for bids in product(*position.hands):
            values = [
                evaluate(position.after(*bids, prize=prize, order=order), seat, objective=objective)
                for prize in position.later or [None]
                for order in ([0, 1], [1, 0])
            ]
            payoff = found.payoffs[bids[seat]][bids[1 - seat]]
            assert payoff == pytest.approx(fmean(values), abs=1e-4)


@pytest.mark.parametrize(
    ("objective", "cards", "error"),
    [("win", 6, 1e-5), ("win", 7, 0.05), ("points", 6, 1e-4), ("points", 8, 1e-4)],
)
def test_a_quick_value_is_exact_in_the_endgame_and_close_before(objective, cards, error):
    for view in sample_views(gops.Rules(), [cards], 6, seed=2):
        close = pytest.approx(analyse_view(view, objective=objective).value, abs=error)
        assert evaluate(view.position(), view.seat, objective=objective) == close
        assert -evaluate(view.position(), 1 - view.seat, objective=objective) == close


@every_problem
@pytest.mark.parametrize("cards", [1, 4, 6, 8])
def test_many_positions_get_the_values_that_each_gets_alone(ties, objective, cards):
    (view,) = sample_views(gops.Rules(ties=ties), [cards], 1, seed=3)
    position, rng = view.position(), gops.Rng(1)
    children = [
        position.after(*bids, prize=prize, rng=rng)
        for bids in product(*(hand[::2] for hand in position.hands))
        for prize in position.later[:2] or [None]
    ]
    alone = [evaluate(child, 1, objective=objective) for child in children]
    assert evaluate(children, 1, objective=objective) == alone


@pytest.mark.parametrize("ties", ["carry", "discard"])
def test_a_list_may_mix_rules_sizes_and_made_up_leads(ties):
    rules = gops.Rules(ties=ties)
    made_up = [
        gops.Position([[1, 5, 9], [2, 5, 8]], prize, [1, 2], scores=scores, rules=rules)
        for prize, scores in [(3, (0, 1)), (4, (84, 0)), (4, (0, 84)), (5, (2, 0)), (6, (2, 2))]
    ]
    others = [gops.Rules(), gops.Rules(cards=9, prize_order="ascending")]
    played = [each for other in others for each in random_game(other, 1).positions()]
    positions = [*made_up[:2], *played, *made_up[2:]]
    assert evaluate(iter(positions)) == [evaluate(position) for position in positions]
    assert evaluate([]) == []
    with pytest.raises(gops.ArgumentError, match=r"must be a gops\.Position, not 5"):
        evaluate([positions[0], 5])


def test_a_game_that_stopped_at_its_target_has_a_value_but_no_bid():
    game = random_game(gops.Rules(first_to_target=True), 1)
    position = game.view(0).position()
    assert position.later
    assert (evaluate(position, game.winner), evaluate(position, 1 - game.winner)) == (1, -1)
    with pytest.raises(gops.PositionError, match="the game is over"):
        analyse_position(position)


@pytest.mark.parametrize("function", [evaluate, analyse_position])
def test_what_has_no_value_is_named(function):
    with pytest.raises(gops.RulesError, match="3 players"):
        function(gops.Game(gops.Rules(players=3)).view(0).position())
    with pytest.raises(gops.ArgumentError, match=r"must be a gops\.Position"):
        function(gops.Game().view(0))
    with pytest.raises(gops.ArgumentError, match="seat must be"):
        function(gops.Game().view(0).position(), 2)
