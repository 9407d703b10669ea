"""A room as browsers meet it: one change at a time, its tables kept going, and its news sent."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Final

import msgspec

from gops import BotError, GopsError, UnknownBotError
from gops.play.rooms import Pairing, Room
from gops_cli.web.browsers import Caller
from gops_cli.web.live import Watcher
from gops_cli.web.room_views import common_view, own_view
from gops_cli.web.venue import Venue
from gops_cli.web.views import log

_NEWS_SECONDS: Final = 0.4  # What the tables do in this time is sent as one view.
_HEARD_SECONDS: Final = 60  # A script has no socket, and is here for so long after a request.


class LiveRoom:
    def __init__(self, room: Room, venue: Venue) -> None:
        self.room, self._venue, self._lock = room, venue, asyncio.Lock()
        self._watchers: dict[Watcher, Caller] = {}
        self._heard: dict[int, float] = {}  # By entrant.
        self._common: dict[str, Any] = {}
        self._revision = 0
        self._is_stale = True
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self._start("tables", self._wake)

    def stir(self) -> None:
        """Something has happened, which the room will read and tell in a moment."""
        self._is_stale = True
        self._start("news", self._tell_soon)

    async def look(self, caller: Caller) -> str:
        async with self.turn():
            if entrant := self.room.entrant_of(*caller.accounts):
                self._heard[entrant.number] = time.monotonic()
            return self._view(caller, is_pushed=False)

    async def change(self, caller: Caller, action: Callable[[], object]) -> str:
        """Run a method of the room, have the tables follow, and give the caller's view."""
        async with self.turn():
            await asyncio.to_thread(action)
            await self._attend_to_tables()
            self._publish(is_news=True)
        return await self.look(caller)

    async def start(self, caller: Caller, round: int) -> str:
        if round == self.room.round + 1:
            await self._venue.make_room_for(len(self.room.entrants) // 2)
        return await self.change(caller, partial(self.room.start, round, self._here()))

    @asynccontextmanager
    async def watched_by(self, watcher: Watcher, caller: Caller) -> AsyncIterator[None]:
        async with self.turn():
            self._watchers[watcher] = caller
            watcher.tell(self._view(caller))
        self.stir()
        try:
            yield
        finally:
            del self._watchers[watcher]
            self.stir()

    async def tell_again(self, watcher: Watcher) -> None:
        async with self.turn():
            watcher.tell(self._view(self._watchers[watcher]))

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Room]:
        """The room, up to date, and with nobody else changing it."""
        async with self._lock:
            if self._is_stale:
                self._is_stale = False
                try:
                    await asyncio.to_thread(self.room.refresh)
                except GopsError:
                    self._is_stale = True
                    raise
                self._publish()
            if self.room.undealt:  # The disk may have refused a deal, which is then tried again.
                self._start("tables", self._wake)
            yield self.room

    def _here(self) -> set[str]:
        here = {account for caller in self._watchers.values() for account in caller.accounts}
        for table in filter(None, map(self.room.table_at, self.room.current)):
            here.update(table.present)
        since = time.monotonic() - _HEARD_SECONDS
        heard = (e for n, e in self.room.entrants.items() if self._heard.get(n, since) > since)
        return here | {entrant.account for entrant in heard if entrant.account is not None}

    def _publish(self, is_news: bool = False) -> None:
        common = common_view(self.room, self._here())
        if is_news or common != self._common:
            # The time keeps revisions rising across restarts.
            self._common, self._revision = common, max(self._revision + 1, time.time_ns() // 1000)
            self._start("views", self._tell_all)

    def _view(self, caller: Caller, is_pushed: bool = True) -> str:
        view = self._common | own_view(self.room, caller) | {"revision": self._revision}
        if is_pushed and view["table"]:  # Its page is about to leave, and a crowd's lists are long.
            view |= {"standings": [], "tables": []}
        return msgspec.json.encode(view).decode()

    async def _tell_all(self) -> None:
        told = None
        while told != self._revision:
            async with self._lock:
                told = self._revision
                for watcher, caller in self._watchers.items():
                    watcher.tell(self._view(caller))
            await asyncio.sleep(len(self._watchers) / 1000)  # A crowd is told less often.

    async def _tell_soon(self) -> None:
        while self._is_stale:
            await asyncio.sleep(_NEWS_SECONDS)
            async with self.turn():
                pass

    async def _wake(self) -> None:
        async with self.turn():
            await self._attend_to_tables()
            self._publish()

    async def _attend_to_tables(self) -> None:
        """Do what the saved pairings ask for. After a restart, that finishes what was cut short."""
        room = self.room
        await asyncio.to_thread(room.deal_to_people)
        for pairing in room.undealt:
            self._start(pairing.table_id, partial(self._deal_to_bot, pairing))
        for pairing in room.current:
            if not (pairing.in_play and (table := room.table_at(pairing))):
                continue
            live = self._venue.live(table)
            if pairing.results is None:  # Its clock must run even if nobody comes.
                self._start(f"clock of {table.id}", live.wake)
                continue
            ended = zip(room.seated(pairing), pairing.results, strict=False)
            loser = next((each.account for each, result in ended if result == "loss"), None)
            try:
                await (live.clear(table.remove) if loser is None else live.leave(loser))
            except GopsError as error:  # The room has its result, and need not wait for this table.
                log(str(error))

    async def _deal_to_bot(self, pairing: Pairing) -> None:
        """A bot may be slow, so nobody else waits for this."""
        room = self.room
        try:
            if room.seated(pairing)[0].bot:
                await self._venue.workers.outside_bots.run(room.play_bots, pairing)
            else:
                await self._venue.live(room.new_table(pairing)).begin(None)
        except (BotError, UnknownBotError) as error:
            log(str(error))
            await asyncio.to_thread(room.forfeit, pairing, error)
        self.stir()
        await self._wake()  # Its opponent may have left meanwhile.

    def _start(self, name: str, job: Callable[[], Coroutine[None, None, None]]) -> None:
        """In the background, unless the job of that name is still at work."""

        async def run() -> None:
            try:
                await job()
            except GopsError as error:
                log(str(error))
            finally:
                del self._jobs[name]

        if name not in self._jobs:
            self._jobs[name] = asyncio.create_task(run())
