"""Goofspiel, the Game of Pure Strategy."""

from gops._core import Game, View
from gops._rng import Rng
from gops.bots import Bot, create_bot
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
    TableError,
    UnknownBotError,
)
from gops.record import read_record
from gops.rules import Round, Rules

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
    "PositionError",
    "RecordError",
    "Rng",
    "Round",
    "Rules",
    "RulesError",
    "TableError",
    "UnknownBotError",
    "View",
    "create_bot",
    "read_record",
]
