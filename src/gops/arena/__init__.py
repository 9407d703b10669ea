"""Measure bots: matches, tournaments and best responses."""

from gops.arena.exploits.exact import ExploitResult, Weakness, exploit
from gops.arena.forfeits import ForfeitCount
from gops.arena.matches import MatchResult, SprtResult, match
from gops.arena.records import RecordedGame, read_game, read_games
from gops.arena.running.cluster import dask_executor
from gops.arena.running.schedule import Interrupted
from gops.arena.statistics.scores import MAX_ELO
from gops.arena.tournaments import (
    Exclusion,
    Pairing,
    SampleGame,
    Standing,
    TournamentResult,
    tournament,
)

__all__ = [
    "MAX_ELO",
    "Exclusion",
    "ExploitResult",
    "ForfeitCount",
    "Interrupted",
    "MatchResult",
    "Pairing",
    "RecordedGame",
    "SampleGame",
    "SprtResult",
    "Standing",
    "TournamentResult",
    "Weakness",
    "dask_executor",
    "exploit",
    "match",
    "read_game",
    "read_games",
    "tournament",
]
