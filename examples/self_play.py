"""Train an agent by self-play under hidden bids, and plot its exact exploitability.

    python examples/self_play.py

It needs the `plot` extra, and train_agent.py beside it. In plain self-play the agent soon bids the
same way every time, which the best reply always beats. A reward for unlikely bids keeps it mixing,
and as that reward shrinks, its mixes move towards an equilibrium.
"""

import argparse
import os

os.environ.setdefault("OMP_NUM_THREADS", "1")  # See train_agent.py.

import numpy as np
from matplotlib.figure import Figure
from train_agent import GAMES, LEARNING_RATE, Agent

import gops
import gops.hidden
from gops.envs import BatchEnv

RULES = gops.Rules.preset("hidden", cards=5)
UPDATES = 3000
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.2, 0.07


def exploitability(agent):
    """What the best possible reply would win from the agent's mixes, from 0 to 1."""
    return gops.hidden.exploitability(
        RULES, lambda state: agent.mix(gops.hidden.view_of(RULES, state))
    )


def train(updates, points, seed):
    """Yields the number of games played and the exploitability, at even steps from start to end."""
    rng = np.random.default_rng(seed)
    env = BatchEnv(GAMES, RULES, seed=seed)  # With no opponent, the agent plays both seats.
    agent = Agent(env.observation_size, RULES.cards, rng)
    rates = np.linspace(LEARNING_RATE, 0, updates, endpoint=False)
    temperatures = np.geomspace(FIRST_TEMPERATURE, LAST_TEMPERATURE, updates)
    yield 0, exploitability(agent)
    for stretch in np.array_split(np.arange(updates), points):
        for update in stretch:
            agent.learn(env, rng, float(rates[update]), float(temperatures[update]))
        yield (stretch[-1] + 1) * GAMES, exploitability(agent)


def plot(curve, path):
    figure = Figure(figsize=(6.4, 4), dpi=130, layout="constrained")
    axes = figure.add_subplot(title=f"Self-play with hidden bids and {RULES.cards} cards")
    axes.plot(*zip(*curve, strict=True), "o-", markersize=3)
    axes.set(xlabel="games played", ylabel="exact exploitability", ylim=(0, None))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.locator_params("x", nbins=5)
    axes.grid(alpha=0.3)
    figure.savefig(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--updates", type=int, default=UPDATES, help=f"of {GAMES} games each")
    parser.add_argument("--points", type=int, default=20, help="how often to measure")
    parser.add_argument("--plot", default="self-play.png", help="the picture to write")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not 1 <= arguments.points <= arguments.updates:
        parser.error("--points must be from 1 to the number of updates")
    curve = []
    for games, value in train(arguments.updates, arguments.points, arguments.seed):
        print(f"{games:>10,} games  exploitability {value:.3f}", flush=True)
        curve.append((games, value))
    plot(curve, arguments.plot)
    print(f"Wrote {arguments.plot}")


if __name__ == "__main__":
    main()
