import runpy
from pathlib import Path

import pytest

import gops
from gops.solver import analyse_view
from sample_games import random_game

TreeSearch = runpy.run_path(Path(__file__).parents[2] / "examples" / "tree_search.py")["TreeSearch"]


def play(rules, seed, bot, opponent):
    """The bot takes each seat in turn, from one seed to the next. Returns whether it won."""
    game, rng, own = gops.Game(rules, seed=seed), gops.Rng(seed), seed % rules.players
    bots = [bot if seat == own else gops.create_bot(opponent) for seat in range(rules.players)]
    while not game.over:
        game.play(*(each.bid(game.view(seat), rng) for seat, each in enumerate(bots)))
    return game.winner == own


@pytest.mark.parametrize(
    "rules",
    [
        gops.Rules(cards=7),
        gops.Rules.preset("h2g2", cards=7, players=3),
        gops.Rules.preset("hidden", cards=7),
    ],
    ids=["2", "3", "hidden"],
)
def test_it_beats_random_play(rules):
    wins = sum(play(rules, seed, TreeSearch(simulations=60), "random") for seed in range(100))
    assert wins > 100 / rules.players + 15  # Three standard deviations above luck.


def test_it_takes_a_forced_win():
    took = []
    for seed in range(100):
        view = random_game(gops.Rules(cards=5), seed, 2).view(seed % 2)
        payoffs = analyse_view(view).payoffs
        winning = [card for card in view.hand if min(payoffs[card].values()) == 1]
        if len(winning) == 1:
            took.append(TreeSearch().bid(view, gops.Rng(seed)) in winning)
    assert len(took) >= 5
    assert all(took)
