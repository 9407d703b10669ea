"""The bots of a run, and the processes that they live in."""
