"""Starting a bot's process is slow, so the players of a run are kept from one task to the next."""

import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Final

from gops.arena.entrants.entrant import Conditions, Entrant
from gops.arena.entrants.players import Player
from gops.arena.entrants.remote import open_player
from gops.arena.running._loop import Board

IDLE_SECONDS: Final = 5.0  # Another machine is not told when a run ends, so its players expire.
MAX_IDLE: Final = 32  # Each holds memory, and up to five of the 256 files that macOS allows.

_lock = threading.Lock()
_pools: dict[bytes, "Pool"] = {}
_ended: deque[bytes] = deque(maxlen=1000)  # So that a task that starts late opens no pool again.


class Pool:
    def __init__(self) -> None:
        self._idle: dict[Player, float] = {}  # Since when, the longest first.
        self._busy: set[Player] = set()
        self._boards: set[Board] = set()
        self._tasks, self._closed = 0, False
        self._expiry: threading.Timer | None = None

    @contextmanager
    def lend(self, entrants: Sequence[Entrant], conditions: Conditions) -> Iterator[list[Player]]:
        players: list[Player] = []
        try:
            for entrant in entrants:
                players.append(self._take(entrant, conditions))
            yield players
        finally:
            with _lock:
                self._busy -= set(players)
                self._idle |= dict.fromkeys(players, time.monotonic())
                spare = self._spare()
            _close(spare)

    @contextmanager
    def playing_on(self, board: Board) -> Iterator[None]:
        with _lock:
            self._boards.add(board)
            if self._closed:
                board.halt()
        try:
            yield
        finally:
            with _lock:
                self._boards.remove(board)

    def close(self) -> None:
        with _lock:
            self._closed = True
            for board in self._boards:
                board.halt()
            busy, idle = list(self._busy), self._spare()
            if self._expiry:
                self._expiry.cancel()
        for player in busy:
            player.interrupt()
        _close(idle)

    def _take(self, entrant: Entrant, conditions: Conditions) -> Player:
        with _lock:
            if self._closed:
                raise CancelledError
            for player in reversed(self._idle):
                if player.entrant.name == entrant.name:
                    player.entrant = entrant  # By now it may say what code to expect.
                    del self._idle[player]
                    break
            else:
                player = open_player(entrant, conditions)
            self._busy.add(player)
            return player

    def _spare(self) -> list[Player]:
        """Take out the idle players that are not worth their memory. Each entrant may keep one."""
        spare, kept, now = [], list[str](), time.monotonic()
        for player, since in reversed(self._idle.items()):
            wanted = player.entrant.name not in kept or now - since < IDLE_SECONDS
            if wanted and len(kept) < MAX_IDLE and not self._closed:
                kept.append(player.entrant.name)
            else:
                spare.append(player)
        for player in spare:
            del self._idle[player]
        return spare


@contextmanager
def pool_for(token: bytes) -> Iterator[Pool]:
    """This process's pool for a run, for the length of one task."""
    with _lock:
        if token in _ended:
            raise CancelledError
        pool = _pools.setdefault(token, Pool())
        pool._tasks += 1
        if pool._expiry:
            pool._expiry.cancel()
    try:
        yield pool
    finally:
        with _lock:
            pool._tasks -= 1
            if not pool._tasks and not pool._closed:
                pool._expiry = threading.Timer(IDLE_SECONDS, _expire, (token, pool))
                pool._expiry.daemon = True
                pool._expiry.start()


def close_pool(token: bytes) -> None:
    """Stop all that this process is doing for a run."""
    with _lock:
        _ended.append(token)
        pool = _pools.pop(token, None)
    if pool:
        pool.close()


def _expire(token: bytes, pool: Pool) -> None:
    with _lock:
        if pool._tasks or _pools.get(token) is not pool:
            return
        del _pools[token]
    pool.close()


def _close(players: list[Player]) -> None:
    for player in players:
        player.end_input()
    for player in players:
        player.close()
