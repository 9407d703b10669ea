"""Playing a run: its settings, sharing out the games, and resuming."""
