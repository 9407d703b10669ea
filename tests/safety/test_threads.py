import subprocess
import sys

# In a process of its own, because an overflow ends it.
ON_SMALL_STACKS = """
import threading
from itertools import product
from concurrent.futures import ThreadPoolExecutor

import gops
from gops import coach, hidden, solver
from gops.kernel._kernel import kernels, use_kernel

def play():
    tables = [(name, players) for name in ("hard", "crazy") for players in (2, 6)]
    for (name, players), open_bids in product(tables, (True, False)):
        rules = gops.Rules(players=players, open_bids=open_bids)
        game, rng = gops.Game(rules, seed=1), gops.Rng(1)
        bots = [gops.create_bot(name), *(gops.create_bot("normal") for _ in range(1, players))]
        while not game.over:
            game.play(*(bot.bid(game.view(seat), rng) for seat, bot in enumerate(bots)))
    gops.Game(seed=1).view(0).position().rollouts(100, gops.Rng(1))
    coach.hint(gops.Game(gops.Rules(cards=12), seed=1).view(0))
    solver.solve(gops.Rules(cards=6), jobs=2)
    hidden.solve(hidden.HiddenGame(4), "cfr", 2, jobs=2)

threading.stack_size(128 * 1024)
for name in kernels():
    use_kernel(name)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(play).result()
"""


def test_native_code_fits_the_128_kb_that_musl_gives_a_thread():
    result = subprocess.run([sys.executable, "-c", ON_SMALL_STACKS], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
