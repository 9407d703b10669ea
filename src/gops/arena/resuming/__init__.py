"""The files that keep a run: its checkpoint and its records."""
