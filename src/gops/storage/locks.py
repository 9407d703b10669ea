"""Keeps two programs from sharing a file. The system lets go of a lock however its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gops.errors import GopsError


@contextmanager
def locked(lock: Path, busy: GopsError) -> Iterator[None]:
    """Hold the lock file `lock`, or raise `busy` if another has it. Raises OSError too."""
    import filelock  # It loads asyncio, which most commands can start without.

    try:
        held = filelock.FileLock(lock, timeout=0, thread_local=False).acquire()
    except filelock.Timeout:
        raise busy from None
    with held:
        yield
