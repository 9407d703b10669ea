"""The tables of the database, and how an older one is brought up to date."""

import json
import sqlite3
from typing import Any, Final

from gops.play.rows import DAMAGE, checksum_of
from gops.storage.formats import compact_json, short_sha256

VERSION: Final = 2
APPLICATION_ID: Final = int.from_bytes(b"gops")

_TABLES: Final = (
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
    f"PRAGMA user_version = {VERSION}",
)


def create(connection: sqlite3.Connection) -> None:
    for statement in _TABLES:
        connection.execute(statement)


def insert_row(connection: sqlite3.Connection, row: dict[str, Any]) -> int:
    placeholders = ", ".join(f":{column}" for column in row)
    query = f"INSERT INTO matches ({', '.join(row)}) VALUES ({placeholders})"
    return connection.execute(query, row).lastrowid or 0


def migrate_from_1(connection: sqlite3.Connection) -> None:
    """Version 1 had one person, in seat 0, and one level for all the bots."""
    connection.execute("ALTER TABLE matches RENAME TO matches_1")
    connection.execute("ALTER TABLE settings RENAME TO settings_1")
    create(connection)
    for old in connection.execute("SELECT * FROM matches_1 ORDER BY id"):
        insert_row(connection, _row_from_1(old))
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
            # Each match's memory was that of the match before it, and that match.
            "follows": int(memory[-1]) if memory else None,
        }
    except (*DAMAGE, AttributeError):
        return row
    return row | {"checksum": checksum_of(row)}
