"""The default executor."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any


class DaemonThreads(Executor):
    """A thread pool that, unlike the standard one, never keeps Python from exiting.

    A bot in the middle of a long calculation must not hold up Ctrl-C.
    """

    def __init__(self, size: int) -> None:
        self._size, self._started = size, 0
        self._tasks: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Future[Any]":
        future: Future[Any] = Future()
        self._tasks.put((future, lambda: task(*args, **kwargs)))
        if self._started < self._size:
            self._started += 1
            threading.Thread(target=self._work, daemon=True).start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for _ in range(self._started):
            self._tasks.put(None)

    def _work(self) -> None:
        for future, task in iter(self._tasks.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(task())
                except BaseException as error:
                    future.set_exception(error)
