"""A Dask cluster as an executor."""

import functools
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, Final

from gops.engine.checks import describe_error, needs_extra, show
from gops.errors import ArgumentError, GopsError

CONNECT_SECONDS: Final = 10


class ClusterExecutor(Executor):
    """Knows its size, so that a run keeps all of its workers busy."""

    def __init__(self, client: Any) -> None:
        self._executor = client.get_executor(pure=False)
        self.jobs: int = sum(client.nthreads().values())

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Future[Any]":
        import cloudpickle  # type: ignore[import-untyped]

        # As bytes, so that Dask leaves the arguments alone and its scheduler needs no gops.
        call = cloudpickle.dumps(functools.partial(task, *args, **kwargs))
        future: Future[Any] = self._executor.submit(lambda call: pickle.loads(call)(), call)
        return future


@contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    """Connect to the scheduler of a Dask cluster, whose workers have this version of gops."""
    if not isinstance(address, str) or not address:
        raise ArgumentError(f"a Dask address is like tcp://127.0.0.1:8786, not {show(address)}")
    with needs_extra("dask"):
        import distributed
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise GopsError(f"cannot reach Dask at {address}: {describe_error(error)}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise GopsError(f"the Dask cluster at {address} has no workers") from None
        try:
            yield ClusterExecutor(client)
        except (
            distributed.KilledWorker,
            distributed.comm.CommClosedError,
            ModuleNotFoundError,  # A worker lacks gops.
        ) as error:
            raise GopsError(f"the Dask cluster failed: {describe_error(error)}") from None
