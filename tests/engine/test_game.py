import copy
import pickle
from collections import Counter
from dataclasses import FrozenInstanceError, replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

import gops
from oracle import Oracle
from sample_games import games, like, random_game, whole_family


def assert_agree(game, oracle):
    assert (game.over, game.winner) == (oracle.over, oracle.winner)
    assert game.scores == tuple(oracle.scores)
    for seat, hand in enumerate(oracle.hands):
        view = game.view(seat)
        assert (view.rules, view.seat, view.over) == (oracle.rules, seat, oracle.over)
        assert view.hand == view.hands[seat] == tuple(sorted(hand))
        assert (view.prize, view.pot, list(view.later)) == (oracle.prize, oracle.pot, oracle.later)
        assert view.stake == oracle.prize + oracle.pot
        assert view.scores == game.scores
        shown = [oracle.shows(other, seat) for other in range(oracle.rules.players)]
        assert view.hands == tuple(
            tuple(sorted(held)) if seen else ()
            for held, seen in zip(oracle.hands, shown, strict=True)
        )
        assert view.rounds == tuple(
            replace(
                played,
                bids=tuple(
                    bid if seen else 0 for bid, seen in zip(played.bids, shown, strict=True)
                ),
            )
            for played in game.rounds
        )


@whole_family
@settings(max_examples=20)
@given(data=st.data())
def test_every_round_agrees_with_the_oracle(rules, data):
    rules = data.draw(like(rules))
    suit = st.permutations(range(1, rules.cards + 1))
    prizes = rules.fixed_prizes or data.draw(suit)
    # Independent bids seldom tie twice in a row, so a seat may copy most of the first seat's.
    plans = [data.draw(suit)]
    for _ in range(1, rules.players):
        swap = data.draw(st.integers(0, rules.cards))
        plans.append(data.draw(suit | st.just(plans[0][:swap][::-1] + plans[0][swap:])))
    orders = st.none() | st.permutations(range(rules.players)).map(tuple)
    game, oracle, history = gops.Game(rules, seed=1, prizes=prizes), Oracle(rules, prizes), []
    assert_agree(game, oracle)
    while not oracle.over:
        bids, order = tuple(plan[len(history)] for plan in plans), data.draw(orders)
        played = game.play(*bids, order=order)
        if order is None and rules.ties == "first":
            order = played.order
            assert sorted(order) == list(range(rules.players))
        prize = oracle.prize
        stake, winner = oracle.play(bids, order)
        history.append(gops.Round(prize, stake, bids, winner, order))
        assert (played, game.rounds) == (history[-1], tuple(history))
        assert_agree(game, oracle)


def test_ties_in_a_row_add_up_and_a_last_tie_scores_for_nobody():
    game = gops.Game(gops.Rules(cards=5), prizes=[5, 4, 1, 2, 3])
    rounds = [game.play(*bids) for bids in [(1, 1), (2, 2), (4, 3), (3, 4), (5, 5)]]
    assert [played.stake for played in rounds] == [5, 9, 10, 2, 3]
    assert (game.scores, game.winner) == ((10, 2), 0)


def test_with_three_players_only_a_tie_for_the_highest_bid_counts():
    game = gops.Game(gops.Rules(cards=3, players=3), prizes=[1, 2, 3])
    assert game.play(1, 1, 2).winner == 2
    assert game.play(3, 3, 1).winner is None


def test_equal_bids_cancel_and_the_highest_that_is_left_wins():
    game = gops.Game(gops.Rules(cards=4, players=4, ties="cancel"), prizes=[1, 2, 3, 4])
    assert game.play(4, 4, 2, 1).winner == 2
    assert game.play(3, 3, 4, 4).winner is None
    assert game.play(1, 1, 1, 2) == gops.Round(3, 5, (1, 1, 1, 2), 3, None)


@pytest.mark.parametrize(("order", "prizes"), [("descending", (3, 2, 1)), ("ascending", (1, 2, 3))])
def test_a_fixed_order_is_the_only_deal(order, prizes):
    rules = gops.Rules(cards=3, prize_order=order)
    assert {gops.Game(rules, seed=seed).prizes for seed in range(9)} == {prizes}
    assert gops.Game(rules, prizes=prizes).prizes == rules.fixed_prizes == prizes
    with pytest.raises(gops.ArgumentError, match=f"prizes must be {order}"):
        gops.Game(rules, prizes=[2, 1, 3])


@pytest.mark.parametrize(("players", "target"), [(2, 46), (3, 31)])
def test_the_game_stops_exactly_at_the_target(players, target):
    rules = gops.Rules.preset("h2g2", players=players)
    assert rules.target == target
    won = {46: [13, 12, 11, 9, 1], 31: [13, 12, 5, 1]}[target]
    game = gops.Game(rules, prizes=won + [card for card in range(1, 14) if card not in won])
    for index in range(len(won)):
        assert not game.over
        game.play(13 - index, *[1 + index] * (players - 1))
    assert (game.over, game.scores[0], game.winner) == (True, target, 0)


