"""Waiting for the disk is most of a write, so writes that arrive together wait for it once."""

import threading
from collections.abc import Callable
from typing import Any


class _Group:
    def __init__(self) -> None:
        self.writes: list[Any] = []
        self.results: list[Any] = []
        self.failure: BaseException | None = None
        self.done = threading.Event()


class GroupCommit:
    """While one group is committed the next gathers, and the first thread in it commits it."""

    def __init__(self, commit: Callable[[list[Any]], list[Any]]) -> None:
        self._commit = commit
        self._gathering = _Group()
        self._joining, self._committing = threading.Lock(), threading.Lock()

    def submit(self, write: Any) -> Any:
        """Wait for the commit. Gives this write's result, or raises what its group raised."""
        with self._joining:
            group, place = self._gathering, len(self._gathering.writes)
            group.writes.append(write)
        if place == 0:
            self._lead(group)
        group.done.wait()
        if group.failure:
            raise group.failure
        return group.results[place]

    def _lead(self, group: _Group) -> None:
        try:
            with self._committing:
                self._close(group)
                group.results = self._commit(group.writes)
        except BaseException as failure:
            self._close(group)  # Ctrl-C may have come before its turn did.
            group.failure = failure
        finally:
            group.done.set()

    def _close(self, group: _Group) -> None:
        with self._joining:
            if self._gathering is group:
                self._gathering = _Group()
