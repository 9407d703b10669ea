"""The threads that wait for the bots and the coach, so that the event loop never does.

The disk is waited for in asyncio's own threads. docs/performance.md gives what each buys.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

from starlette.exceptions import HTTPException

from gops.play.tables import Table
from gops_cli.web import limits

T = TypeVar("T")

# A bot that thinks slows every other table. So while those are bidding, thinking bots leave a gap
# between their turns, unless so many are waiting that the last would wait half a second.
_STILL_BIDDING_SECONDS: Final = 1
_GAP_SECONDS: Final = 0.012
_MOST_GIVING_WAY: Final = 40


class Lane:
    """Threads for one kind of slow work, which then waits only behind its own kind."""

    def __init__(self, threads: int = 1) -> None:
        self._pool, self.waiting = ThreadPoolExecutor(threads), 0

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        self.waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, *arguments)
        finally:
            self.waiting -= 1

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class Workers:
    def __init__(self) -> None:
        self.outside_bots = Lane(limits.MAX_AWAKE)
        self.learning, self._thinking, self._coaching = Lane(), Lane(), Lane()
        self._unsaved: list[Table] = []
        self._next_save: asyncio.Task[dict[Table, bool]] | None = None
        self._saving = asyncio.Lock()
        self._last_quick_bid = self._last_thought = 0.0

    async def bid_here(self, bid: Callable[[], T]) -> T:
        """For a bid that needs no thought, which is quicker than handing it to a thread."""
        self._last_quick_bid = time.monotonic()
        return bid()

    async def think(self, work: Callable[[], T]) -> T:
        return await self._thinking.run(self._after_a_gap, work)

    async def coach(self, work: Callable[[], T]) -> T:
        if self._coaching.waiting >= limits.MAX_WAITING_FOR_COACH:
            raise HTTPException(503, "the coach is busy: try again in a moment")
        return await self._coaching.run(work)

    async def save(self, table: Table) -> bool:
        """Save its bid together with every other that comes while the disk is busy."""
        self._unsaved.append(table)
        self._next_save = self._next_save or asyncio.create_task(self._save_all())
        return (await self._next_save)[table]

    async def close(self) -> None:
        for lane in (self.outside_bots, self.learning, self._thinking, self._coaching):
            lane.close()
        await asyncio.get_running_loop().shutdown_default_executor()

    def _after_a_gap(self, work: Callable[[], T]) -> T:
        now = time.monotonic()
        others_bid = now - self._last_quick_bid < _STILL_BIDDING_SECONDS
        if others_bid and self._thinking.waiting <= _MOST_GIVING_WAY:
            time.sleep(max(0, self._last_thought + _GAP_SECONDS - now))
        try:
            return work()
        finally:
            self._last_thought = time.monotonic()

    async def _save_all(self) -> dict[Table, bool]:
        async with self._saving:
            tables, self._unsaved, self._next_save = self._unsaved, [], None
            saved = await asyncio.to_thread(Table.save_together, tables)
            return dict(zip(tables, saved, strict=True))
