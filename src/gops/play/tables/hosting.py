"""What a server keeps of itself in the saves: that it runs, where, and its owner's key."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from gops.errors import GopsError
from gops.play.saves import Saves
from gops.storage.locks import locked


@contextmanager
def sole_server(saves: Saves) -> Iterator[None]:
    """Keep the saves open, and refuse a second server, which would overwrite the tables."""
    database, address = saves._store.database, _kept(saves, "address")
    where = f", at {address}" if address else ""
    busy = GopsError(
        f"another gops serve is using these saves{where}. Use that one, or stop it first"
    )
    database.prepare()
    with locked(database.lock_path, busy), saves.kept_open():
        database.make_private()
        yield


def announce(saves: Saves, address: str) -> None:
    """Note where the server is, to tell whoever starts a second one."""
    _keep(saves, "address", address)


def owner_key(saves: Saves, *, renew: bool = False) -> str:
    """The secret that proves the owner. It stays the same until it is renewed."""
    key = _kept(saves, "key")
    if renew or not key:
        key = secrets.token_urlsafe(32)
        _keep(saves, "key", key)
    return key


def _kept(saves: Saves, name: str) -> str | None:
    with saves._store.database.reading() as connection:
        row = connection.execute("SELECT value FROM server WHERE name = ?", (name,)).fetchone()
    return row["value"] if row and isinstance(row["value"], str) else None


def _keep(saves: Saves, name: str, value: str) -> None:
    saves._store.database.change("INSERT OR REPLACE INTO server VALUES (?, ?)", (name, value))
