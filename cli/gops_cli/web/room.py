"""All the tables of a server: making them within the limits, finding them, clearing old ones."""

import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Final

from starlette.exceptions import HTTPException

from gops.play import Saves, Visit
from gops_cli.web import limits
from gops_cli.web.browsers import Browsers, Caller
from gops_cli.web.card_table import SETUPS, CardTable, Kind
from gops_cli.web.live import NO_TABLE, Learners, LiveTable
from gops_cli.web.table_setup import TableSetup
from gops_cli.web.workers import Workers

_ID_BYTES: Final = 9  # The id is the invitation, so it must be beyond guessing.


class Room:
    """With a `seed`, the first new table has that one, the next has the next, and so on."""

    def __init__(self, saves: Saves, seed: int | None = None) -> None:
        self.saves, self.browsers, self.workers = saves, Browsers(saves), Workers()
        self._seed, self._learners = seed, Learners()
        self._tables: dict[str, LiveTable] = {}
        self._new_tables = limits.Allowance(limits.NEW_TABLES_OF_ADDRESS)
        self._sockets: Counter[tuple[str, str | None]] = Counter()
        for table_id, stored in saves.of(SETUPS).settings().items():
            if setup := TableSetup.restored(stored):
                self._tables[table_id] = self._live(CardTable(table_id, setup, saves))

    def find(self, table_id: str) -> LiveTable:
        if table_id not in self._tables:
            raise HTTPException(404, NO_TABLE)
        return self._tables[table_id]

    def tables_of(self, account: str) -> list[LiveTable]:
        """Those at which it has a seat, the last used first."""
        seated = (live for live in self._tables.values() if account in live.table.setup.accounts)
        return sorted(seated, key=lambda live: -live.table.setup.used)

    async def add(
        self, caller: Caller, setup: TableSetup, kind: Kind = "saved", visit: Visit | None = None
    ) -> LiveTable:
        if caller.address and not self._new_tables.take(caller.address):
            raise HTTPException(429, "too many new tables from this address: wait a minute")
        if len(self._tables) >= limits.MAX_TABLES:
            await self._make_room()
        await self.welcome(caller.account)
        while len(hosted := self._hosted_by(caller.account)) >= limits.MAX_TABLES_OF_BROWSER:
            await self._remove_one_of(hosted)
        if len(self._tables) >= limits.MAX_TABLES:  # Others may have come meanwhile.
            raise _full()
        if self._seed is not None:
            setup, self._seed = replace(setup, seed=self._seed), (self._seed + 1) % 2**64
        table_id = secrets.token_urlsafe(_ID_BYTES)
        live = self._live(CardTable(table_id, setup, self.saves, kind, visit))
        self._tables[table_id] = live  # Now, so that requests that arrive together count it.
        try:
            await live.begin()
        except BaseException:
            del self._tables[table_id]
            raise
        return live

    async def welcome(self, account: str) -> None:
        await self.workers.run(partial(self.browsers.note, account))

    async def remove(self, live: LiveTable, only_undealt: bool = False) -> None:
        await live.remove(only_undealt)
        self._tables.pop(live.table.id, None)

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

    async def tidy(self, now: float) -> None:
        """Put idle tables away, and delete the tables and the guests that have expired."""
        for live in list(self._tables.values()):
            if live.is_busy:
                continue
            idle = now - live.last_used > limits.IDLE_SECONDS
            expired = now - live.table.setup.used > limits.TABLE_SECONDS
            if idle and (expired or live.table.kind != "saved"):
                await self.remove(live)
            elif idle:
                live.table.put_away()
        await self.workers.run(partial(self.browsers.forget_old_guests, now))

    def _live(self, table: CardTable) -> LiveTable:
        return LiveTable(table, self.workers, self._learners)

    async def _make_room(self) -> None:
        """A table on one device loses nothing by going, since its match can still be continued."""
        spare = [
            live
            for live in self._tables.values()
            if live.table.setup.on_one_device and not (live.is_busy or live.table.is_open)
        ]
        if not spare:
            raise _full()
        await self.remove(min(spare, key=lambda live: live.last_used))

    def _hosted_by(self, account: str) -> list[LiveTable]:
        return [live for live in self.tables_of(account) if live.table.setup.host == account]

    async def _remove_one_of(self, hosted: list[LiveTable]) -> None:
        """The oldest that nobody is at, or could be kept waiting at."""
        for live in reversed(hosted):
            if not await self.workers.run(live.table.is_awaited) and not live.is_busy:
                return await self.remove(live)
        raise HTTPException(
            429, f"one browser may have at most {len(hosted)} tables: finish or close one"
        )


def _full() -> HTTPException:
    return HTTPException(503, f"the server is full, with {limits.MAX_TABLES} tables")
