"""Child processes: starting them, talking to them, and leaving nothing behind."""
