"""The cores and memory that this process may use."""

import os
from pathlib import Path


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def free_memory() -> int:
    import psutil

    free: int = psutil.virtual_memory().available
    try:  # A container's limit does not show in the machine's figures.
        return min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    except (OSError, ValueError):
        return free
