"""Playing a run: sharing out the games, and judging faults."""
