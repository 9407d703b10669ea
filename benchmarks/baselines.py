"""What gops is measured against."""

import functools
import json
import os
import subprocess
import sys
import time

from extras import import_openspiel

# A child's peak memory starts from its parent's, so the command gets a small parent.
_MEASURE = """
import json, resource, subprocess, sys
output = subprocess.check_output(sys.argv[1:], text=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss]))
"""


def measured(*command, **environment):
    """What a command prints, its seconds of processor time, and its peak memory in MB."""
    arguments = [sys.executable, "-c", _MEASURE, *map(str, command)]
    report = subprocess.check_output(arguments, env=os.environ | environment)
    output, seconds, peak = json.loads(report)
    return output, seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def best_rate(work, count, rounds=3):
    """Items a second in the quickest of a few calls of `work(count)`."""
    rates = []
    for _ in range(rounds):
        started = time.perf_counter()
        work(count)
        rates.append(count / (time.perf_counter() - started))
    return max(rates)


def openspiel_game():
    return import_openspiel().load_game("goofspiel", {"num_cards": 13})


@functools.cache
def openspiel_games_per_second():
    """Whole 13-card games through OpenSpiel's `evaluate_bots`, with two of its C++ random bots."""
    pyspiel, game = import_openspiel(), openspiel_game()
    bots = [pyspiel.make_uniform_random_bot(seat, seat + 1) for seat in range(2)]

    def play(games):
        for seed in range(games):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)

    return best_rate(play, 20_000)
