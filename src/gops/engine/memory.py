"""Refuses work that cannot fit in memory, before it begins."""

from gops.engine.machine import free_memory
from gops.errors import LimitError


def check_memory(work: str, needed: int, advice: str) -> None:
    if needed > (free := free_memory()):
        raise LimitError(
            f"{work} would need about {_size(needed)} of memory and {_size(free)} is free: {advice}"
        )


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"
