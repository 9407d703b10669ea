"""Matches among people and bots: secret bids, the race to lay first, saves and statistics."""

from gops.play.controls import CARD_KEYS, CONTROLS, KEYS
from gops.play.database import StorageError
from gops.play.guide import TIPS, Guidance, guidance
from gops.play.match import Match, Result
from gops.play.race import HEAD_START, Stopwatch
from gops.play.rows import Summary
from gops.play.saves import Saves
from gops.play.seats import MAX_NAME, Person, Seat
from gops.play.seen import Seen, SeenRound
from gops.play.statistics import Statistics
from gops.play.store import ConflictError
from gops.play.visit import Visit

__all__ = [
    "CARD_KEYS",
    "CONTROLS",
    "HEAD_START",
    "KEYS",
    "MAX_NAME",
    "TIPS",
    "ConflictError",
    "Guidance",
    "Match",
    "Person",
    "Result",
    "Saves",
    "Seat",
    "Seen",
    "SeenRound",
    "Statistics",
    "Stopwatch",
    "StorageError",
    "Summary",
    "Visit",
    "guidance",
]
