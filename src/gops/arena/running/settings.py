"""What a run is to play, and the pieces that it is cut into."""

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

from gops._checks import show, whole_number
from gops._core import Game
from gops.arena.entrants.sources import Entrant
from gops.arena.running._loop import MAX_LOGGED
from gops.arena.statistics.scores import Interval
from gops.errors import ArgumentError
from gops.rules import Rules

DEFAULT_GAMES: Final = 1000
DEFAULT_VISIT: Final = 10
DEFAULT_MOVE_TIMEOUT: Final = 10.0
MAX_GAMES: Final = 10**12
GAME_BITS: Final = 40  # A game's streams are keyed by its lineup's number, then its own.
MAX_VISIT: Final = MAX_LOGGED
MAX_TIMEOUT: Final = 10**6


@dataclass(frozen=True)
class Settings:
    """All that a worker needs to know.

    Attributes:
        lineups: For each pairing (or trio), the indexes of its entrants.
        games: How many are played by each lineup.
        token: Tells this run's workers from those of another.
    """

    entrants: tuple[Entrant, ...]
    lineups: tuple[tuple[int, ...], ...]
    rules: Rules
    games: int
    seed: int
    visit: int
    forfeit: bool
    move_timeout: float
    isolate: bool
    sprt: Interval | None = None
    count_bids: bool = False
    keep_records: bool = False
    token: bytes = field(default_factory=lambda: os.urandom(16))
    folder: Path = field(default_factory=Path.cwd)
    import_path: tuple[str, ...] = field(default_factory=lambda: tuple(map(str, sys.path)))

    def __post_init__(self) -> None:
        Game(self.rules, seed=self.seed)
        for name, most in (("games", MAX_GAMES), ("visit", MAX_VISIT)):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), 1, most))
        timeout = self.move_timeout
        if not isinstance(timeout, int | float) or not 0 < timeout <= MAX_TIMEOUT:
            raise ArgumentError(
                f"the move timeout must be above 0 and at most {MAX_TIMEOUT} seconds, "
                f"not {show(timeout)}"
            )


class Chunk(NamedTuple):
    """Whole visits of one lineup: the games from `first` up to `stop`."""

    lineup: int
    first: int
    stop: int
    learning: bool  # Whether a bot in the lineup may carry anything from game to game.


class Traits(NamedTuple):
    """What was found out about an entrant by creating it."""

    learns: bool
    fingerprint: int  # Of the file that defines a user's bot, or 0.
