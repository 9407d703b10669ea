"""A run's tasks on an executor: examining the entrants, and then whatever is submitted."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from typing import Any, Final, Self

from gops.arena.running.cluster import ClusterExecutor
from gops.arena.running.pool import close_pool, interrupt_pool
from gops.arena.running.referee import Examined, examine
from gops.arena.running.threads import DaemonThreads
from gops.arena.settings import Settings
from gops.engine.checks import describe_error, show
from gops.engine.work import checked_jobs
from gops.errors import ArgumentError, GopsError, UnknownBotError

WAKE_SECONDS: Final = 0.1  # Windows delivers Ctrl-C only between waits.


class Tasks:
    """A run's tasks, whose results are taken in order. None outlasts the `with` block."""

    def __init__(self, jobs: int | None, executor: Executor | None) -> None:
        if executor is not None and not hasattr(executor, "submit"):
            raise ArgumentError(
                f"executor must be a concurrent.futures.Executor, not {show(executor)}"
            )
        if jobs is None and isinstance(executor, ClusterExecutor):
            self.jobs = executor.jobs
        else:
            self.jobs = checked_jobs(jobs)
        self._threads = DaemonThreads(self.jobs)
        self._executor = executor or self._threads
        self._pending: deque[Future[Any]] = deque()
        self._token = os.urandom(16)  # Tells this run's runners from those of another.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.abandon()
        close_pool(self._token)
        self._threads.shutdown()
        if isinstance(error, BrokenExecutor | CancelledError):
            raise GopsError(f"the executor dropped the games: {describe_error(error)}") from error

    def submit(self, task: Callable[..., Any], settings: Settings, argument: object) -> None:
        self._pending.append(self._executor.submit(task, self._token, settings, argument))

    def next_result(self) -> Any:
        while not wait([self._pending[0]], WAKE_SECONDS).done and not self._pending[0].cancelled():
            pass
        return self._pending.popleft().result()

    def abandon(self) -> None:
        """Drop every task, and end the processes that were playing."""
        while self._pending:
            self._pending.pop().cancel()
        interrupt_pool(self._token)

    def examine(self, settings: Settings) -> list[Examined | ArgumentError]:
        """What each entrant is like, or why it cannot be loaded."""
        for entrant in range(len(settings.entrants)):
            self.submit(examine, settings, entrant)
        return [self.next_result() for _ in settings.entrants]


def loaded(examined: list[Examined | ArgumentError]) -> list[Examined]:
    """What was found, or one error that lists every bot that cannot be loaded."""
    errors = [error for error in examined if isinstance(error, ArgumentError)]
    if len(messages := dict.fromkeys(map(str, errors))) > 1:
        raise UnknownBotError(f"{len(errors)} bots cannot play: {'; '.join(messages)}")
    if errors:
        raise errors[0]
    return [found for found in examined if isinstance(found, Examined)]
