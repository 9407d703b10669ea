"""Whole games, round by round, against an independent implementation."""

import random
from itertools import product

import pytest

import gops
from extras import import_openspiel

pyspiel = import_openspiel()

POINTS_ORDERS = {"shuffled": "random", "descending": "descending", "ascending": "ascending"}
DECKS = (2, 3, 5, 8, 13)


def compare_game(rules, seed, for_points, to_win, known):
    """`known` gathers pairs of what a seat knows here and there."""
    game, rng, seats = gops.Game(rules, seed=seed), random.Random(seed), range(rules.players)
    state = for_points.new_initial_state()
    for _ in range(rules.cards - 1):
        views = [game.view(seat) for seat in seats]
        if rules.prize_order == "shuffled":
            assert state.legal_actions() == sorted(p - 1 for p in (views[0].prize, *views[0].later))
            state.apply_action(views[0].prize - 1)
        for view in views:
            assert state.legal_actions(view.seat) == [card - 1 for card in view.hand]
        known.add((views[-1], state.information_state_string(seats[-1])))
        bids = [rng.choice(view.hand) for view in views]
        game.play(*bids)
        state.apply_actions([bid - 1 for bid in bids])
    game.play(*(game.view(seat).hand[0] for seat in seats))  # OpenSpiel plays this one itself.
    assert game.over
    assert list(game.scores) == state.returns()
    payoffs = to_win.deserialize_state(state.serialize()).returns()
    assert game.winner == (payoffs.index(1) if 1 in payoffs else None)


@pytest.mark.parametrize(
    ("players", "prize_order", "open_bids"),
    list(product(range(2, 7), POINTS_ORDERS, (True, False))),
)
@pytest.mark.parametrize("games", [8, pytest.param(200, marks=pytest.mark.slow)])
def test_games_with_discarded_ties_go_as_in_openspiel(players, prize_order, open_bids, games):
    for cards in DECKS:
        rules = gops.Rules(cards, players, "discard", prize_order=prize_order, open_bids=open_bids)
        parameters = {
            "num_cards": cards,
            "players": players,
            "points_order": POINTS_ORDERS[prize_order],
            "imp_info": not open_bids,
        }
        for_points = pyspiel.load_game("goofspiel", parameters | {"returns_type": "total_points"})
        to_win, known = pyspiel.load_game("goofspiel", parameters), set()
        for seed in range(games):
            compare_game(rules, seed, for_points, to_win, known)
        if not open_bids:  # A seat can tell two games apart here just when it can there.
            views, texts = zip(*known, strict=True)
            assert len(set(views)) == len(set(texts)) == len(known)
