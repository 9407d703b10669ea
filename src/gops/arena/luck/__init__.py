"""Scores without the luck of the deal and of the bots' own draws."""
