"""Measure bots: matches, tournaments and best responses."""

import importlib
from typing import TYPE_CHECKING

from gops.arena.checks import BotCheck, check, skipped
from gops.arena.forfeits import ForfeitCount
from gops.arena.luck.adjusted import Adjusted
from gops.arena.matches import MatchResult, SprtResult, match
from gops.arena.records import RecordedGame, read_game, read_games
from gops.arena.requests import Usage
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

if TYPE_CHECKING:
    from gops.arena.exploitability import exploit
    from gops.arena.exploits.results import ExploitResult, Sampling, Weakness
else:

    def __getattr__(name):
        """These need the solver, which a match, and each bot's process, can start without."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "exploitability" if name == "exploit" else "exploits.results"
        return getattr(importlib.import_module(f"{__name__}.{home}"), name)

    def __dir__():
        return __all__


__all__ = [
    "MAX_ELO",
    "Adjusted",
    "BotCheck",
    "Exclusion",
    "ExploitResult",
    "ForfeitCount",
    "Interrupted",
    "MatchResult",
    "Pairing",
    "RecordedGame",
    "SampleGame",
    "Sampling",
    "SprtResult",
    "Standing",
    "TournamentResult",
    "Usage",
    "Weakness",
    "check",
    "dask_executor",
    "exploit",
    "match",
    "read_game",
    "read_games",
    "skipped",
    "tournament",
]
