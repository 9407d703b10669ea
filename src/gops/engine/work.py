"""What long-running calls share: their number of workers, and their progress callback."""

from collections.abc import Callable
from typing import Final

from gops.engine.checks import show, whole_number
from gops.engine.machine import available_cores
from gops.errors import ArgumentError

MAX_JOBS: Final = 1024

Progress = Callable[[int, int], object]


def checked_jobs(jobs: int | None) -> int:
    """`jobs` if it is valid, or one for each core for None."""
    return available_cores() if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)


def checked_progress(progress: Progress | None) -> Progress:
    if progress is not None and not callable(progress):
        raise ArgumentError(f"progress must be a function of (done, total), not {show(progress)}")
    return progress or (lambda done, total: None)
