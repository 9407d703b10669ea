"""The tables as the server holds them: within its limits, and tidied as time passes."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Final
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException

from gops.play import StorageError, Visit
from gops.play.rooms import Rooms
from gops.play.tables import Kind, Table, Tables, TableSetup
from gops_cli.web import limits
from gops_cli.web.browsers import Caller
from gops_cli.web.live import LiveTable
from gops_cli.web.views import log
from gops_cli.web.workers import Workers

_TIDY_SECONDS: Final = 5 * 60


class Venue:
    def __init__(self, tables: Tables) -> None:
        self.tables, self.workers = tables, Workers()
        self.rooms = Rooms(tables)
        self.on_news: dict[str | None, Callable[[], None]] = {}  # As in `LiveTable`.
        self._live = WeakValueDictionary[str, LiveTable]()  # Each lasts for as long as it is used.
        self._awake: dict[LiveTable, None] = {}
        self._adding = asyncio.Lock()
        self._new_tables = limits.Allowance(limits.NEW_TABLES_OF_ADDRESS)
        self._sockets: Counter[tuple[str, str | None]] = Counter()

    def live(self, table: Table) -> LiveTable:
        live = self._live.get(table.id)
        if live is None:
            live = self._live[table.id] = LiveTable(table, self.workers, self._awake, self.on_news)
        return live

    async def add(
        self,
        caller: Caller,
        setup: TableSetup,
        kind: Kind = "saved",
        unsaved: Callable[[], Visit] | None = None,
    ) -> Table:
        if caller.address and not self._new_tables.take(caller.address):
            raise HTTPException(429, "too many new tables from this address: wait a minute")
        try:
            return await self._add(setup, kind, unsaved)
        except Exception:
            self._new_tables.give_back(caller.address or "")
            raise

    async def _add(
        self, setup: TableSetup, kind: Kind, unsaved: Callable[[], Visit] | None
    ) -> Table:
        async with self._adding:
            hosted = sum(table.setup.host == setup.host for table in self.tables)
            if hosted >= limits.MAX_TABLES_OF_BROWSER and not await self._make_room(setup.host):
                raise HTTPException(
                    429, f"one browser may have at most {hosted} tables: finish or close one"
                )
            await self.make_room_for(1)
            live = self.live(self.tables.new(setup, kind))
        await live.begin(unsaved)
        return live.table

    async def make_room_for(self, tables: int) -> None:
        while len(self.tables) + tables > limits.MAX_TABLES:
            if not await self._make_room():
                raise HTTPException(503, f"the server is full, with {limits.MAX_TABLES} tables")

    async def admit(self, caller: Caller) -> None:
        """Before a guest saves something away from a table. A new one counts as a new table."""
        if caller.is_owner:
            return
        is_new = not await asyncio.to_thread(self.tables.knows, caller.guest)
        if is_new and caller.address and not self._new_tables.take(caller.address):
            raise HTTPException(429, "too many new guests from this address: wait a minute")
        await asyncio.to_thread(self.tables.welcome, caller.guest)

    @contextmanager
    def socket_for(self, caller: Caller) -> Iterator[None]:
        """Counts a socket against the limits for as long as it is open."""
        most: dict[tuple[str, str | None], int] = {
            ("server", None): limits.MAX_SOCKETS,
            ("browser", caller.account): limits.MAX_SOCKETS_OF_BROWSER,
        }
        if caller.address:
            most["address", caller.address] = limits.MAX_SOCKETS_OF_ADDRESS
        for holder, limit in most.items():
            if self._sockets[holder] >= limit:
                raise HTTPException(429, f"one {holder[0]} may have at most {limit} sockets")
        self._sockets.update(list(most))
        try:
            yield
        finally:
            for holder in most:
                self._sockets[holder] -= 1
                if not self._sockets[holder]:
                    del self._sockets[holder]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._tidy()
        tidying = asyncio.create_task(self._keep_tidy())
        yield
        tidying.cancel()
        await self.workers.close()
        for table in self.tables:
            table.put_away()

    async def _keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(_TIDY_SECONDS)
            await self._tidy()

    async def _tidy(self) -> None:
        try:
            for table in filter(self.tables.needs_tidying, self.tables):
                await self.live(table).clear(partial(self.tables.tidy, table))
            await asyncio.to_thread(self.rooms.forget_old)
            await asyncio.to_thread(self.tables.forget_old_guests)
        except StorageError as error:
            log(str(error))

    async def _make_room(self, host: str | None = None) -> bool:
        for table in await asyncio.to_thread(self.tables.spare, host):
            live = self.live(table)
            if not (table.present or live.lock.locked()):
                await live.clear(table.remove)
                return True
        return False
