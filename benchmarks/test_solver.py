"""The solver's speed and memory, beside SciPy's linprog."""

import json
import os
import statistics
import sys
import time
from functools import partial
from itertools import product
from pathlib import Path
from timeit import timeit

import numpy as np
import pytest
from baselines import measured

import gops
from gops.kernel._kernel import kernels
from gops.solver import analyse, analyse_view, evaluate
from gops.solver._matrix import solve_games
from minimax import game_value, position_value
from sampling import sample_views

CORES = 2
BATCH = 16
REPEATS = 4
REFERENCE = Path(__file__).parents[1] / "tests/data/first-bids-13-discard-points.csv"


def run_solve(cards, ties, objective, *more, jobs=CORES, kernel=""):
    """What the real command reports, with its processor time and its peak memory in GB."""
    flags = f"--cards {cards} --ties {ties} --objective {objective} --jobs {jobs} --json"
    command = [sys.executable, "-m", "gops_cli", "solve", *flags.split(), *more]
    output, seconds, megabytes = measured(*command, GOPS_KERNEL=kernel)
    return json.loads(output) | {"processor": seconds, "memory": megabytes / 1000}


def test_11_cards_to_win(figures, tmp_path):
    solved, table = run_solve(11, "carry", "win"), run_solve(11, "carry", "win", "--out", tmp_path)
    figures.note("11 cards, carry, win: seconds", solved["seconds"])
    figures.note("  processor seconds", solved["processor"])
    figures.at_most("  error bound", solved["error_bound"], 4.5e-5)
    figures.at_most("  GB", solved["memory"], 1.5)
    figures.note("  with a full table: seconds", table["seconds"])
    figures.at_most("    error bound", table["error_bound"], 4.5e-5)


def test_each_kernel(figures):
    """The kernels take turns, so that a slow spell of the machine falls on them all."""
    seconds = dict.fromkeys(kernels(), 0.0)
    for name in kernels() * REPEATS:
        seconds[name] += run_solve(10, "carry", "win", kernel=name)["processor"] / REPEATS
    for name, taken in seconds.items():
        figures.note(f"10 cards, carry, win, {name}: processor seconds", taken)
    if "avx2" in seconds:
        figures.at_most("  portable over avx2", seconds["portable"] / seconds["avx2"], 2.2)


def test_13_cards_for_points_with_discarded_ties(figures):
    solved = run_solve(13, "discard", "points")
    expected = np.loadtxt(REFERENCE, delimiter=",", skiprows=1)[:, 1:]
    figures.note("13 cards, discard, points: seconds", solved["seconds"])
    figures.at_most("  GB", solved["memory"], 1)
    figures.at_most(
        "  first bids against the reference", abs(expected - solved["first_bids"]).max(), 1e-3
    )


def test_13_cards_for_points_with_carried_ties(figures, tmp_path):
    solved = run_solve(13, "carry", "points")
    figures.note("13 cards, carry, points: seconds", solved["seconds"])
    figures.at_most("  GB", solved["memory"], 3)
    table = run_solve(13, "carry", "points", "--out", tmp_path)
    figures.note("  with a table: seconds", table["seconds"])
    figures.at_most("    GB resident", table["memory"], 1.5)


@pytest.mark.long
def test_the_slim_table(figures, tmp_path):
    """It needs about 25 GB of disk. A table already in GOPS_SLIM_TABLE is only checked."""
    folder = Path(os.environ.get("GOPS_SLIM_TABLE", tmp_path))
    solved = run_solve(13, "carry", "win", "--slim", "--out", folder)
    figures.at_most("13 cards, carry, win, slim: processor minutes", solved["processor"] / 60, 40)
    figures.note("  minutes", solved["seconds"] / 60)
    figures.at_most("  GB resident", solved["memory"], 4)
    figures.note("  matrix games", solved["games"])
    figures.at_most("  GB of disk", sum(f.stat().st_size for f in folder.iterdir()) / 1e9, 12)
    figures.at_most("  error bound", solved["error_bound"], 1e-3)


def test_the_same_matrix_games_as_linprog(figures):
    """Those of positions with 8 cards in hand, without the work of filling them in."""
    views = sample_views(gops.Rules(), [8], 6 * BATCH, seed=1)
    found = (analyse_view(view, objective="points").payoffs for view in views)
    games = np.array([[list(row.values()) for row in payoffs.values()] for payoffs in found])
    repeats, started = 20_000, time.process_time()
    batches = [solve_games(batch, 2e-5, repeats)[0] for batch in games.reshape(-1, BATCH, 8, 8)]
    ours = (time.process_time() - started) / repeats / len(games)
    started = time.process_time()
    expected = [game_value(game) for game in games]
    theirs = (time.process_time() - started) / len(games)
    assert np.ravel(batches) == pytest.approx(expected, abs=1e-4)
    figures.note("one 8x8 game: ns", ours * 1e9)
    figures.at_least(f"  times as fast as linprog ({theirs * 1e3:.1f} ms)", theirs / ours, 10_000)


def test_two_threads(figures):
    one, two = (run_solve(12, "discard", "points", jobs=jobs)["seconds"] for jobs in (1, 2))
    figures.at_least("two threads against one, 12 cards, discard, points", one / two, 1.8)


@pytest.mark.parametrize("objective", ["win", "points"])
@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_a_fixed_order(figures, ties, objective):
    shuffled = run_solve(10, ties, objective)["processor"]
    figures.note(f"10 shuffled cards, {ties}, {objective}: processor seconds", shuffled)
    for order in ("descending", "ascending"):
        solved = run_solve(13, ties, objective, "--prizes", order)
        figures.note(f"  13 {order} cards: GB", solved["memory"])
        figures.note("    processor seconds", solved["processor"])
        if objective == "win":
            figures.at_most("    over the shuffled game's", solved["processor"] / shuffled, 1)


@pytest.mark.parametrize("left", [7, 8, 11])
def test_the_children_of_a_position(figures, left):
    alone = together = count = 0
    for view in sample_views(gops.Rules(), [left], 10, seed=1):
        position = view.position()
        pairs = product(*position.hands)
        children = [position.after(*bids, prize=position.later[2]) for bids in pairs]
        evaluate(children[0])  # The first call loads the evaluator.
        alone += timeit(partial(list, map(evaluate, children)), timer=time.process_time, number=1)
        together += timeit(partial(evaluate, children), timer=time.process_time, number=1)
        count += len(children)
    figures.note(f"evaluate, {left - 1} cards in hand: µs for one alone", 1e6 * alone / count)
    figures.note("  for each of a position's children", 1e6 * together / count)
    figures.note("  times as fast", alone / together)


@pytest.mark.parametrize(("left", "target"), [(6, 30), (8, None)])
def test_cold_positions(figures, left, target):
    times = []
    for view in sample_views(gops.Rules(), [left], 200 if left == 6 else 20, seed=1):
        started = time.process_time()
        analyse_view(view)
        times.append(1000 * (time.process_time() - started))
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
