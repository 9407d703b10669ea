"""What a whole solve will need, and whether this machine has it."""

import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from gops.errors import LimitError
from gops.kernel._kernel import kernel_name
from gops.solver.induction._layers import Layers
from gops.solver.problem import Problem
from gops.solver.table.stores import bytes_written, stored_manifest

# Playing to win, only undecided positions are solved and stored. This is their share, as measured
# with 11 to 13 cards. It is higher among the leads that play reaches, which a slim table keeps.
UNDECIDED_SHARE = 0.6
SLIM_UNDECIDED_SHARE = 0.66
# NEON was never timed, and is taken to be as quick as the portable kernel.
SECONDS_A_GAME = {"avx512": 70e-9, "avx2": 100e-9, "neon": 180e-9, "portable": 180e-9}
BASE_MEMORY = 100_000_000
THREAD_MEMORY = 50_000_000
MOST_MAPPED = 3_000_000_000  # Of a layer on disk, in one stretch of the solve of the next.
BLOCK_OVERHEAD = 160  # Bytes: a block's header, its padding and its place in the index.
ROW_BYTES = 4


@dataclass(frozen=True)
class Cost:
    """An estimate for a solve: matrix games, seconds, and the most bytes of memory and disk."""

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
    cell_bytes = 0.0  # Playing for points, a row is one value and has no cells for the leads.
    if problem.objective == "win":
        share = SLIM_UNDECIDED_SHARE if problem.slim else UNDECIDED_SHARE
        cell_bytes = share * (2 if problem.compact else 4)
    total = 0.0
    for streak, patterns in Counter(layers.streaks(left)).items():
        rows, cells = layers.extent(left, streak)
        total += patterns * (BLOCK_OVERHEAD + ROW_BYTES * rows + cell_bytes * cells)
    return int(total)


def layer_sizes(problem: Problem, layers: Layers) -> list[int]:
    return [layer_bytes(problem, layers, left) for left in range(problem.cards)]


def most_held(sizes: list[int], lowest_kept: int, first: int = 0) -> int:
    """The most bytes at once from layer `first` on, if those below `lowest_kept` go once used."""
    spans = ((max(min(left - 1, lowest_kept), 0), left + 1) for left in range(first, len(sizes)))
    return max((sum(sizes[start:end]) for start, end in spans), default=0)


def cost_of(problem: Problem, layers: Layers, *, jobs: int, on_disk: bool, keep: bool) -> Cost:
    sizes = layer_sizes(problem, layers)
    games = sum(sum(pattern_games(layers, left)) for left in range(1, problem.cards))
    if problem.objective == "win":
        games = int(games * UNDECIDED_SHARE)
    in_memory = most_held(sizes, 0 if keep else problem.cards)
    held = min(max(sizes), MOST_MAPPED) if on_disk else in_memory
    return Cost(
        games=games,
        seconds=games * SECONDS_A_GAME[kernel_name()] / jobs,
        memory=held + BASE_MEMORY + jobs * min(THREAD_MEMORY, 10 * max(sizes)),
        disk=most_held(sizes, problem.lowest_layer) if on_disk else 0,
    )


def check_disk(problem: Problem, layers: Layers, folder: Path) -> None:
    finished = [entry.size for entry in stored_manifest(folder, problem).layers]
    sizes = finished + layer_sizes(problem, layers)[len(finished) :]
    needed = most_held(sizes, problem.lowest_layer, len(finished)) - bytes_written(folder, problem)
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    free = shutil.disk_usage(existing).free
    if needed > free:
        raise LimitError(
            f"this solve needs about {needed / 1e9:.3g} GB more disk and {folder} "
            f"has {free / 1e9:.3g} GB free"
        )
