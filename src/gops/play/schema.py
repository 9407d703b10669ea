"""The tables of the database, and how an older one is brought up to date."""

import json
import sqlite3
from contextlib import suppress
from itertools import islice
from typing import Any, Final

from gops.engine._rng import checked_seed
from gops.play.match import seed_of_deal
from gops.play.rows import DAMAGE, checksum_of
from gops.storage.formats import compact_json, short_sha256

VERSION: Final = 3
APPLICATION_ID: Final = int.from_bytes(b"gops")

_LEAST_DRAWN_SEED: Final = 10**10  # Only one drawn seed in a million is shorter.
_SEEDS_IN_USE: Final = 50  # At one time, by the tables of a server.

_VERSION_2: Final = (
    """CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        status TEXT NOT NULL CHECK (status IN ('unfinished', 'finished', 'abandoned', 'imported')),
        started TEXT NOT NULL,
        seats TEXT NOT NULL,
        rules TEXT NOT NULL,
        rounds INTEGER NOT NULL,
        scores TEXT NOT NULL,
        results TEXT,
        resigned INTEGER,
        hinted INTEGER NOT NULL,
        cost REAL,
        bids TEXT NOT NULL,
        laid TEXT NOT NULL,
        hand_orders TEXT NOT NULL,
        lots INTEGER NOT NULL,
        number INTEGER NOT NULL,
        wins TEXT NOT NULL,
        follows INTEGER,
        table_path TEXT,
        revision INTEGER NOT NULL,
        checksum INTEGER,
        record TEXT NOT NULL
    )""",
    """CREATE TABLE accounts (
        account TEXT NOT NULL, match INTEGER NOT NULL, PRIMARY KEY (account, match)
    ) WITHOUT ROWID""",
    """CREATE TABLE settings (
        account TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (account, name)
    ) WITHOUT ROWID""",
    "CREATE INDEX seated ON accounts (match)",
    "CREATE INDEX unfinished ON matches (status) WHERE status = 'unfinished'",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
_ADDED_IN_3: Final = (
    "ALTER TABLE matches ADD COLUMN absences TEXT",
    "ALTER TABLE matches ADD COLUMN finished_by INTEGER",
    """CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        host TEXT NOT NULL,
        seats TEXT NOT NULL,
        rules TEXT NOT NULL,
        lots INTEGER NOT NULL,
        remember INTEGER NOT NULL,
        seed TEXT,
        match_id INTEGER,
        rematch TEXT NOT NULL,
        used REAL NOT NULL,
        openings INTEGER NOT NULL,
        clock INTEGER,
        leavers TEXT NOT NULL DEFAULT '[]'
    ) WITHOUT ROWID""",
    "ALTER TABLE matches ADD COLUMN seeded INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE matches ADD COLUMN last_bid REAL NOT NULL DEFAULT 0",
    "ALTER TABLE matches ADD COLUMN proxies TEXT NOT NULL DEFAULT '[]'",
    "CREATE TABLE guests (account TEXT PRIMARY KEY, seen REAL NOT NULL) WITHOUT ROWID",
    "CREATE TABLE server (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    "ALTER TABLE tables ADD COLUMN room TEXT",
    """CREATE TABLE rooms (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        rules TEXT NOT NULL,
        rounds INTEGER NOT NULL,
        clock INTEGER,
        ended INTEGER NOT NULL DEFAULT 0,
        used REAL NOT NULL
    ) WITHOUT ROWID""",
    """CREATE TABLE entrants (
        room TEXT NOT NULL,
        number INTEGER NOT NULL,
        name TEXT NOT NULL,
        account TEXT,
        bot TEXT,
        status TEXT NOT NULL,
        PRIMARY KEY (room, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE pairings (
        room TEXT NOT NULL,
        round INTEGER NOT NULL,
        number INTEGER NOT NULL,
        first INTEGER NOT NULL,
        second INTEGER NOT NULL,
        table_id TEXT NOT NULL UNIQUE,
        match_id INTEGER,
        scores TEXT,
        results TEXT,
        PRIMARY KEY (room, round, number)
    ) WITHOUT ROWID""",
)


def bring_up_to_date(connection: sqlite3.Connection, version: int) -> None:
    """From any earlier version. That of an empty file is 0."""
    if version == VERSION:
        return
    if version == 0:
        _run(connection, _VERSION_2)
    elif version == 1:
        _migrate_from_1(connection)
    _migrate_from_2(connection)
    connection.execute(f"PRAGMA user_version = {VERSION}")


def insert_row(connection: sqlite3.Connection, table: str, row: dict[str, Any]) -> int:
    """It replaces any row with the same key. Gives its row id."""
    placeholders = ", ".join(f":{column}" for column in row)
    query = f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({placeholders})"
    return connection.execute(query, row).lastrowid or 0


def _run(connection: sqlite3.Connection, statements: tuple[str, ...]) -> None:
    for statement in statements:
        connection.execute(statement)


def _migrate_from_2(connection: sqlite3.Connection) -> None:
    """Version 2 kept each row of the new tables as a setting, of an account named as its table."""
    _run(connection, _ADDED_IN_3)
    _mark_chosen_seeds(connection)
    query = "SELECT * FROM settings WHERE account IN ('tables', 'guests', 'server')"
    for table, name, value in connection.execute(query).fetchall():
        # One that is damaged stays where it is.
        with suppress(*DAMAGE, OverflowError, sqlite3.IntegrityError, sqlite3.ProgrammingError):
            insert_row(connection, table, _row_from_2(table, name, json.loads(value)))
            connection.execute("DELETE FROM settings WHERE account = ? AND name = ?", (table, name))
    # A deal that was cut short could leave a guest's match at no table, where nobody can finish it.
    connection.execute(
        """UPDATE matches SET status = 'abandoned' WHERE status = 'unfinished'
        AND id NOT IN (SELECT match_id FROM tables WHERE match_id IS NOT NULL)
        AND (SELECT count(*) FROM accounts WHERE match = id) > 1
        AND EXISTS (SELECT 1 FROM accounts JOIN guests USING (account) WHERE match = id)"""
    )


def _mark_chosen_seeds(connection: sqlite3.Connection) -> None:
    """Version 2 did not note them. A short seed was typed, and later deals follow from it."""
    typed: dict[int, None] = {}
    seeded = []
    for match, number, record in connection.execute("SELECT id, number, record FROM matches"):
        with suppress(*DAMAGE):
            if (seed := checked_seed(json.loads(record)["seed"])) < _LEAST_DRAWN_SEED:
                typed[seed] = None
            latest = islice(reversed(typed), _SEEDS_IN_USE)
            if seed in typed or any(seed == seed_of_deal(each, number) for each in latest):
                seeded.append((match,))
    connection.executemany("UPDATE matches SET seeded = 1 WHERE id = ?", seeded)


def _row_from_2(table: str, name: str, value: Any) -> dict[str, Any]:
    if table == "guests":
        return {"account": name, "seen": value}
    if table == "server":
        return {"name": name, "value": value}
    if value["version"] != 1:
        raise ValueError("it is not a table of version 1")
    people = [sitter for sitter in value["seats"] if isinstance(sitter, dict)]
    return {key: value[key] for key in ("lots", "remember", "match_id", "used", "openings")} | {
        "id": name,
        "host": people[0]["account"],
        "seats": compact_json(value["seats"]),
        "rules": compact_json(value["rules"]),
        "seed": None if value["seed"] is None else str(value["seed"]),
        "rematch": compact_json(value["rematch"]),
    }


def _migrate_from_1(connection: sqlite3.Connection) -> None:
    """Version 1 had one person, in seat 0, and one level for all the bots."""
    connection.execute("ALTER TABLE matches RENAME TO matches_1")
    connection.execute("ALTER TABLE settings RENAME TO settings_1")
    _run(connection, _VERSION_2)
    for old in connection.execute("SELECT * FROM matches_1 ORDER BY id"):
        insert_row(connection, "matches", _row_from_1(old))
    connection.execute("INSERT INTO accounts SELECT '', id FROM matches")
    connection.execute(
        "INSERT INTO settings "
        "SELECT '', name, CASE WHEN value THEN 'true' ELSE 'false' END FROM settings_1"
    )
    connection.execute("DROP TABLE matches_1")
    connection.execute("DROP TABLE settings_1")


def _row_from_1(old: sqlite3.Row) -> dict[str, Any]:
    """A damaged match keeps its record and its result, and gets no checksum, which marks it."""
    finished = old["status"] in ("win", "loss", "draw")
    other = {"bot": old["difficulty"]} if old["difficulty"] else {"name": "Rival", "account": None}
    row = {key: old[key] for key in ("id", "started", "rules", "record", "hinted", "number")}
    row |= dict.fromkeys(("seats", "scores", "bids", "laid", "hand_orders", "wins"), "[]")
    row |= {"status": "finished" if finished else old["status"], "table_path": old["table_path"]}
    row |= {"rounds": 0, "lots": 0, "revision": 0, "results": None}
    try:
        rules = json.loads(old["rules"])
        others, suit = rules["players"] - 1, list(range(1, min(rules["cards"], 13) + 1))
        if others not in (1, 2):
            return row
        row["seats"] = compact_json([{"name": "You", "account": ""}, *[other] * others])
        row["results"] = compact_json([old["status"]]) if finished else None
        record, memory = json.loads(old["record"]), json.loads(old["memory"])
        if record.pop("checksum") != short_sha256(record):
            return row
        scores = record["scores"]
        at_the_top = "win" if scores.count(max(scores)) == 1 else "draw"
        results = [at_the_top if score == max(scores) else "loss" for score in scores]
        row |= {
            "rounds": len(record["rounds"]),
            "scores": compact_json(scores),
            "results": compact_json(results) if finished else None,
            "bids": compact_json([None, *(json.loads(old["bot_bids"]) or [None] * others)]),
            "hand_orders": compact_json([json.loads(old["hand_order"]) or suit, *[suit] * others]),
            "wins": compact_json([0] * (others + 1)),
            # Its memory listed the matches that Crazy had learned from, the latest last.
            "follows": int(memory[-1]) if memory else None,
        }
    except (*DAMAGE, AttributeError):
        return row
    return row | {"checksum": checksum_of(row)}
