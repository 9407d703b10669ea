"""Under hidden bids a seat learns who took each prize, and nothing more."""

import pickle
from collections import Counter
from itertools import permutations

import pytest
from scipy.stats import chisquare

import gops
from gops.engine._unseen import fitting_rounds
from sample_games import every_hidden_variant, random_game, replayed, with_other_hidden_bids


def everything_about(view):
    drawn = view.sample_position(gops.Rng(1))
    with pytest.raises(gops.RulesError, match="sample_position") as refusal:
        view.position()
    shown = repr(view), view._repr_html_(), str(refusal.value)
    return view, hash(view), pickle.dumps(view), view.hands, view.rounds, drawn, shown


@every_hidden_variant
def test_a_view_does_not_depend_on_the_cards_that_others_bid(rules):
    compared = 0
    for seed in range(12):
        game, seat = random_game(rules, seed, rounds=1 + seed), seed % rules.players
        if not game.over and (twin := with_other_hidden_bids(game, seat)):
            assert twin.rounds != game.rounds
            assert everything_about(twin.view(seat)) == everything_about(game.view(seat))
            compared += 1
    assert compared >= 3


@every_hidden_variant
def test_a_pickled_view_comes_back_whole(rules):
    for rounds in range(14):
        view = random_game(rules, rounds, rounds).view(1)
        loaded = pickle.loads(pickle.dumps(view))
        assert (loaded, repr(loaded)) == (view, repr(view))


@every_hidden_variant
@pytest.mark.parametrize("name", ["random", "normal", "mirror"])
def test_the_bids_that_are_drawn_give_the_seat_the_same_view(rules, name):
    """Copies of Normal and Mirror tie often, which leaves few histories that fit."""
    game, bot, rng = gops.Game(rules, seed=3), gops.create_bot(name), gops.Rng(3)
    while not game.over:
        view = game.view(0)
        assert replayed(game, [played.bids for played in fitting_rounds(view)]).view(0) == view
        drawn = view.sample_position(rng)
        assert (drawn.hands[0], drawn.scores, drawn.pot) == (view.hand, view.scores, view.pot)
        assert pickle.loads(pickle.dumps(drawn)) == drawn
        game.play(*(bot.bid(game.view(seat), rng) for seat in range(rules.players)))


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize("seat", [0, 1])
def test_it_finds_the_only_history_that_fits(players, seat):
    """One seat tops all the others by one, twelve times. No other bids would let it."""
    game = gops.Game(gops.Rules.preset("hidden", players=players))
    for card in range(1, 13):
        game.play(card + 1, *[card] * (players - 1))
    assert game.view(seat).sample_position(gops.Rng(1)) == game.positions()[-1]


def test_with_two_players_every_history_that_fits_is_as_likely():
    game = gops.Game(gops.Rules.preset("hidden", cards=7))
    for bids in [(5, 2), (3, 6), (4, 4), (7, 1)]:
        game.play(*bids)
    view, rng = game.view(0), gops.Rng(1)
    fitting = Counter(
        tuple(sorted({*range(1, 8)} - {*bids}))
        for bids in permutations(range(1, 8), 4)
        if bids[0] < 5 and bids[1] > 3 and bids[2] == 4 and bids[3] < 7
    )
    drawn = Counter(view.sample_position(rng).hands[1] for _ in range(5000))
    assert drawn.keys() == fitting.keys()
    expected = [5000 * fitting[hand] / fitting.total() for hand in drawn]
    assert chisquare(list(drawn.values()), expected).pvalue > 0.001


def test_with_more_players_it_draws_every_position_that_fits_and_no_other():
    rules = gops.Rules(cards=4, players=3, ties="cancel", open_bids=False)
    game = gops.Game(rules, seed=1)
    game.play(2, 4, 4)
    game.play(3, 1, 3)
    pairs = list(permutations(range(1, 5), 2))
    twins = [replayed(game, zip((2, 3), one, two, strict=True)) for one in pairs for two in pairs]
    fitting = {twin.positions()[-1] for twin in twins if twin.view(0) == game.view(0)}
    rng = gops.Rng(1)
    assert {game.view(0).sample_position(rng) for _ in range(1000)} == fitting


def test_with_open_bids_or_once_it_is_over_the_position_is_the_true_one():
    for game in random_game(gops.Rules(), 1, rounds=5), random_game(gops.Rules.preset("hidden"), 1):
        view = game.view(0)
        assert view.sample_position(gops.Rng(1)) == view.position() == game.positions()[-1]
        assert view.rounds == game.rounds


def test_drawing_needs_a_generator():
    with pytest.raises(gops.ArgumentError, match=r"rng must be a gops\.Rng"):
        gops.Game().view(0).sample_position(7)
