"""Hidden-bid Goofspiel: speed beside OpenSpiel's C++ and LiteEFG, and how far 7 to 9 cards get."""

import json
import statistics
import sys
import time
from functools import partial

import numpy as np
import pytest
from baselines import measured

from gops import hidden
from gops.hidden.cfr import iterate
from gops.hidden.game import unsettled_tree
from gops.hidden.methods import array_rows
from gops.hidden.sweeper import Sweeper

FIRST_ITERATIONS = 3


def timed(work):
    """The result, and its seconds of processor time."""
    started = time.process_time()
    return work(), time.process_time() - started


def median_seconds(work):
    return statistics.median(timed(work)[1] for _ in range(25))


def seconds_per_iteration(game, method):
    sequences = unsettled_tree(game).sequence_count

    def first_iterations():
        arrays = [np.zeros((rows, sequences)) for rows in array_rows(method)]
        sweeper = Sweeper(game, jobs=1)
        for iteration in range(1, FIRST_ITERATIONS + 1):
            iterate(sweeper, method, iteration, *arrays)

    return median_seconds(first_iterations) / FIRST_ITERATIONS


def solved(cards, method, iterations, *more):
    """The command's JSON, its seconds of processor time, and its megabytes."""
    flags = f"solve --hidden-bids --cards {cards} --method {method} --iterations {iterations}"
    command = [sys.executable, "-m", "gops_cli", *flags.split(), "--json", *more]
    output, seconds, megabytes = measured(*command)
    return json.loads(output), seconds, megabytes


def test_6_cards_beside_openspiel(figures):
    """The same first iterations of CFR on both sides, and then the same policy to measure."""
    pyspiel = pytest.importorskip("pyspiel")
    game = hidden.HiddenGame(6)
    spiel_game = hidden.solve(game, iterations=1).to_openspiel().game
    solver = pyspiel.CFRSolver(spiel_game)

    def their_iterations():
        for _ in range(FIRST_ITERATIONS):
            solver.evaluate_and_update_policy()

    theirs = timed(their_iterations)[1] / FIRST_ITERATIONS
    ours = seconds_per_iteration(game, "cfr")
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


def test_6_cards_beside_liteefg(figures, tmp_path, monkeypatch):
    """LiteEFG is no dependency of ours, as it brings JAX: `pip install LiteEFG` to run this."""
    leg = pytest.importorskip("LiteEFG")
    monkeypatch.setenv("HOME", str(tmp_path))  # It keeps a copy of the game there.
    game = hidden.HiddenGame(6)
    env = leg.OpenSpielEnv(hidden.solve(game, iterations=1).to_openspiel().game)
    for method, graph in (("dcfr", leg.baselines.DCFR.graph), ("pcfr+", leg.baselines.PCFR.graph)):
        env.set_graph(solver := graph())
        times = [timed(partial(solver.update_graph, env))[1] for _ in range(FIRST_ITERATIONS)]
        theirs, ours = statistics.mean(times), seconds_per_iteration(game, method)
        name = f"6 cards, a {method.upper()} iteration"
        figures.note(f"{name}: LiteEFG, ms", 1000 * theirs)
        figures.note(f"{name}: gops, ms", 1000 * ours)
        figures.at_least(f"{name}: times faster than LiteEFG", theirs / ours, 500)


@pytest.mark.parametrize(("method", "iterations"), [("dcfr", 2950), ("wpdcfr", 1300)])
def test_7_cards(figures, method, iterations):
    """To the nearest 50, these are the iterations that each takes to stay under 0.0001."""
    one, seconds, megabytes = solved(7, method, iterations, "--jobs=1")
    two, _, more_megabytes = solved(7, method, iterations, "--jobs=2")
    assert one["curve"] == two["curve"]
    figures.note(f"7 cards, {iterations:,} iterations of {method}: processor seconds", seconds)
    figures.note("  seconds on two cores", two["seconds"])
    figures.at_most("  exploitability", one["exploitability"], 0.0001)
    figures.at_most("  peak memory, MB", max(megabytes, more_megabytes), 300)


@pytest.mark.parametrize("ties", ["discard", "carry"])
@pytest.mark.parametrize("objective", ["win", "points"])
@pytest.mark.parametrize("prizes", ["descending", "ascending"])
def test_the_methods(figures, prizes, objective, ties):
    game = hidden.HiddenGame(6, prizes, objective, ties)
    dcfr, *others = (hidden.solve(game, method, 3000) for method in ("dcfr", "pcfr+", "wpdcfr"))
    figures.note(f"{game}: dcfr after 3,000", dcfr.exploitability)
    for other in others:
        figures.note(f"  over {other.method}", dcfr.exploitability / other.exploitability)


@pytest.mark.long
@pytest.mark.parametrize("cards", [8, 9])
def test_8_and_9_cards(cards, figures, tmp_path):
    """With 9 cards, the saves need 9 GB of disk."""
    found, seconds, megabytes = solved(cards, "wpdcfr", 200, "--jobs=2", "--out", tmp_path)
    figures.at_most(f"{cards} cards, 200 iterations: exploitability", found["exploitability"], 0.01)
    figures.note("  minutes on two cores", found["seconds"] / 60)
    figures.at_most("  processor minutes", seconds / 60, 60)
    figures.at_most("  peak memory, GB", megabytes / 1000, 16)
