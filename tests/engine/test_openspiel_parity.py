"""Whole games, round by round, against an independent implementation."""

import random

import pytest

import gops
from extras import import_openspiel

pyspiel = import_openspiel()


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("cards", [2, 3, 5, 8, 13])
def test_games_with_discarded_ties_score_as_in_openspiel(players, cards):
    rules, rng = gops.Rules(cards, players, "discard"), random.Random(cards)
    spiel = f"goofspiel(num_cards={cards},players={players},returns_type=%s)"
    for_points, to_win = (
        pyspiel.load_game(spiel % "total_points"),
        pyspiel.load_game(spiel % "win_loss"),
    )
    for seed in range(100):
        game = gops.Game(rules, seed=seed)
        states = for_points.new_initial_state(), to_win.new_initial_state()
        for _ in range(cards - 1):
            view = game.view(0)
            bids = [rng.choice(hand) for hand in view.hands]
            game.play(*bids)
            for state in states:
                assert state.legal_actions() == sorted(p - 1 for p in (view.prize, *view.later))
                state.apply_action(view.prize - 1)
                for seat, hand in enumerate(view.hands):
                    assert state.legal_actions(seat) == [card - 1 for card in hand]
                state.apply_actions([bid - 1 for bid in bids])
        game.play(*(card for (card,) in game.view(0).hands))  # OpenSpiel plays this one itself.
        assert game.over
        assert list(game.scores) == states[0].returns()
        outright = [seat for seat, payoff in enumerate(states[1].returns()) if payoff == 1]
        assert game.winner == (outright[0] if outright else None)
