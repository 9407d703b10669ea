"""The coach under a fixed order of prizes, cancelled ties, hidden bids and more seats."""

from dataclasses import replace

import pytest

import gops
from gops import coach
from gops.solver import evaluate
from sample_games import random_game


@pytest.mark.parametrize("ties", ["carry", "first"])
@pytest.mark.parametrize("order", ["descending", "ascending"])
def test_a_fixed_order_is_exact_in_every_round_and_has_no_luck_of_the_deal(order, ties):
    game = gops.Game(gops.Rules(cards=10, ties=ties, prize_order=order), seed=1)
    assert coach.hint(game.view(0), laid_first=True).exact
    for bids in [(4, 4), (1, 2), (2, 1), (9, 9), (3, 5), (5, 3), (6, 6), (7, 10), (10, 8), (8, 7)]:
        game.play(*bids)
    rounds = coach.review(game).rounds
    assert all(entry.exact for entry in rounds)
    assert [entry.deal for entry in rounds] == pytest.approx([0] * 10, abs=1e-4)
    chances = [(evaluate(after) + 1) / 2 for after in game.positions()[1:]]
    assert [entry.chance for entry in rounds] == pytest.approx(chances, abs=1e-4)


def test_with_two_players_cancel_is_coached_as_carry():
    games = [gops.Game(gops.Rules(cards=4, ties=ties), seed=1) for ties in ("carry", "cancel")]
    for bids in [(2, 2), (4, 3), (1, 1), (3, 4)]:
        assert coach.hint(games[0].view(0)) == coach.hint(games[1].view(0))
        for game in games:
            game.play(*bids)
    assert coach.review(games[0]) == coach.review(games[1])


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (gops.Rules(cards=5, open_bids=False), "hidden bids"),
        (gops.Rules(5, players=4), "4 players"),
    ],
)
def test_what_has_no_values_gets_no_hint_and_no_review(rules, reason):
    with pytest.raises(gops.RulesError, match=reason):
        coach.hint(random_game(rules, 1, 2).view(0))
    with pytest.raises(gops.RulesError, match=reason):
        coach.review(random_game(rules, 1))


def test_games_with_hidden_bids_show_no_habits():
    def mirrored(rules):
        games = [gops.Game(rules, seed=seed) for seed in range(12)]
        for game in games:
            rng = gops.Rng(game.seed)
            while not game.over:
                game.play(game.view(0).prize, rng.choice(game.view(1).hand))
        return games

    rules = gops.Rules(cards=6)
    shown, hidden = mirrored(rules), mirrored(replace(rules, open_bids=False))
    assert coach.habits(shown)
    assert coach.readability(shown)
    assert (coach.habits(hidden), coach.readability(hidden)) == ([], None)
