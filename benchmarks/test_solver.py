"""The solver's speed and memory, beside SciPy's linprog."""

import json
import os
import statistics
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import gops
from gops._kernel import kernels
from gops.solver import analyse, analyse_view
from minimax import game_value, position_value
from sampling import sample_views

CORES = 2
REFERENCE = Path(__file__).parents[1] / "tests/data/first-bids-13-discard-points.csv"


def run_solve(cards, ties, objective, jobs=CORES, kernel=""):
    """What the real command reports, with its peak memory in GB."""
    flags = f"--cards {cards} --ties {ties} --objective {objective} --jobs {jobs} --json"
    command = [sys.executable, "-m", "gops_cli", "solve", *flags.split()]
    environment = os.environ | {"GOPS_KERNEL": kernel}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        solved = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return solved | {"memory": usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9}


@cache
def long_solves():
    """The quicker of two turns at each, so that noise falls on all alike."""
    problems = [(13, "discard", "points"), (11, "carry", "win"), (13, "carry", "points")]
    runs = [[run_solve(*problem) for problem in problems] for _ in range(2)]
    quickest = (min(turns, key=lambda run: run["seconds"]) for turns in zip(*runs, strict=True))
    return dict(zip(problems, quickest, strict=True))


def headline():
    return long_solves()[13, "discard", "points"]


def test_13_cards_for_points(benchmark, figures):
    games = np.random.default_rng(0).uniform(-1, 1, (100, 8, 8))
    benchmark(lambda: [game_value(game) for game in games])
    baseline, solved = len(games) / benchmark.stats["median"], headline()
    rate = solved["games"] / solved["seconds"] / CORES
    expected = np.loadtxt(REFERENCE, delimiter=",", skiprows=1)[:, 1:]
    figures.note("linprog, 8x8 games a second", baseline)
    figures.note("13 cards, discard, points: seconds", solved["seconds"])
    figures.at_least("  games a second for each core, over linprog's", rate / baseline, 10_000)
    figures.at_most("  GB", solved["memory"], 1)
    figures.at_most(
        "  first bids against the reference", abs(expected - solved["first_bids"]).max(), 1e-3
    )


@pytest.mark.parametrize(
    ("cards", "objective", "ratio", "memory"), [(13, "points", 2.2, 3), (11, "win", 0.55, 1.5)]
)
def test_carried_ties(figures, cards, objective, ratio, memory):
    solved = long_solves()[cards, "carry", objective]
    figures.note(f"{cards} cards, carry, {objective}: seconds", solved["seconds"])
    figures.at_most(
        "  over 13 cards, discard, points", solved["seconds"] / headline()["seconds"], ratio
    )
    figures.at_most("  GB", solved["memory"], memory)


def test_two_threads(figures):
    one, two = (run_solve(12, "discard", "points", jobs)["seconds"] for jobs in (1, 2))
    figures.at_least("two threads against one, 12 cards, discard, points", one / two, 1.8)


@pytest.mark.parametrize("kernel", kernels())
def test_each_kernel(figures, kernel):
    solved = run_solve(11, "discard", "points", 1, kernel)
    figures.note(f"{kernel}: ns a game, 11 cards", solved["seconds"] / solved["games"] * 1e9)


@pytest.mark.parametrize(("left", "target"), [(6, 30), (8, None)])
def test_cold_positions(figures, left, target):
    times = []
    for view in sample_views(gops.Rules(), [left], 200 if target else 20, seed=1):
        started = time.perf_counter()
        analyse_view(view)
        times.append(1000 * (time.perf_counter() - started))
    figures.note(f"a cold position, {left} cards, carry, win: mean ms", statistics.mean(times))
    if target:
        figures.at_most("  worst ms", max(times), target)


def test_four_cards_against_recursion_over_linprog(benchmark, figures):
    position = ([4, 7, 9, 12], [3, 7, 10, 11], 8, [2, 6, 13])
    found = benchmark(analyse, *position, lead=2)
    started = time.perf_counter()
    expected = position_value("carry", "win", *position, lead=2)
    baseline = time.perf_counter() - started
    assert found.value == pytest.approx(expected, abs=1e-5)
    figures.note("a cold 4-card position: microseconds", benchmark.stats["median"] * 1e6)
    figures.at_least(
        "  times as fast as recursion over linprog", baseline / benchmark.stats["median"], 1000
    )