def test_every_deal_is_as_likely_as_any_other():
    rules = gops.Rules(cards=4)
    deals = Counter(gops.Game(rules, seed=seed).prizes for seed in range(12_000))
    assert set(deals) == set(permutations(range(1, 5)))
    assert chisquare(list(deals.values())).pvalue > 0.001


def test_who_laid_first_is_drawn_fairly_and_afresh_each_round():
    rules = gops.Rules(cards=2, players=3, ties="first")
    orders = Counter(
        tuple(played.order for played in random_game(rules, seed).rounds) for seed in range(3600)
    )
    assert len(orders) == 6 * 6
    assert chisquare(list(orders.values())).pvalue > 0.001


def test_a_game_without_a_seed_is_fresh_and_can_be_repeated():
    game = gops.Game()
    assert game.seed != gops.Game().seed
    assert gops.Game(seed=game.seed).prizes == game.prizes


@pytest.mark.parametrize(
    ("bids", "order", "cause"),
    [
        ((2, 1), None, "seat 1 bid 1, but holds 2 3"),
        ((0, 2), None, "seat 0 bid 0, but holds 1 2"),
        ((2, 34), None, "seat 1 bid 34"),
        ((2, 10**5000), None, "a huge number"),
        ((2, 2.0), None, "not a card number"),
        ((True, 2), None, "not a card number"),
        (("2", 2), None, "not a card number"),
        ((2,), None, "2 players make 2 bids, not 1"),
        ((2, 2, 2), None, "2 players make 2 bids, not 3"),
        ((2, 2), (0, 0), "order must hold each of 0 to 1 once"),
        ((2, 2), 1, "order must hold"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_play_names_the_cause_and_changes_nothing(bids, order, cause):
    game = gops.Game(gops.Rules(cards=3), seed=1)
    game.play(3, 1)
    before = game.record(), game.view(0).hands
    with pytest.raises(gops.ArgumentError, match=cause):
        game.play(*bids, order=order)
    assert (game.record(), game.view(0).hands) == before


def test_nothing_is_played_after_the_end():
    game = gops.Game(gops.Rules(cards=3, first_to_target=True), prizes=[3, 1, 2])
    game.play(3, 1)
    game.play(2, 2)
    game.play(1, 3)
    with pytest.raises(gops.IllegalBidError, match="over"):
        game.play(1, 1)


def test_numpy_integers_are_cards():
    game = gops.Game(gops.Rules(cards=np.int64(3)), seed=np.uint64(1), prizes=np.array([3, 1, 2]))
    assert game.play(np.int8(3), np.int64(1)) == gops.Round(3, 3, (3, 1), 0, None)


@pytest.mark.parametrize("prizes", [[1, 2], [1, 2, 2], [0, 1, 2], [1, 2, 3, 4], "123", 3])
def test_prizes_must_be_the_whole_suit(prizes):
    with pytest.raises(gops.ArgumentError, match="each of 1 to 3 once"):
        gops.Game(gops.Rules(cards=3), prizes=prizes)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
@settings(max_examples=50)
@given(game=games())
def test_a_copy_goes_on_the_same_way_and_apart(duplicate, game):
    twin, before = duplicate(game), game.record()
    for each in (twin, game):
        assert each.record() == before
        while not each.over:
            each.play(*(hand[0] for hand in each.positions()[-1].hands))
    assert twin.record() == game.record()


def test_a_round_is_frozen():
    with pytest.raises(FrozenInstanceError):
        gops.Game().play(1, 2).winner = 0


def test_a_game_restarted_while_its_bids_are_read_refuses_them():
    rules = gops.Rules(cards=3)
    game = gops.Game(rules, seed=1)
    game.play(1, 1)

    class Restarts:
        def __index__(self):
            game.__init__(rules, seed=1)
            game.play(1, 2)
            return 2

    with pytest.raises(gops.IllegalBidError, match="moved on"):
        game.play(2, Restarts())
    assert game.view(0).hands == ((2, 3), (1, 3))


def test_positions_are_those_that_the_game_went_through():
    game = gops.Game(gops.Rules(cards=4, ties="first"), seed=3)
    seen = [game.view(0).position()]
    for bids in [(2, 2), (4, 1), (1, 3), (3, 4)]:
        assert game.positions() == tuple(seen)
        game.play(*bids)
        seen.append(game.view(0).position())
    assert game.positions() == tuple(seen)
    assert game.positions()[-1].over
