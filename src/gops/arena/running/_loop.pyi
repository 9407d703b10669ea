import enum
import mmap
from collections.abc import Callable, Sequence
from typing import Final, Self, final

from gops._core import Game, View
from gops.bots.protocol import Bot
from gops.rules import Rules

BOARD_BYTES: Final[int]
MAX_LOGGED: Final[int]

class Activity(enum.IntEnum):
    IDLE = 0
    CREATING = 1
    BIDDING = 2
    LEARNING = 3

@final
class Board:
    def __new__(cls, memory: mmap.mmap, rules: Rules) -> Self: ...
    def reset(
        self,
        *,
        seed: int,
        key: int,
        first: int,
        visit: int,
        unit: int,
        count_bids: bool,
        keep_log: bool,
    ) -> None: ...
    def create(self, player: int, factory: Callable[[], Bot]) -> Bot: ...
    def play(self, bots: Sequence[Bot], stop: int) -> None: ...
    def forfeit(self) -> None: ...
    def halt(self) -> None: ...
    @property
    def halted(self) -> bool: ...
    @property
    def game(self) -> int: ...
    @property
    def turn(self) -> tuple[Activity, int, int, int]: ...
    def view(self) -> View: ...
    def totals(self) -> tuple[list[list[int]], list[list[int]], list[list[list[int]]]]: ...
    def logged_games(self) -> list[tuple[Game, list[int]]]: ...
