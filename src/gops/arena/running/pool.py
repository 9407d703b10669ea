"""Starting a bot's process is slow, so the runners of a run are kept from one task to the next."""

import sys
import threading
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Final

from gops.arena._loop import Board
from gops.engine.machine import free_memory
from gops.runners.opening import open_runner
from gops.runners.runner import Conditions, Entrant, Runner

IDLE_SECONDS: Final = 5.0  # Another machine is not told when a run ends, so its pool expires.
FEW_RUNNERS: Final = 8  # So many are kept without a look at the machine's limits.
FILES_EACH: Final = 6  # A runner holds five open, and the rest of the program needs some.
MAX_FILES: Final = 8000  # Within what macOS and Windows allow.

_lock = threading.Lock()
_pools: dict[bytes, "Pool"] = {}
_ended: deque[bytes] = deque(maxlen=1000)  # So that a task that starts late opens no pool again.


class Pool:
    """It keeps every runner, until they hold too many files or half of the free memory."""

    def __init__(self) -> None:
        self._idle: dict[str, list[Runner]] = defaultdict(list)  # By the entrant's name.
        self._busy: set[Runner] = set()
        self._boards: set[Board] = set()
        self._memory_to_leave = 0
        self.tasks, self.closed = 0, False
        self.expiry: threading.Timer | None = None

    @contextmanager
    def lend(self, entrants: Sequence[Entrant], conditions: Conditions) -> Iterator[list[Runner]]:
        runners: list[Runner] = []
        try:
            for entrant in entrants:
                runners.append(self._take(entrant, conditions))
            yield runners
        finally:
            with _lock:
                self._busy -= set(runners)
                spent = [runner for runner in runners if runner.interrupted or self.closed]
                for runner in set(runners) - set(spent):
                    self._idle[runner.entrant.name].append(runner)
            _close(spent)

    @contextmanager
    def playing_on(self, board: Board, runners: Sequence[Runner]) -> Iterator[None]:
        with _lock:
            self._boards.add(board)
            if any(runner.interrupted for runner in runners):
                board.halt()
        try:
            yield
        finally:
            with _lock:
                self._boards.remove(board)

    def interrupt(self) -> None:
        """Stop the games that are being played."""
        with _lock:
            for board in self._boards:
                board.halt()
            for runner in self._busy:
                runner.interrupt()

    def close(self) -> None:
        with _lock:
            self.closed = True
            idle = [runner for runners in self._idle.values() for runner in runners]
            self._idle.clear()
            if self.expiry:
                self.expiry.cancel()
        self.interrupt()
        _close(idle)

    def _take(self, entrant: Entrant, conditions: Conditions) -> Runner:
        spare = []
        with _lock:
            if self.closed:
                raise CancelledError
            if idle := self._idle[entrant.name]:
                runner = idle.pop()
            else:
                runner = open_runner(entrant, conditions)
                # Among equals this is the earliest entrant, whose games are the first to end.
                if (copies := max(self._idle.values(), key=len)) and self._is_full():
                    spare.append(copies.pop())
            self._busy.add(runner)
        _close(spare)
        return runner

    def _is_full(self) -> bool:
        runners = len(self._busy) + sum(map(len, self._idle.values()))
        if runners < FEW_RUNNERS:
            return False
        free = free_memory()
        self._memory_to_leave = self._memory_to_leave or free // 2
        return free < self._memory_to_leave or (runners + 1) * FILES_EACH > _raise_file_limit()


@contextmanager
def pool_for(token: bytes) -> Iterator[Pool]:
    """This process's pool for a run, for the length of one task."""
    with _lock:
        if token in _ended:
            raise CancelledError
        pool = _pools.setdefault(token, Pool())
        pool.tasks += 1
        if pool.expiry:
            pool.expiry.cancel()
    try:
        yield pool
    finally:
        with _lock:
            pool.tasks -= 1
            if not pool.tasks and not pool.closed:
                pool.expiry = threading.Timer(IDLE_SECONDS, _expire, (token, pool))
                pool.expiry.daemon = True
                pool.expiry.start()


def interrupt_pool(token: bytes) -> None:
    if pool := _pools.get(token):
        pool.interrupt()


def close_pool(token: bytes) -> None:
    """Stop all that this process is doing for a run."""
    with _lock:
        _ended.append(token)
        pool = _pools.pop(token, None)
    if pool:
        pool.close()


def _expire(token: bytes, pool: Pool) -> None:
    with _lock:
        if pool.tasks or _pools.get(token) is not pool:
            return
        del _pools[token]
    pool.close()


def _close(runners: list[Runner]) -> None:
    for runner in runners:
        runner.end_input()
    for runner in runners:
        runner.close()


def _raise_file_limit() -> int:
    """How many files this process may now have open. On macOS it starts with only 256."""
    if sys.platform == "win32":
        return MAX_FILES
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_FILES if most == resource.RLIM_INFINITY else min(MAX_FILES, most)
    if 0 <= allowed < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            return wanted
        return allowed
    return wanted
