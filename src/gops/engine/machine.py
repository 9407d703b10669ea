"""The cores and memory that this process may use.

On Linux, a container's limits do not show in the machine's figures. They are set on the process's
control group, or on any group above it, in the files of either version of cgroups.
"""

import math
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from gops.errors import LimitError

PROC = Path("/proc/self")

# The limit, the use, and the prefix in memory.stat of figures that count the groups below too.
_MEMORY_FILES = (
    ("memory.max", "memory.current", ""),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
)
# Together they hold the processor time allowed in each period, and then the period.
_QUOTA_FILES = (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"))


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *_core_quotas()])


def free_memory() -> int:
    import psutil

    free: int = psutil.virtual_memory().available
    return min([free, *_memory_headrooms()])


def check_memory(work: str, needed: int, advice: str) -> None:
    """Refuse work that cannot fit, before it begins."""
    if needed > (free := free_memory()):
        raise LimitError(
            f"{work} would need about {_size(needed)} of memory and {_size(free)} is free: {advice}"
        )


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"


def _core_quotas() -> Iterator[int]:
    for group in _control_groups("cpu"):
        for names in _QUOTA_FILES:
            with suppress(OSError, ValueError):  # The other version's files, or "max".
                quota, period = map(int, " ".join((group / n).read_text() for n in names).split())
                if quota > 0 and period > 0:
                    yield math.ceil(quota / period)


def _memory_headrooms() -> Iterator[int]:
    for group in _control_groups("memory"):
        for limit_file, use_file, prefix in _MEMORY_FILES:
            with suppress(OSError, ValueError):  # The other version's files, or "max".
                limit = int((group / limit_file).read_text())
                yield limit  # Even if the use cannot be read.
                used = int((group / use_file).read_text()) - _cached_files(group, prefix)
                yield max(limit - used, 0)


def _cached_files(group: Path, prefix: str) -> int:
    """Bytes that count as used, but that the system gives back when they are wanted."""
    figures = dict(line.split() for line in _lines(group / "memory.stat"))
    return sum(int(figures.get(f"{prefix}{state}_file", 0)) for state in ("active", "inactive"))


def _control_groups(controller: str) -> Iterator[Path]:
    """The folders of this process's group and of each group above it, as far as they show."""
    for line in _lines(PROC / "cgroup"):
        controllers, _, path = line.partition(":")[2].partition(":")
        if controllers and controller not in controllers.split(","):
            continue
        group = PurePosixPath(path)
        for root, folder in _mounts(controller if controllers else None):
            if group.is_relative_to(root):
                inner = group.relative_to(root)
                yield from (folder / part for part in (inner, *inner.parents))


def _mounts(controller: str | None) -> Iterator[tuple[str, Path]]:
    """Which group is mounted where: for a controller of version 1, or else for version 2."""
    for line in _lines(PROC / "mountinfo"):
        place, _, source = line.partition(" - ")
        match place.split(), source.split():
            case [_, _, _, root, folder, *_], [kind, *_, options]:
                wanted = kind == "cgroup" and controller in options.split(",")
                if wanted or (kind == "cgroup2" and controller is None):
                    yield _unescaped(root), Path(_unescaped(folder))


def _unescaped(field: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), field)


def _lines(path: Path) -> list[str]:
    try:
        return os.fsdecode(path.read_bytes()).splitlines()
    except OSError:
        return []
