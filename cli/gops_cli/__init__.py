"""The gops command line."""
