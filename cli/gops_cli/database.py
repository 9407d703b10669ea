"""The SQLite file that holds the saves: where it lives, its schema, and how it can fail."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import gops

VERSION = 1
APPLICATION_ID = int.from_bytes(b"gops")
LOCK_WAIT_SECONDS = 10.0

_SCHEMA = (
    """CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        status TEXT NOT NULL
            CHECK (status IN ('unfinished', 'abandoned', 'imported', 'win', 'loss', 'draw')),
        started TEXT NOT NULL,
        difficulty TEXT,
        table_path TEXT,
        rules TEXT NOT NULL,
        record TEXT NOT NULL,
        bot_bids TEXT NOT NULL,
        memory TEXT NOT NULL,
        number INTEGER NOT NULL,
        hand_order TEXT NOT NULL,
        hinted INTEGER NOT NULL
    )""",
    "CREATE UNIQUE INDEX one_unfinished ON matches (status) WHERE status = 'unfinished'",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program keeps it locked",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_PERM: "permission was denied",
    sqlite3.SQLITE_READONLY: "it is read-only",
}


class StorageError(gops.GopsError):
    """The saves cannot be read or written."""


def data_folder() -> Path:
    if home := os.environ.get("GOPS_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("gops", appauthor=False)


class Database:
    """Each transaction has a connection of its own, so any thread may start one."""

    def __init__(self) -> None:
        self.path = data_folder() / "gops.db"
        self._checked = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent snapshot. It creates nothing: a missing file reads as an empty one."""
        with self._explained("read"):
            if self.path.exists():
                with self._transaction(self.path, "BEGIN") as connection:
                    if self._has_schema(connection):
                        yield connection
                        return
            with self._transaction(":memory:", "BEGIN") as connection:
                _create_schema(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which commits whole or not at all."""
        with self._explained("save to"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._transaction(self.path, "BEGIN IMMEDIATE") as connection:
                if not self._has_schema(connection):
                    _create_schema(connection)
                yield connection

    def damaged(self, cause: object) -> StorageError:
        return StorageError(
            f"{self.path} is damaged ({cause}) and was left as it is: "
            "move it away or set GOPS_HOME to start afresh"
        )

    @staticmethod
    @contextmanager
    def _transaction(path: Path | str, begin: str) -> Iterator[sqlite3.Connection]:
        connection = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        with closing(connection):
            connection.row_factory = sqlite3.Row
            connection.execute(begin)
            yield connection
            connection.execute("COMMIT")

    def _has_schema(self, connection: sqlite3.Connection) -> bool:
        """True for our database and False for an empty one. Anything else is refused."""
        application, version, tables = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > VERSION:
            raise StorageError(
                f"{self.path} has version {version}, from a newer gops, and was left as it is: "
                "upgrade gops or set GOPS_HOME"
            )
        if not (application or version or tables):
            if self.path.stat().st_size == 1:  # SQLite takes any one-byte file for an empty one.
                raise self.damaged("file is not a database")
            return False
        if (application, version) != (APPLICATION_ID, VERSION):
            raise self.damaged("it is not a gops database")
        if not self._checked:
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self.damaged("it fails SQLite's integrity check")
            self._checked = True
        return True

    @contextmanager
    def _explained(self, action: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if primary_code not in _CAUSES:
                raise self.damaged(str(error)[:80]) from None
            raise StorageError(f"cannot {action} {self.path}: {_CAUSES[primary_code]}") from None
        except UnicodeDecodeError:  # SQLite's own message quoted the damaged bytes.
            raise self.damaged("its schema is unreadable") from None
        except OSError as error:
            cause = "its folder is a file" if isinstance(error, FileExistsError) else error.strerror
            raise StorageError(f"cannot {action} {self.path}: {cause}") from None


def _create_schema(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)
