"""The batched environment's speed, the training example, and OpenSpiel's MCTS on the ladder."""

import random
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from baselines import best_rate, measured, openspiel_game

import gops
import gops.arena
from extras import import_openspiel
from gops.bots import LEVELS
from gops.envs import BatchEnv

GAMES = 4096
EXAMPLES = Path(__file__).parents[1] / "examples"


def openspiel_steps_per_second():
    """Rounds of two random bids through `rl_environment`, whose resets do not count as steps."""
    rl_environment = import_openspiel("open_spiel.python.rl_environment")
    env, rng = rl_environment.Environment(openspiel_game()), random.Random(1)

    def play(steps):
        now = env.reset()
        for _ in range(steps):
            if now.last():
                now = env.reset()
            now = env.step([rng.choice(legal) for legal in now.observations["legal_actions"]])

    return best_rate(play, 10_000)


@pytest.mark.parametrize("opponent", [None, "random", "normal"])
def test_batch_speed(benchmark, figures, opponent):
    """A step is one round of one game. As for the baseline, choosing the actions is timed too."""
    env, rng = BatchEnv(GAMES, opponent=opponent, seed=1), np.random.default_rng(1)
    suits = np.broadcast_to(np.arange(13), env.reset().masks.shape)

    def play_games():
        for actions in np.moveaxis(rng.permuted(suits, axis=-1), -1, 0):
            step = env.step(actions)
        return step

    assert benchmark(play_games).dones.all()
    rate, baseline = 13 * GAMES / benchmark.stats["min"], openspiel_steps_per_second()
    name = f"BatchEnv against {opponent}" if opponent else "BatchEnv in self-play"
    figures.note("OpenSpiel rl_environment, steps/s", baseline)
    figures.note(f"{name}, steps/s", rate)
    figures.at_least(f"{name}, times rl_environment", rate / baseline, 100)


@pytest.mark.parametrize(("opponent", "target"), [(None, 0.4), ("normal", 0.2)])
def test_batch_against_copying(figures, opponent, target):
    """The limit is NumPy merely copying the four arrays that a step returns."""
    env, rng = BatchEnv(GAMES, opponent=opponent, seed=1), np.random.default_rng(1)
    step = env.reset()
    bids = rng.permuted(np.broadcast_to(np.arange(13), step.masks.shape), axis=-1)
    rounds = np.moveaxis(bids, -1, 0).copy()
    stepping, copying = [], []
    for _ in range(300):  # In turns, so that a busy machine slows both alike.
        started = time.perf_counter()
        for actions in rounds:
            step = env.step(actions)
        stepped = time.perf_counter()
        for _ in rounds:
            _copies = [array.copy() for array in step]
        stepping.append(stepped - started)
        copying.append(time.perf_counter() - stepped)
    name = f"BatchEnv against {opponent}" if opponent else "BatchEnv in self-play"
    figures.note(f"{name}, steps/s", 13 * GAMES / min(stepping))
    rate = 13 * GAMES / min(copying)
    figures.at_least(f"  over copying's {rate:,.0f}", min(copying) / min(stepping), target)


def test_training_example(benchmark, figures):
    command = [sys.executable, EXAMPLES / "train_agent.py"]
    output = benchmark.pedantic(subprocess.check_output, (command,))
    figures.at_most("Training example with its rating, seconds", benchmark.stats["min"], 60)
    for line in output.decode().splitlines()[1:]:
        level, score, interval = line.split(maxsplit=2)
        figures.note(f"Training example against {level} {interval}", score)


def test_self_play_example(figures, tmp_path):
    output, seconds, _ = measured(
        sys.executable, EXAMPLES / "self_play.py", "--plot", tmp_path / "curve.png"
    )
    first, *_, last = map(float, re.findall(r"exploitability ([\d.]+)", output))
    figures.note("Self-play example, processor seconds", seconds)
    figures.at_most(f"  its exploitability at the end, from {first}", last, 0.2)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("ties", "simulations", "games"),
    [("discard", 1000, 400), ("carry", 100, 100)],  # Carried ties need its slow Python version.
)
def test_mcts_against_the_levels(benchmark, figures, level, ties, simulations, games):
    import_openspiel()
    mcts = f"gops.envs.openspiel:MCTS:simulations={simulations}"
    settings = {"games": games, "rules": gops.Rules(ties=ties), "seed": 1}
    result = benchmark.pedantic(gops.arena.match, (mcts, level), settings)
    low, high = result.interval
    name = f"MCTS({simulations}) against {level}, {ties} (95%: {low:.3f} to {high:.3f})"
    figures.note(name, result.score)
