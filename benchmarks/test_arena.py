"""The speed and memory of the game loop, of `gops match` and of `gops exploit`."""

import mmap
import os
import random
import shlex
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE

import pytest
from baselines import best_rate, measured, openspiel_game, openspiel_games_per_second

import gops
from gops.arena._loop import BOARD_BYTES, Board
from gops.engine.machine import available_cores

LONG_MATCH = 100_000_000
PYTHON_BOT = f"{Path(__file__).with_name('python_bot.py')}:AnyCard"
PROGRAM = Path(__file__).with_name("program_bot.py")
ROUNDS = gops.Rules().cards


def play_natively(games):
    """The loop that every match uses, with nothing around it."""
    board = Board(mmap.mmap(-1, BOARD_BYTES), gops.Rules())
    board.reset(seed=1, key=0, first=0, visit=10, unit=1, count_bids=False, keep_log=False)
    board.play([gops.create_bot("random"), gops.create_bot("random")], games)
    board.score()
    assert sum(board.totals()[1][0]) == games


def run_command(*arguments):
    """The seconds and peak megabytes of a whole command, start-up included."""
    started = time.perf_counter()
    *_, megabytes = measured(sys.executable, "-m", "gops_cli", *arguments)
    return time.perf_counter() - started, megabytes


def play_match(bot, jobs):
    return lambda games: run_command("match", bot, "random", "--games", games, "--jobs", jobs)


def best_rates(*workloads):
    """The best rate of each (work, games) in three turns, so that noise falls on all alike."""
    turns = [[best_rate(work, games, rounds=1) for work, games in workloads] for _ in range(3)]
    return [max(rates) for rates in zip(*turns, strict=True)]


def test_native_loop(benchmark, figures):
    baseline = openspiel_games_per_second()
    benchmark.pedantic(play_natively, (2_000_000,), rounds=3)
    rate = 2_000_000 / benchmark.stats["min"]
    figures.note("OpenSpiel evaluate_bots, random games a second", baseline)
    figures.note("Native loop, random games a second", rate)
    figures.at_least("Native loop against evaluate_bots", rate / baseline, 100)


def test_match_keeps_the_loops_speed_and_scales(benchmark, figures):
    works = (play_natively, play_match("random", 1), play_match("random", 2))
    bare, one, two = benchmark.pedantic(best_rates, [(work, LONG_MATCH) for work in works])
    figures.note("gops match random random, games a second on one core", one)
    figures.at_least("gops match against the bare loop", one / bare, 0.8)
    if available_cores() > 1:
        figures.at_least("gops match on two cores against one", two / one, 1.7)


def test_python_bot(benchmark, figures):
    game = openspiel_game()

    def play_over_openspiel(games):
        """The bot's one line, inline, for its seat and for the random one."""
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(random.choice(state.legal_actions()))
                else:
                    state.apply_actions([random.choice(state.legal_actions(s)) for s in (0, 1)])

    workloads = [(play_over_openspiel, 100_000), (play_match(PYTHON_BOT, 1), 300_000)]
    baseline, rate = benchmark.pedantic(best_rates, workloads)
    figures.note("A Python bot against random over OpenSpiel, games a second", baseline)
    figures.note("The same in gops match, on one core", rate)
    figures.at_least("A Python bot in gops match against OpenSpiel", rate / baseline, 2)


def exchange_lines(games):
    """A line to each of two children and one back from each, for every round, and nothing else."""
    with ExitStack() as stack:
        children = [
            stack.enter_context(
                subprocess.Popen([sys.executable, PROGRAM], bufsize=0, stdin=PIPE, stdout=PIPE)
            )
            for _ in range(2)
        ]
        for _ in range(games * ROUNDS):
            for child in children:
                child.stdin.write(b"bid 7 0 1 2 3 4 5 6 7\n")
            for child in children:
                child.stdout.read(100)


@pytest.mark.parametrize("kind", ["programs", "Python bots"])
def test_two_outside_bots(benchmark, figures, kind):
    bot = f"cmd:{shlex.join([sys.executable, str(PROGRAM)])}" if kind == "programs" else PYTHON_BOT

    def play(games):
        gops.arena.match(bot, bot, games=games, jobs=1)

    bare, rate = benchmark.pedantic(best_rates, [(exchange_lines, 10_000), (play, 10_000)])
    figures.note("A bare exchange of lines with two children, microseconds", 1e6 / bare / ROUNDS)
    figures.note(f"A round between two {kind}, microseconds", 1e6 / rate / ROUNDS)
    figures.at_most(f"A round between two {kind}, against the bare exchange", bare / rate, 2)


def test_memory_is_flat(figures):
    small, large = (
        run_command("match", "random", "random", "--games", n)[1] for n in (10**6, 10**7)
    )
    figures.note("gops match, peak MB for a million games", small)
    figures.at_most("gops match, peak memory for ten million against one", large / small, 1.05)


@pytest.mark.parametrize(("ties", "objective"), [("carry", "win"), ("discard", "points")])
@pytest.mark.parametrize("bot", ["easy", "crazy:exploit=0", "perfect", "Python"])
def test_exploit(benchmark, figures, bot, ties, objective):
    spec, cards = (PYTHON_BOT, 5) if bot == "Python" else (bot, 7)
    arguments = ("exploit", spec, "--cards", cards, "--ties", ties, "--objective", objective)
    seconds, _ = benchmark.pedantic(run_command, arguments)
    figures.at_most(f"gops exploit {bot}, {cards} cards, {ties}, {objective}, seconds", seconds, 60)


def test_a_fresh_visit(benchmark, figures):
    """Each visit runs the bot's file again. In one long visit, that costs nothing."""

    def play(visit):
        return lambda games: gops.arena.match(
            PYTHON_BOT, "random", games=games, visit=visit, jobs=1
        )

    long, short = benchmark.pedantic(best_rates, [(play(10_000), 300_000), (play(10), 300_000)])
    figures.at_least("A quick bot in visits of 10, against visits of 10,000", short / long, 0.5)


def test_a_large_class(benchmark, figures):
    def seconds_for_a_game(size):
        before = sum(os.times()[:4])  # With that of the bots' processes.
        result = gops.arena.tournament([PYTHON_BOT] * size, games=100, jobs=2)
        return (sum(os.times()[:4]) - before) / result.games

    small, large = benchmark.pedantic(lambda: [seconds_for_a_game(size) for size in (32, 64)])
    figures.at_most("Processor time for a game, with 64 bots against 32", large / small, 1.1)
