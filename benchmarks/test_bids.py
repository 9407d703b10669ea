"""How long Hard and Crazy think."""

import time

import numpy as np
import pytest
from baselines import openspiel_games_per_second

import gops


def test_hard_rollouts(benchmark, figures):
    bot, rng = gops.bots.Hard(rollouts=130_000), gops.Rng(1)
    benchmark(bot.bid, gops.Game(seed=1).view(0), rng)
    rate, baseline = bot.rollouts / benchmark.stats["median"], openspiel_games_per_second()
    figures.note("Hard, whole-game rollouts a second", rate)
    figures.at_least(f"  over OpenSpiel's {baseline:,.0f} games a second", rate / baseline, 30)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(("name", "mean", "worst"), [("hard", 5, 5), ("crazy", 1, 50)])
def test_time_for_a_bid(figures, name, mean, worst, players):
    """Against itself, because close matches take the most thought."""
    bot, other, rng, times = gops.create_bot(name), gops.create_bot(name), gops.Rng(1), []
    for seed in range(100):
        game = gops.Game(gops.Rules(players=players), seed=seed)
        while not game.over:
            view, started = game.view(0), time.thread_time()
            bid = bot.bid(view, rng)
            times.append(1000 * (time.thread_time() - started))
            game.play(bid, *(other.bid(game.view(seat), rng) for seat in range(1, players)))
    figures.at_most(f"{name}, {players} players: mean ms a bid", np.mean(times), mean)
    figures.at_most("  worst", max(times), worst)
