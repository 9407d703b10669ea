"""All the tables in the saves: making them, finding them, and letting the old ones go."""

import secrets
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Final

from gops.errors import ArgumentError
from gops.play.race import Clock
from gops.play.saves import Saves
from gops.play.schema import insert_row
from gops.play.seats import OWNER, checked_bots
from gops.play.store import Store
from gops.play.tables.setup import TableSetup, check_clock
from gops.play.tables.table import House, Kind, NoTableError, Table

DAY: Final = 24 * 60 * 60
IDLE_SECONDS: Final = 30 * 60  # Then a table that nobody is at leaves memory.
FORSAKEN_SECONDS: Final = 6 * 60 * 60  # Then a full server may end a match among people.
TABLE_SECONDS: Final = 30 * DAY
GUEST_SECONDS: Final = 180 * DAY

_ID_BYTES: Final = 9  # The id is the invitation, so it must be beyond guessing.


def new_id() -> str:
    return secrets.token_hex(_ID_BYTES)  # Not base64: a chat app would drop a last - or _.


class Tables:
    """A damaged table is kept in the saves, and left out here.

    Args:
        bots: The outside bots that may be seated, by name, as in `Visit`.
        seed: The first new table has this one, the next has the next, and so on.
        clock: Seconds, for races.
        now: Seconds since 1970, for expiry.
    """

    def __init__(
        self,
        saves: Saves,
        *,
        bots: Mapping[str, str] | None = None,
        seed: int | None = None,
        clock: Clock = time.monotonic,
        now: Clock = time.time,
    ) -> None:
        self.saves, self.bots = saves, checked_bots(bots)
        self._tables: dict[str, Table] = {}
        self._house, self._seed = House(saves, self.bots, clock, now, self._tables), seed
        self._database = saves._store.database
        with self._database.reading() as connection:
            for row in connection.execute("SELECT * FROM tables"):
                if setup := TableSetup.from_row(row):
                    self._tables[row["id"]] = Table(row["id"], setup, self._house)

    def __len__(self) -> int:
        return len(self._tables)

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._tables.values()))  # A copy, as another thread may remove one.

    def find(self, table_id: str) -> Table:
        if table := self._tables.get(table_id):
            return table
        raise NoTableError(table_id in self._house.closed)

    def of(self, *accounts: str) -> list[Table]:
        """Those at which any of them has a seat, the last used first."""
        seated = (table for table in self if not table.setup.accounts.isdisjoint(accounts))
        return sorted(seated, key=lambda table: table.setup.used, reverse=True)

    def new(self, setup: TableSetup, kind: Kind = "saved", table_id: str | None = None) -> Table:
        """It counts from now on. Call its `begin`, which may wait for the disk and for bots."""
        check_clock(setup.clock)
        if not setup.fits:
            raise ArgumentError("a table needs a seat for each player, and one for its host")
        setup = replace(setup, seed=self._seed, used=self._house.now())
        if self._seed is not None:
            self._seed = (self._seed + 1) % 2**64
        table = Table(table_id or new_id(), setup, self._house, kind)
        self._tables[table.id] = table
        return table

    def unfinished(self, tables: Iterable[Table]) -> set[Table]:
        """Those of them that have a free seat, or a saved match that is going on."""
        going_on = self.saves._store.unfinished_ids()
        return {t for t in tables if None in t.setup.seats or t.setup.match_id in going_on}

    def spare(self, host: str | None = None) -> list[Table]:
        """Those that may make room for a new one, with those that would be missed least first.

        They are of one host, and then end nobody's match or invitation, or else of everyone.
        """
        tables = [table for table in self if host in (None, table.setup.host)]
        unfinished, now = self.unfinished(tables), self._house.now()

        def loss(table: Table) -> int | None:
            idle, setup = now - table.last_active, table.setup
            if setup.match_id and table not in unfinished:
                return 0
            if setup.room:  # Its round waits for it.
                return None
            if setup.on_one_device:  # Its match can be continued at a new table.
                return 0 if host is not None or not table.is_open else None
            if host is None and not setup.match_id and idle > IDLE_SECONDS:
                return 1
            return 2 if host is None and idle > FORSAKEN_SECONDS else None

        losses = {table: cost for table in tables if (cost := loss(table)) is not None}
        return sorted(losses, key=lambda table: (losses[table], table.last_active))

    def is_recent(self, table: Table) -> bool:
        return bool(table.present) or self._house.now() - table.last_active <= IDLE_SECONDS

    def needs_tidying(self, table: Table) -> bool:
        return not self.is_recent(table) and (table.is_open or self._has_expired(table))

    def tidy(self, table: Table) -> None:
        """Put an idle table away, or remove it if it has expired."""
        if self.needs_tidying(table):
            (table.remove if self._has_expired(table) else table.put_away)()

    def knows(self, guest: str) -> bool:
        with self._database.reading() as connection:
            query = "SELECT 1 FROM guests WHERE account = ?"
            return connection.execute(query, (guest,)).fetchone() is not None

    def welcome(self, guest: str) -> None:
        """Note that a guest was here, so that what they save is kept, and forgotten in time."""
        with self._database.writing() as connection:
            insert_row(connection, "guests", {"account": guest, "seen": self._house.now()})

    def forget_old_guests(self) -> None:
        values = (self._house.now() - GUEST_SECONDS, OWNER)
        with self._database.writing() as connection:
            query = "SELECT account FROM guests WHERE seen < ? AND account != ?"
            for (guest,) in connection.execute(query, values).fetchall():
                Store(self._database, guest).forget()

    def _has_expired(self, table: Table) -> bool:
        return table.kind != "saved" or self._house.now() - table.setup.used > TABLE_SECONDS
