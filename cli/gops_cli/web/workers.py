"""The threads that wait for the disk, the bots and the coach, so that the event loop never does."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Final, TypeVar

from starlette.exceptions import HTTPException

from gops.play import Visit
from gops_cli.web import limits

T = TypeVar("T")

_DISK_THREADS: Final = 8

# For a second after a bid at a table where no bot thinks, those that think leave a gap between
# their turns, unless so many are waiting that the last would wait half a second.
_BUSY_SECONDS: Final = 1
_GAP_SECONDS: Final = 0.012
_MOST_GIVING_WAY: Final = 40


class Workers:
    """Each kind of slow work has one thread, so that it queues behind itself alone."""

    def __init__(self) -> None:
        self._disk = ThreadPoolExecutor(_DISK_THREADS, "disk")
        self._saving = ThreadPoolExecutor(1, "saving")
        self._thinking = ThreadPoolExecutor(1, "thinking")
        self._learning = ThreadPoolExecutor(1, "learning")
        self._coaching = ThreadPoolExecutor(1, "coaching")
        self._unsaved: dict[Visit, asyncio.Future[bool]] = {}
        self._saver: asyncio.Task[None] | None = None
        self._busy_until = self._last_thought = 0.0
        self._waiting_to_think = self._waiting_for_coach = 0

    async def run(self, work: Callable[[], T]) -> T:
        return await _in(self._disk, work)

    def run_here(self, bid: Callable[[], T]) -> T:
        """For a bid that needs no thought, which is quicker than handing it to a thread."""
        self._busy_until = time.monotonic() + _BUSY_SECONDS
        return bid()

    async def think(self, work: Callable[[], T]) -> T:
        def in_turn() -> T:
            now = time.monotonic()
            if now < self._busy_until and self._waiting_to_think <= _MOST_GIVING_WAY:
                time.sleep(max(0, self._last_thought + _GAP_SECONDS - now))
            try:
                return work()
            finally:
                self._last_thought = time.monotonic()

        self._waiting_to_think += 1
        try:
            return await _in(self._thinking, in_turn)
        finally:
            self._waiting_to_think -= 1

    async def learn(self, work: Callable[[], T]) -> T:
        """For work in which Crazy may go through its earlier matches again."""
        return await _in(self._learning, work)

    async def coach(self, work: Callable[[], T]) -> T:
        if self._waiting_for_coach >= limits.MAX_WAITING_FOR_COACH:
            raise HTTPException(503, "the coach is busy: try again in a moment")
        self._waiting_for_coach += 1
        try:
            return await _in(self._coaching, work)
        finally:
            self._waiting_for_coach -= 1

    async def save(self, visit: Visit) -> bool:
        """As `Visit.save_together`, with every bid that came while the disk was busy."""
        saved = self._unsaved[visit] = asyncio.Future[bool]()
        self._saver = self._saver or asyncio.create_task(self._save_all())
        return await saved

    def close(self) -> None:
        for pool in (self._disk, self._saving, self._thinking, self._learning, self._coaching):
            pool.shutdown(cancel_futures=True)

    async def _save_all(self) -> None:
        while self._unsaved:
            group, self._unsaved = self._unsaved, {}
            try:
                results = await _in(self._saving, partial(Visit.save_together, list(group)))
            except Exception as error:
                for saved in group.values():
                    if not saved.cancelled():
                        saved.set_exception(error)
            else:
                for saved, result in zip(group.values(), results, strict=True):
                    if not saved.cancelled():
                        saved.set_result(result)
        self._saver = None


async def _in(pool: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(pool, work)
