"""Bots by name: reading a spec, and finding or loading what it names."""
