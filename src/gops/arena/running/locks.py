"""Keeps two runs from sharing a file. The system lets go of a lock however its holder dies."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gops.errors import GopsError


@contextmanager
def locked(path: Path, error: type[GopsError]) -> Iterator[None]:
    """The lock is a file of its own, as a checkpoint is replaced at each save. Unlike those of the
    filelock library, it is gone afterwards."""
    lock = path.with_name(f".{path.name}.lock")
    try:
        descriptor = _acquire(lock)
    except BlockingIOError:
        raise error(f"{path} is in use by another run: wait for it, or use another file") from None
    except OSError as failure:
        raise error(f"cannot write {path}: {failure.strerror}") from None
    try:
        yield
    finally:
        with suppress(OSError):
            lock.unlink()
        os.close(descriptor)


if sys.platform == "win32":
    import msvcrt

    def _acquire(lock: Path) -> int:
        descriptor = os.open(lock, os.O_RDWR | os.O_CREAT | os.O_TEMPORARY)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            os.close(descriptor)
            raise BlockingIOError from None
        return descriptor

else:
    import fcntl

    def _acquire(lock: Path) -> int:
        while True:
            descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(descriptor)
                raise
            except OSError:  # Some network file systems have no locks, and a run must still work.
                return descriptor
            if os.fstat(descriptor).st_nlink:  # Or else its last holder has just removed it.
                return descriptor
            os.close(descriptor)
