"""The SQLite file that holds the saves: its transactions, and how it can fail."""

import sqlite3
import stat
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from gops.errors import ArgumentError, GopsError
from gops.play import schema

LOCK_WAIT_SECONDS = 10.0

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program keeps it locked",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_PERM: "permission was denied",
    sqlite3.SQLITE_READONLY: "it is read-only",
}
_NEW = 0  # The version of a file with nothing in it.
_ENDINGS = ("", "-wal", "-shm", "-journal")  # Of the file, and of SQLite's own beside it.


class StorageError(GopsError):
    """The saves cannot be read or written."""


class Database:
    """Any thread may read or write. Unless it is kept open, each transaction connects anew."""

    def __init__(self, path: Path) -> None:
        self.path, self.lock_path = path, path.with_name(f"{path.name}.lock")
        self._checked = False
        self._kept: sqlite3.Connection | None = None
        self._transaction: sqlite3.Connection | None = None
        self._writing = threading.RLock()

    def __reduce__(self) -> tuple[Any, ...]:
        return Database, (self.path,)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent snapshot. It creates nothing: a missing file reads as an empty one."""
        with self._explained("read"):
            version = _NEW
            if self.path.exists() and not self._has_one_byte():
                with _snapshot(self.path) as connection:
                    if (version := self._version(connection)) == schema.VERSION:
                        yield connection
                        return
            if version != _NEW and self._can_migrate():
                with _snapshot(self.path) as connection:
                    yield connection
                return
            # An old file that cannot be written is brought up to date in memory.
            with closing(_connect(":memory:")) as connection:
                if version != _NEW:
                    with closing(_connect(self.path)) as old:
                        old.backup(connection)
                schema.bring_up_to_date(connection, version)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when it ends. One begun inside it is part of it."""
        with self._writing:
            if self._transaction:
                yield self._transaction
                return
            with self._explained("save to"), self._connection_for_writing() as connection:
                connection.execute("BEGIN IMMEDIATE")
                with connection:  # It commits, or rolls back.
                    if connection is not self._kept:
                        schema.bring_up_to_date(connection, self._version(connection))
                    try:
                        self._transaction = connection
                        yield connection
                    finally:
                        self._transaction = None

    def change(self, query: str, values: tuple[object, ...] | dict[str, Any]) -> int:
        """Write with one statement. Gives the number of rows that it changed."""
        with self.writing() as connection:
            return connection.execute(query, values).rowcount

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """Write through one connection and a write-ahead log, which readers do not hold up."""
        self.prepare()  # A file that is not ours is refused before anything is changed.
        with self._explained("save to"), self._writing:
            if self._kept:
                raise StorageError(f"{self.path} is kept open already")
            kept = _connect(self.path)
            kept.execute("PRAGMA journal_mode = WAL")
            kept.execute("PRAGMA synchronous = FULL")
            self._kept = kept
        try:
            yield
        finally:
            with self._writing, closing(kept), suppress(sqlite3.Error):
                self._kept = None
                kept.execute("PRAGMA wal_checkpoint")  # The next line fails if the file is in use.
                kept.execute("PRAGMA journal_mode = DELETE")

    def copy_to(self, target: Path) -> None:
        """Replace `target` with a snapshot, whole or not at all."""
        import tempfile

        if not self.path.exists():
            raise StorageError(f"there is nothing to back up: {self.path} does not exist")
        if target in self._files() or (target.exists() and target.samefile(self.path)):
            raise ArgumentError(f"{target} is the saves themselves: name another file")
        with (
            self.reading() as connection,
            self._explained("back up to", target),
            tempfile.TemporaryDirectory(prefix=".gops-", dir=target.parent) as folder,
        ):
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with closing(_connect(draft)) as copy:
                connection.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # It is to be one file.
            draft.replace(target)

    def make_private(self) -> None:
        """The files hold the deals and the server's key. Some disks have no permissions to set."""
        for file in self._files():
            with suppress(OSError):
                file.chmod(file.stat().st_mode & stat.S_IRWXU)

    def _files(self) -> list[Path]:
        return [self.lock_path, *(Path(f"{self.path}{ending}") for ending in _ENDINGS)]

    def _connection_for_writing(self) -> AbstractContextManager[sqlite3.Connection]:
        if self._kept:
            return nullcontext(self._kept)
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if sys.platform == "win32" and self._has_one_byte():
            self.path.unlink()  # Elsewhere SQLite itself takes the file for an empty one.
        with suppress(FileExistsError):
            self.path.touch(0o600, exist_ok=False)
        return closing(_connect(self.path))

    def _has_one_byte(self) -> bool:
        """As SQLite leaves a new file on some disks under macOS."""
        return self.path.exists() and self.path.stat().st_size == 1

    def prepare(self) -> None:
        """Create the file, or bring it up to date."""
        with self.writing():
            pass

    def _can_migrate(self) -> bool:
        try:
            self.prepare()
        except StorageError:
            return False
        return True

    def _damaged(self, cause: object) -> StorageError:
        return StorageError(
            f"{self.path} is damaged ({cause}) and was left as it is: move it away to start afresh"
        )

    def _version(self, connection: sqlite3.Connection) -> int:
        """Of our database, or _NEW for an empty one. Anything else is refused."""
        application, version, tables = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (application or version or tables):
            self.make_private()
            return _NEW
        if application != schema.APPLICATION_ID or version < 1:
            raise self._damaged("it is not a gops database")
        if version > schema.VERSION:
            raise StorageError(
                f"{self.path} has version {version}, from a newer gops, and was left as it is: "
                "upgrade gops"
            )
        if not self._checked:
            self.make_private()
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self._damaged("it fails SQLite's integrity check")
            self._checked = True
        return int(version)

    @contextmanager
    def _explained(self, action: str, path: Path | None = None) -> Iterator[None]:
        failure = f"cannot {action} {path or self.path}"
        try:
            yield
        except sqlite3.Error as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if primary_code not in _CAUSES:
                raise self._damaged(str(error)[:80]) from None
            raise StorageError(f"{failure}: {_CAUSES[primary_code]}") from None
        except UnicodeDecodeError:  # SQLite's own message quoted the damaged bytes.
            raise self._damaged("its schema is unreadable") from None
        except OSError as error:
            cause = "its folder is a file" if isinstance(error, FileExistsError) else error.strerror
            raise StorageError(f"{failure}: {cause}") from None


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the disk's cache.
    connection.create_function("crc32", 1, zlib.crc32)
    connection.row_factory = sqlite3.Row
    # A byte that is no longer UTF-8 must spoil only its own row.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


@contextmanager
def _snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(_connect(path)) as connection:
        connection.execute("BEGIN")
        yield connection
