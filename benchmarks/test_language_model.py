"""How many requests to a language model are in flight at once."""

import time

from baselines import best_rate

import gops
from scripted_model import ScriptedModel, highest

THINKING_SECONDS = 0.2


def test_many_requests_at_once(benchmark, figures):
    def rate(jobs, games):
        def play(games):
            gops.arena.match(server.bot, "normal", games=games, jobs=jobs, seed=1)

        return best_rate(play, games, rounds=1)

    with ScriptedModel() as server:
        server.answer = lambda request: time.sleep(THINKING_SECONDS) or highest(request)
        one, many = benchmark.pedantic(lambda: (rate(1, 8), rate(32, 128)))
    figures.note("A model that answers in 0.2 s, games a second with 32 jobs", many)
    figures.at_least("A model with 32 jobs against 1", many / one, 16)
