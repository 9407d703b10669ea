"""How long Hard and Crazy think."""

import os
import subprocess
import sys
import time

import numpy as np
import pytest
from baselines import openspiel_games_per_second

import gops
from gops.kernel._kernel import kernels

# In times OpenSpiel's games a second. The vector kernels must do twice as well as plain C.
ROLLOUT_TARGETS = {"avx512": 400, "avx2": 400, "neon": 200, "portable": 200}
TIME_ROLLOUTS = """
import time, timeit, gops
bot, view, rng = gops.bots.Hard(rollouts=130_000), gops.Game(seed=1).view(0), gops.Rng(1)
seconds = timeit.repeat(lambda: bot.bid(view, rng), timer=time.process_time, number=1, repeat=10)
print(bot.rollouts / min(seconds))
"""


def rollouts_a_second(kernel):
    environment = os.environ | {"GOPS_KERNEL": kernel}
    return float(subprocess.check_output([sys.executable, "-c", TIME_ROLLOUTS], env=environment))


@pytest.mark.parametrize("kernel", kernels())
def test_hard_rollouts(figures, kernel):
    rate, peer = rollouts_a_second(kernel), openspiel_games_per_second()
    figures.note(f"Hard, whole-game rollouts a second, {kernel}", rate)
    figures.at_least(
        f"  over OpenSpiel's {peer:,.0f} games a second", rate / peer, ROLLOUT_TARGETS[kernel]
    )


@pytest.mark.parametrize("open_bids", [True, False], ids=["open", "hidden"])
@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize(("name", "mean", "worst"), [("hard", 5, 5), ("crazy", 1, 50)])
def test_time_for_a_bid(figures, name, mean, worst, players, open_bids):
    """Against itself, because close matches take the most thought."""
    bot, other, rng, times = gops.create_bot(name), gops.create_bot(name), gops.Rng(1), []
    for seed in range(100 if open_bids else 30):
        game = gops.Game(gops.Rules(players=players, open_bids=open_bids), seed=seed)
        while not game.over:
            view, started = game.view(0), time.thread_time()
            bid = bot.bid(view, rng)
            times.append(1000 * (time.thread_time() - started))
            game.play(bid, *(other.bid(game.view(seat), rng) for seat in range(1, players)))
    if open_bids:
        figures.at_most(f"{name}, {players} players: mean ms a bid", np.mean(times), mean)
    else:
        figures.note(f"{name}, {players} players, hidden bids: mean ms a bid", np.mean(times))
    figures.at_most("  worst", max(times), worst if open_bids else 50)
