"""The threads that wait for the disk, the bots and the coach, so that the event loop never does."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

from starlette.exceptions import HTTPException

from gops_cli.web.limits import MAX_WAITING_FOR_COACH

T = TypeVar("T")

_SAVING_THREADS: Final = 32  # As many bids can share one wait for the disk.
_THINKING_THREADS: Final = 2


class Workers:
    """Slow work has threads of its own, and few, so that it queues behind itself alone."""

    def __init__(self) -> None:
        self._saving = ThreadPoolExecutor(_SAVING_THREADS, "saving")
        self._thinking = ThreadPoolExecutor(_THINKING_THREADS, "thinking")
        self._coaching = ThreadPoolExecutor(1, "coaching")
        self._waiting_for_coach = 0

    async def run(self, work: Callable[[], T], thinks: bool = False) -> T:
        pool = self._thinking if thinks else self._saving
        return await asyncio.get_running_loop().run_in_executor(pool, work)

    async def coach(self, work: Callable[[], T]) -> T:
        if self._waiting_for_coach >= MAX_WAITING_FOR_COACH:
            raise HTTPException(503, "the coach is busy: try again in a moment")
        self._waiting_for_coach += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._coaching, work)
        finally:
            self._waiting_for_coach -= 1

    def close(self) -> None:
        for pool in (self._saving, self._thinking, self._coaching):
            pool.shutdown(cancel_futures=True)
