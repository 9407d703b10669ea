"""What a whole solve will need, and whether this machine has it."""

import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from gops._kernel import kernel_name
from gops._machine import free_memory
from gops.errors import LimitError
from gops.solver.induction._layers import Layers
from gops.solver.problem import Problem

# Measured on 11 to 13 cards. Playing to win, only undecided cells cost anything.
UNDECIDED_SHARE = 0.6
SECONDS_A_GAME = {"avx512": 75e-9, "avx2": 110e-9, "neon": 200e-9, "portable": 400e-9}
BASE_MEMORY = 100_000_000
THREAD_MEMORY = 50_000_000
BLOCK_OVERHEAD = 160


@dataclass(frozen=True)
class Cost:
    """An estimate for a solve: matrix games, seconds, and bytes of memory and of disk."""

    games: int
    seconds: float
    memory: int
    disk: int


def pattern_games(layers: Layers, left: int) -> list[int]:
    """For each pattern of a layer, its matrix games, decided or not."""
    streaks = layers.streaks(left)
    if left == 0:
        return [1] * len(streaks)
    # The stakes of a layer's games are the pots of the layer below.
    no_pot = layers.extent(left - 1, 0)[1]
    games = {streak: layers.extent(left - 1, streak + 1)[1] - no_pot for streak in set(streaks)}
    return [games[streak] for streak in streaks]


def layer_bytes(problem: Problem, layers: Layers, left: int) -> int:
    cell_bytes = UNDECIDED_SHARE * (2 if problem.compact else 4) * (problem.objective == "win")
    total = 0.0
    for streak, patterns in Counter(layers.streaks(left)).items():
        rows, cells = layers.extent(left, streak)
        total += patterns * (BLOCK_OVERHEAD + 4 * rows + cell_bytes * cells)
    return int(total)


def cost_of(problem: Problem, layers: Layers, *, jobs: int, on_disk: bool, keep: bool) -> Cost:
    sizes = [layer_bytes(problem, layers, left) for left in range(problem.cards)]
    games = sum(sum(pattern_games(layers, left)) for left in range(1, problem.cards))
    if problem.objective == "win":
        games = int(games * UNDECIDED_SHARE)
    if on_disk:
        held = max(sizes)
    elif keep:
        held = sum(sizes)
    else:
        held = max(map(sum, zip([0, *sizes], sizes, strict=False)))
    return Cost(
        games=games,
        seconds=games * SECONDS_A_GAME[kernel_name()] / jobs,
        memory=held + BASE_MEMORY + jobs * min(THREAD_MEMORY, 10 * max(sizes)),
        disk=sum(sizes) if on_disk else 0,
    )


def check_memory(cost: Cost) -> None:
    if cost.memory > (free := free_memory()):
        raise LimitError(
            f"this solve needs about {cost.memory / 1e9:.1f} GB of memory and {free / 1e9:.1f} GB "
            "is free: solve it to disk (--out), or with fewer cards"
        )


def check_disk(cost: Cost, folder: Path, written: int) -> None:
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    needed, free = cost.disk - written, shutil.disk_usage(existing).free
    if needed > free:
        raise LimitError(
            f"this solve needs about {needed / 1e9:.3g} GB more disk and {folder} "
            f"has {free / 1e9:.3g} GB free"
        )
