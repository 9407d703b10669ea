"""Goofspiel, the Game of Pure Strategy."""

import importlib
import sys
from typing import TYPE_CHECKING

from gops._core import Game, View
from gops.bots import Bot
from gops.engine._position import Position, Rollouts
from gops.engine._rng import Rng
from gops.engine.records import read_record
from gops.engine.rules import Round, Rules
from gops.errors import (
    ArgumentError,
    BotError,
    CheckpointError,
    GopsError,
    IllegalBidError,
    LimitError,
    MissingExtraError,
    PositionError,
    RecordError,
    RulesError,
    ServiceError,
    SolutionError,
    TableError,
    UnknownBotError,
)
from gops.runners import create_bot, load_once
from gops.storage.moved import MovedModules

sys.meta_path.append(MovedModules())

if TYPE_CHECKING:
    from gops import arena as arena
    from gops import cards as cards
    from gops import coach as coach
    from gops import envs as envs
    from gops import hidden as hidden
    from gops import llm as llm
    from gops import play as play
    from gops import solver as solver
else:

    def __getattr__(name):
        """Import a subpackage when it is first used, to keep `import gops` light."""
        if name not in ("arena", "cards", "coach", "envs", "hidden", "llm", "play", "solver"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(f"gops.{name}")


__all__ = [
    "ArgumentError",
    "Bot",
    "BotError",
    "CheckpointError",
    "Game",
    "GopsError",
    "IllegalBidError",
    "LimitError",
    "MissingExtraError",
    "Position",
    "PositionError",
    "RecordError",
    "Rng",
    "Rollouts",
    "Round",
    "Rules",
    "RulesError",
    "ServiceError",
    "SolutionError",
    "TableError",
    "UnknownBotError",
    "View",
    "create_bot",
    "load_once",
    "read_record",
]
