"""A visit costs the same at every deal, and its thinking holds up no other thread."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from gops.play import Person, Saves, Visit

MATCHES, SAMPLE = 200, 20
FRAME_MS = 1000 / 60


def test_a_late_deal_costs_what_an_early_one_does(figures, tmp_path):
    visit = Visit([Person(), "crazy"], seed=1, saves=Saves(tmp_path / "gops.db"))
    seconds = []
    for _ in range(MATCHES):
        start = time.perf_counter()
        visit.deal()
        seconds.append(time.perf_counter() - start)
        while not (seen := visit.seen_by(0))["over"]:
            visit.bid(0, seen["prize"])
    early, late = median(seconds[:SAMPLE]), median(seconds[-SAMPLE:])
    figures.note(f"a saved deal against Crazy, the first {SAMPLE}, ms", 1000 * early)
    figures.at_most(f"the last {SAMPLE} of {MATCHES}, times that", late / early, 1.5)


def test_a_screen_runs_while_crazy_thinks(figures):
    """As at the table: one thread bids, and another keeps waking to draw."""

    def play():
        visit, waits = Visit([Person(), "crazy"], seed=1), []
        for _ in range(SAMPLE):
            visit.deal()
            while not (seen := visit.seen_by(0))["over"]:
                start = time.perf_counter()
                visit.bid(0, seen["prize"])
                waits.append(time.perf_counter() - start)
        return waits

    pauses = []
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        while not playing.done():
            start = time.perf_counter()
            time.sleep(0.001)
            pauses.append(time.perf_counter() - start)
    figures.note("the longest wait for Crazy's next card, ms", 1000 * max(playing.result()))
    figures.at_most("  the longest pause of another thread, ms", 1000 * max(pauses), FRAME_MS)
