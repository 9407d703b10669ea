"""The program of the arena's benchmarks. It bids its lowest card."""

import sys

for line in sys.stdin:
    words = line.split()
    if words[0] in ("gops", "bid"):
        sys.stdout.write("ready\n" if words[0] == "gops" else f"{words[3]}\n")
        sys.stdout.flush()
