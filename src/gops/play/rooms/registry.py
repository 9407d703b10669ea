"""All the rooms in the saves: opening them, finding them, and letting the old ones go."""

from dataclasses import asdict
from importlib import import_module
from typing import Final

from gops.engine.checks import show, whole_number
from gops.engine.rules import Rules
from gops.errors import ArgumentError
from gops.play.rooms.room import Room
from gops.play.schema import insert_row
from gops.play.seats import OWNER, can_be_shown
from gops.play.tables import Tables
from gops.play.tables.registry import TABLE_SECONDS, new_id
from gops.play.tables.setup import check_clock
from gops.storage.formats import compact_json

MAX_ROUNDS: Final = 20
MAX_ROOM_NAME: Final = 60


class Rooms:
    """Whoever owns the saves is the host of each."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._now = tables, tables._house.now
        self._database = tables.saves._store.database

    def new(self, name: str, rules: Rules, rounds: int, clock: int | None = None) -> str:
        """Gives its id, which is the invitation."""
        name = " ".join(name.split())
        if not (0 < len(name) <= MAX_ROOM_NAME and can_be_shown(name)):
            raise ArgumentError(
                f"a room's name must be 1 to {MAX_ROOM_NAME} printable characters, not {show(name)}"
            )
        if rules.players != 2:
            raise ArgumentError("a room's tables seat two, so its rules must be for two players")
        check_clock(clock)
        room_id, rounds = new_id(), whole_number("rounds", rounds, 1, MAX_ROUNDS)
        row = {"id": room_id, "name": name, "rounds": rounds, "clock": clock, "used": self._now()}
        with self._database.writing() as connection:
            insert_row(connection, "rooms", row | {"rules": compact_json(asdict(rules))})
        return room_id

    def load(self, room_id: str) -> Room:
        """Keep one `Room` for each id."""
        room = Room(room_id, self._tables)
        import_module("networkx")  # Now, so that the first round does not wait for it.
        return room

    def of(self, *accounts: str) -> list[tuple[str, str]]:
        """The id and name of each that any of them hosts or has entered, the last used first."""
        query = f"""SELECT id, name FROM rooms WHERE ? OR id IN (SELECT room FROM entrants
            WHERE status != 'removed' AND account IN ({", ".join("?" * len(accounts))}))
            ORDER BY used DESC"""
        with self._database.reading() as connection:
            return list(map(tuple, connection.execute(query, (OWNER in accounts, *accounts))))

    def done_with(self, table_id: str) -> str | None:
        """The id of the room that had this table, and waits for it no more."""
        query = """SELECT room FROM pairings p LEFT JOIN matches m ON m.id = match_id
            WHERE table_id = ? AND (p.results IS NOT NULL OR m.status != 'unfinished')"""
        with self._database.reading() as connection:
            row = connection.execute(query, (table_id,)).fetchone()
        return row["room"] if row else None

    def forget_old(self) -> None:
        """Their matches stay in the players' histories."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM rooms WHERE used < ?", (self._now() - TABLE_SECONDS,))
            for table in ("entrants", "pairings"):
                connection.execute(f"DELETE FROM {table} WHERE room NOT IN (SELECT id FROM rooms)")
