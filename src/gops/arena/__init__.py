"""Measure bots: matches, tournaments and best responses."""

from gops.arena.cluster import dask_executor
from gops.arena.exploits import ExploitResult, Weakness, exploit
from gops.arena.matches import MatchResult, SprtResult, match
from gops.arena.schedule import Interrupted
from gops.arena.stats import MAX_ELO
from gops.arena.tournaments import Pairing, Standing, TournamentResult, tournament

__all__ = [
    "MAX_ELO",
    "ExploitResult",
    "Interrupted",
    "MatchResult",
    "Pairing",
    "SprtResult",
    "Standing",
    "TournamentResult",
    "Weakness",
    "dask_executor",
    "exploit",
    "match",
    "tournament",
]
