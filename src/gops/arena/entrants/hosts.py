"""Where bots live while they play: in this process, or in a sandbox that answers the same calls."""

import functools
import inspect
import mmap
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from gops._core import Game
from gops._rng import Rng
from gops.arena.entrants.faults import Fault, explain
from gops.arena.running._loop import BOARD_BYTES, Board
from gops.arena.running.settings import Chunk, Settings, Traits
from gops.bots.naming.registry import first_bot
from gops.bots.protocol import Bot


class Host(Protocol):
    board: Board

    def examine(self, entrant: int) -> Traits:
        """Create an entrant once, to find any error before the games begin."""

    def play(self, chunk: Chunk) -> None:
        """Play from the board's next game to the end of the chunk. Raises Fault."""

    def close(self) -> None:
        """Stop whatever is being played. Any thread may call this."""


class LocalHost:
    def __init__(self, settings: Settings, memory: mmap.mmap | None = None) -> None:
        self.settings = settings
        self.board = Board(memory or mmap.mmap(-1, BOARD_BYTES), settings.rules)
        self._factories: dict[int, Callable[[], Bot]] = {}

    def examine(self, entrant: int) -> Traits:
        entry = self.settings.entrants[entrant]
        bot = first_bot(entry.name, self._factory(entrant))
        if entry.builtin:
            bot.bid(Game(self.settings.rules, seed=0).view(0), Rng(0))  # It may refuse these rules.
            return Traits(learns=hasattr(bot, "finish"), fingerprint=0)
        return Traits(True, _fingerprint(bot) if isinstance(entry.source, str) else 0)

    def play(self, chunk: Chunk) -> None:
        board, visit, lineup = self.board, self.settings.visit, self.settings.lineups[chunk.lineup]
        makers = [functools.partial(self._create, chunk, player) for player in range(len(lineup))]
        try:
            while board.game < chunk.stop and not board.halted:
                stop = (board.game // visit + 1) * visit if chunk.learning else chunk.stop
                bots = [board.create(player, maker) for player, maker in enumerate(makers)]
                board.play(bots, min(stop, chunk.stop))
        except BaseException as error:
            if self.settings.entrants[lineup[board.turn[1]]].builtin:
                raise
            raise Fault(explain(error)) from error

    def prepare(self, chunk: Chunk, player: int) -> None:
        """Called before a user's bot is made for a visit, and after its code is loaded."""

    def close(self) -> None:
        self.board.halt()

    def _create(self, chunk: Chunk, player: int) -> Bot:
        entrant = self.settings.lineups[chunk.lineup][player]
        factory = self._factory(entrant)
        if not self.settings.entrants[entrant].builtin:
            self.prepare(chunk, player)
        return factory()

    def _factory(self, entrant: int) -> Callable[[], Bot]:
        if entrant not in self._factories:
            self._factories[entrant] = self.settings.entrants[entrant].factory()
        return self._factories[entrant]


def _fingerprint(bot: Bot) -> int:
    try:
        # Read as text, so that a change of line endings is no change.
        return zlib.crc32(Path(inspect.getfile(type(bot))).read_text("latin-1").encode())
    except (OSError, TypeError):
        return 0
