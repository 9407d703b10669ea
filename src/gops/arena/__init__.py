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

# These need the solver, which a match, and each bot's process, can start without.
_LATE = {
    "exploitability": ("exploit",),
    "exploits.results": ("ExploitResult", "Sampling", "Weakness"),
    "exams": ("exam", "ExamLevel", "ExamResult"),
    "findings": ("Findings", "Mistake"),
}

if TYPE_CHECKING:
    from gops.arena.exams import ExamLevel, ExamResult, exam
    from gops.arena.exploitability import exploit
    from gops.arena.exploits.results import ExploitResult, Sampling, Weakness
    from gops.arena.findings import Findings, Mistake
else:

    def __getattr__(name):
        for home, names in _LATE.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__


__all__ = [
    "MAX_ELO",
    "Adjusted",
    "BotCheck",
    "ExamLevel",
    "ExamResult",
    "Exclusion",
    "ExploitResult",
    "Findings",
    "ForfeitCount",
    "Interrupted",
    "MatchResult",
    "Mistake",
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
    "exam",
    "exploit",
    "match",
    "read_game",
    "read_games",
    "skipped",
    "tournament",
]
