"""A visit costs the same at every deal."""

import time
from statistics import median

from gops.play import Person, Saves, Visit

MATCHES, SAMPLE = 200, 20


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
