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
from gops.hidden.game import array_count, unsettled_tree
from gops.hidden.sweeper import Sweeper

FIRST_ITERATIONS = 3


def timed(work):
    """The result, and its seconds of processor time."""
    started = time.process_time()
    return work(), time.process_time() - started


def median_seconds(work):
    return statistics.median(timed(work)[1] for _ in range(25))


def seconds_per_iteration(game, method):
    def first_iterations():
        arrays = np.zeros((array_count(method), 2, unsettled_tree(game).sequence_count))
        sweeper = Sweeper(game, jobs=1)
        for iteration in range(1, FIRST_ITERATIONS + 1):
            iterate(sweeper, method, iteration, *arrays)

    return median_seconds(first_iterations) / FIRST_ITERATIONS


def solved(cards, iterations, jobs=1):
    """The command's JSON, its seconds of processor time, and its megabytes."""
    flags = f"solve --hidden-bids --cards {cards} --iterations {iterations} --jobs {jobs} --json"
    output, seconds, megabytes = measured(sys.executable, "-m", "gops_cli", *flags.split())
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


def test_7_cards(figures):
    (one, seconds, megabytes), (two, _, more_megabytes) = solved(7, 3000), solved(7, 3000, jobs=2)
    assert one["curve"] == two["curve"]
    figures.note("7 cards, 3,000 iterations of DCFR: one core, s of processor time", seconds)
    figures.note("7 cards, 3,000 iterations of DCFR: two cores, s", two["seconds"])
    figures.at_most("7 cards: exploitability", one["exploitability"], 0.0001)
    figures.at_most("7 cards: peak memory, MB", max(megabytes, more_megabytes), 300)


@pytest.mark.long
@pytest.mark.parametrize(("cards", "iterations"), [(8, 200), (9, 220)])
def test_8_and_9_cards(cards, iterations, figures):
    found, seconds, megabytes = solved(cards, iterations)
    name = f"{cards} cards, {iterations} iterations of DCFR"
    figures.at_most(f"{name}: exploitability", found["exploitability"], 0.01)
    figures.at_most(f"{name}: processor time, s", seconds, 3600)
    figures.at_most(f"{name}: peak memory, MB", megabytes, 16_000)
