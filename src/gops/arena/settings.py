"""What a run is to play."""

from dataclasses import dataclass
from typing import Final

from gops._core import Game
from gops.arena._loop import MAX_LOGGED
from gops.arena.statistics.scores import Interval
from gops.engine.checks import whole_number
from gops.engine.rules import Rules
from gops.errors import RulesError
from gops.runners.runner import Conditions, Entrant

DEFAULT_GAMES: Final = 1000
DEFAULT_VISIT: Final = 10
MAX_GAMES: Final = 10**12
GAME_BITS: Final = 40  # A game's streams are keyed by its lineup's number, then its own.
MAX_VISIT: Final = MAX_LOGGED


@dataclass(frozen=True)
class Settings:
    """All that a referee needs to know.

    Attributes:
        lineups: The indexes of the entrants that play each other.
        games: How many are played by each lineup.
    """

    entrants: tuple[Entrant, ...]
    lineups: tuple[tuple[int, ...], ...]
    conditions: Conditions
    games: int
    seed: int
    visit: int
    forfeit: bool
    sprt: Interval | None = None
    count_bids: bool = False
    keep_records: bool = False
    adjust: bool = False
    keep_checkpoint: bool = False

    def __post_init__(self) -> None:
        Game(self.rules, seed=self.seed)
        for name, most in (("games", MAX_GAMES), ("visit", MAX_VISIT)):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), 1, most))
        if self.adjust and self.rules.players != 2:
            raise RulesError("scores can be adjusted for two players only: more have no values")

    @property
    def rules(self) -> Rules:
        return self.conditions.rules

    @property
    def has_model(self) -> bool:
        return any(entrant.is_model for entrant in self.entrants)

    @property
    def keep_log(self) -> bool:
        return self.keep_records or self.adjust or self.has_model

    @property
    def builtin(self) -> list[bool]:
        return [entrant.builtin for entrant in self.entrants]
