"""Hidden-bid Goofspiel: speed beside OpenSpiel's C++, and how far 7 and 8 cards get."""

import json
import statistics
import sys
import time

import numpy as np
import pytest
from baselines import measured

from gops import hidden
from gops.hidden.cfr import iterate
from gops.hidden.sweeper import Sweeper
from gops.hidden.tree import sequence_count

FIRST_ITERATIONS = 3

# Solves on one thread until its processor time is up. Raising from `progress` saves the solution.
SOLVE_FOR = """
import sys, time
from gops import hidden

def progress(done, total):
    if time.process_time() >= float(sys.argv[2]):
        sys.exit()

hidden.solve(hidden.HiddenGame(8), "dcfr", 10**6, jobs=1, out=sys.argv[1], progress=progress)
"""


def timed(work):
    """The result, and its seconds of processor time."""
    started = time.process_time()
    return work(), time.process_time() - started


def median_seconds(work):
    return statistics.median(timed(work)[1] for _ in range(25))


def test_6_cards_beside_openspiel(figures):
    """The same first iterations of CFR on both sides, and then the same policy to measure."""
    pyspiel = pytest.importorskip("pyspiel")
    game = hidden.HiddenGame(6)
    spiel_game = hidden.solve(game, iterations=1).to_openspiel().game
    solver = pyspiel.CFRSolver(spiel_game)

    def their_iterations():
        for _ in range(FIRST_ITERATIONS):
            solver.evaluate_and_update_policy()

    def our_iterations():
        regrets, sums = np.zeros((2, 2, sequence_count(game.cards)))
        sweeper = Sweeper(game, jobs=1)
        for iteration in range(1, FIRST_ITERATIONS + 1):
            iterate(sweeper, "cfr", iteration, regrets, sums)

    theirs = timed(their_iterations)[1] / FIRST_ITERATIONS
    ours = median_seconds(our_iterations) / FIRST_ITERATIONS
    figures.note("6 cards, a CFR iteration: OpenSpiel's C++, ms", 1000 * theirs)
    figures.note("6 cards, a CFR iteration: gops, ms", 1000 * ours)
    figures.at_least("6 cards, a CFR iteration: times faster", theirs / ours, 1000)
    _, seconds = timed(lambda: hidden.solve(game, "cfr", 1000, jobs=1))
    figures.note("6 cards, 1,000 CFR iterations with their curve: gops, s", seconds)

    policy = solver.tabular_average_policy()
    expected, theirs = timed(lambda: pyspiel.exploitability(spiel_game, policy))
    array, reading = timed(lambda: hidden.to_array(game, policy))
    ours = median_seconds(lambda: hidden.exploitability(game, array, jobs=1))
    difference = abs(hidden.exploitability(game, array) - expected)
    figures.note("6 cards, an exploitability: OpenSpiel's C++, ms", 1000 * theirs)
    figures.note("6 cards, an exploitability: gops, from an array, ms", 1000 * ours)
    figures.note("6 cards, reading OpenSpiel's policy into that array, ms", 1000 * reading)
    figures.at_least("6 cards, an exploitability: times faster", theirs / ours, 5000)
    figures.at_most("6 cards, an exploitability: difference", difference, 1e-9)


def test_7_cards(figures):
    def solve(jobs):
        flags = f"solve --hidden-bids --cards 7 --jobs {jobs} --json"
        output, _, megabytes = measured(sys.executable, "-m", "gops_cli", *flags.split())
        return json.loads(output), megabytes

    (one, megabytes), (two, more_megabytes) = solve(1), solve(2)
    assert one["curve"] == two["curve"]
    figures.note("7 cards, 1,000 iterations of DCFR: one core, s", one["seconds"])
    figures.note("7 cards, 1,000 iterations of DCFR: two cores, s", two["seconds"])
    figures.at_most("7 cards: exploitability", one["exploitability"], 0.001)
    figures.at_most("7 cards: peak memory, MB", max(megabytes, more_megabytes), 300)


@pytest.mark.long
def test_8_cards_for_20_minutes(figures, tmp_path):
    _, seconds, megabytes = measured(
        sys.executable, "-c", SOLVE_FOR, tmp_path / "eight", str(20 * 60)
    )
    solution = hidden.Solution.load(tmp_path / "eight")
    figures.note("8 cards: processor time, s", seconds)
    figures.note("8 cards: iterations of DCFR", solution.iterations)
    figures.note("8 cards: exploitability", solution.exploitability)
    figures.at_most("8 cards: peak memory, MB", megabytes, 4000)
