"""Bots in processes of their own: starting them, talking to them, and leaving nothing behind."""
