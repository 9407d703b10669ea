"""The game itself, around `_core`: rules, positions, rollouts, records and the generator."""
