"""Solving a whole game, one layer at a time, on threads."""

import os
import threading
from bisect import bisect
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from gops.engine.checks import checked_path, show
from gops.engine.machine import available_cores, check_memory
from gops.engine.notebook import html_table, percent_or_blank
from gops.engine.rules import CARD_SYMBOLS, Objective, Rules
from gops.engine.work import Progress, checked_jobs, checked_progress
from gops.errors import ArgumentError
from gops.solver._matrix import COMPACT_STEPS, solve_game
from gops.solver.cost import Cost, check_disk, cost_of, pattern_games
from gops.solver.induction._layers import Layers
from gops.solver.problem import Problem, check_solvable, next_prizes
from gops.solver.table import Table
from gops.solver.table.files import Manifest
from gops.solver.table.stores import MemoryStore, SolvedBlocks, open_folder

COMPACT_FROM = 12  # Cards. Smaller games played to win fit easily in 32 bits.
CHUNK_GAMES = 1_000_000  # A few hundredths of a second: all that Ctrl-C waits for.
STRETCH_GAMES = 100_000_000  # A few seconds, which read at most MOST_MAPPED of the layer below.

# What storing one layer can add to a value's error. A compact value is off by up to a whole step,
# since only a forced result may round to 1; a float, by the last few bits of the largest value.
COMPACT_ROUNDING = 1 / COMPACT_STEPS + 1e-6
FLOAT_ROUNDING = {"win": 1e-6, "points": 1e-5}

Folder = str | os.PathLike[str]

_sharing = threading.Lock()


@dataclass(frozen=True)
class Solved:
    """The result of a whole solve. The game is symmetric, so its value is 0.

    Attributes:
        first_bids: An optimal mix for each of `first_prizes`, with the chance of each card from the
            ace up. If the prizes are shuffled, that is `first_bids[prize - 1][bid - 1]`.
        gap: The largest duality gap of any matrix game.
        error_bound: How far any value can be off: each layer's largest gap and rounding, summed.
        games: How many matrix games were solved.
        table: Every value, if `out` or `keep` asked for them.
        first_prizes: Those that can come first: all of them, or just one in a fixed order.
    """

    first_bids: tuple[tuple[float, ...], ...]
    gap: float
    error_bound: float
    games: int
    table: Table | None
    first_prizes: tuple[int, ...]

    def __repr__(self) -> str:
        return (
            f"<Solved cards={len(self.first_bids[0])}, games={self.games}, "
            f"error_bound={self.error_bound:.2g}, table={self.table}>"
        )

    def _repr_html_(self) -> str:
        cards = CARD_SYMBOLS[: len(self.first_bids[0])]
        rows = (
            (cards[prize - 1], *map(percent_or_blank, mix))
            for prize, mix in zip(self.first_prizes, self.first_bids, strict=True)
        )
        caption = f"How often to open with each bid; values are within {self.error_bound:.2g}"
        return html_table(caption, ("Prize", *cards), rows)


def estimate(
    rules: Rules,
    objective: Objective = "win",
    *,
    jobs: int | None = None,
    out: Folder | None = None,
    keep: bool = False,
    compact: bool | None = None,
    slim: bool = False,
) -> Cost:
    """Roughly what `solve` would need with the same arguments."""
    problem = _problem(rules, objective, compact, slim, out, keep)
    jobs = min(checked_jobs(jobs), available_cores())
    return cost_of(problem, problem.empty_layers(), jobs=jobs, on_disk=out is not None, keep=keep)


def solve(
    rules: Rules,
    objective: Objective = "win",
    *,
    jobs: int | None = None,
    out: Folder | None = None,
    keep: bool = False,
    compact: bool | None = None,
    slim: bool = False,
    progress: Progress | None = None,
) -> Solved:
    """Solve a two-player game. Raises LimitError at once if it cannot fit this machine.

    Args:
        objective: `win` maximises P(win) - P(loss), and `points` the expected margin.
        jobs: Threads; by default one for each core. The result is the same for any number.
        out: A folder for the table. A solve that was stopped resumes from it, and one that was
            finished checks it and solves again whatever is damaged.
        keep: Without `out`, keep the table in memory.
        compact: Store win values in 16 bits instead of 32. By default, from 12 shuffled cards up.
        slim: With `out`, keep only what exact play needs: the positions that play can reach with
            more than MAX_EXACT_CARDS in hand. The others are solved on the spot.
        progress: Called with the work done and the total.
    """
    problem = _problem(rules, objective, compact, slim, out, keep)
    jobs, progress = checked_jobs(jobs), checked_progress(progress)
    layers = problem.empty_layers()
    if out is None:
        cost = cost_of(problem, layers, jobs=jobs, on_disk=False, keep=keep)
        check_memory("this solve", cost.memory, "solve it to disk (--out), or with fewer cards")
        store = MemoryStore(problem, layers, keep=keep)
        _solve_layers(store, jobs, progress)
        table = Table._in_memory(store.manifest, layers) if keep else None
    else:
        # Mapped layers need no check of memory: the system pages them in as they are read.
        folder = checked_path("out", out)
        check_disk(problem, layers, folder)
        with open_folder(folder, problem, layers) as store:
            _solve_layers(store, jobs, progress)
        table = Table(folder)
    return _first_round(store.manifest, layers, table)


def shared_layers(rules: Rules, objective: Objective) -> Layers:
    """Every position that play can reach under a fixed order, solved once for the process."""
    with _sharing:
        return _kept_layers(Problem.of(rules, objective, slim=True))


@cache
def _kept_layers(problem: Problem) -> Layers:
    store = MemoryStore(problem, problem.empty_layers(), keep=True)
    _solve_layers(store, checked_jobs(None), checked_progress(None))
    return store.layers


def _problem(
    rules: Rules,
    objective: Objective,
    compact: bool | None,
    slim: bool,
    out: Folder | None,
    keep: bool,
) -> Problem:
    check_solvable(rules, objective)
    if compact is None:
        large = rules.cards >= COMPACT_FROM and rules.prize_order == "shuffled"
        compact = large and objective == "win"
    if not isinstance(compact, bool):
        raise ArgumentError(f"compact must be True, False or None, not {show(compact)}")
    if compact and objective != "win":
        raise ArgumentError("only a solve to win can be compact")
    if not isinstance(slim, bool):
        raise ArgumentError(f"slim must be True or False, not {show(slim)}")
    if slim and out is None:
        raise ArgumentError("only a table on disk can be slim: give it a folder (--out)")
    first_bids_only = out is None and not keep  # They need only the leads that play reaches.
    return Problem.of(rules, objective, compact=compact, slim=slim or first_bids_only)


def _solve_layers(store: MemoryStore, jobs: int, progress: Progress) -> None:
    work = [pattern_games(store.layers, left) for left in range(store.manifest.problem.cards)]
    before = [0, *accumulate(map(sum, work))]
    while (left := store.left) < len(work):
        done = [*accumulate(work[left], initial=before[left])]
        store.begin_layer()
        store.skip_solved()
        while (first := store.patterns_done) < len(work[left]):
            stretch = work[left][: bisect(done, done[first] + STRETCH_GAMES)]
            with closing(_solve_chunks(store.layers, left, first, stretch, jobs)) as chunks:
                for chunk in chunks:
                    store.add(chunk)
                    progress(done[store.patterns_done], before[-1])
                    if store.skip_solved():
                        break
            store.end_stretch()
        store.end_layer()


def _split(work: list[int], first: int) -> Iterator[tuple[int, int]]:
    """The first pattern of each chunk, and its count."""
    games = 0
    for index in range(first, len(work)):
        games += work[index]
        if games >= CHUNK_GAMES or index == len(work) - 1:
            yield first, index + 1 - first
            first, games = index + 1, 0


def _solve_chunks(
    layers: Layers, left: int, first: int, work: list[int], jobs: int
) -> Generator[SolvedBlocks, None, None]:
    """A layer's chunks in order, with a few more under way than there are threads."""
    from concurrent.futures import Future, ThreadPoolExecutor

    def solve_chunk(first: int, count: int) -> SolvedBlocks:
        return SolvedBlocks(*layers.solve(left, first, count))

    pool = ThreadPoolExecutor(jobs)
    pending: deque[Future[SolvedBlocks]] = deque()
    try:
        for span in _split(work, first):
            pending.append(pool.submit(solve_chunk, *span))
            if len(pending) > 4 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _first_round(manifest: Manifest, layers: Layers, table: Table | None) -> Solved:
    problem = manifest.problem
    deck = range(1, problem.cards + 1)
    first_prizes, first_bids, first_gap = next_prizes(problem.rules, deck), [], 0.0
    for prize in first_prizes:
        matrix = layers.matrix(deck, deck, [card for card in deck if card != prize], prize, 0)
        assert matrix is not None
        _, mix, _, gap = solve_game(matrix)
        first_bids.append(tuple(mix))
        first_gap = max(first_gap, gap)
    gaps = [first_gap, *(entry.gap for entry in manifest.layers)]
    rounding = COMPACT_ROUNDING if problem.compact else FLOAT_ROUNDING[problem.objective]
    return Solved(
        first_bids=tuple(first_bids),
        gap=max(gaps),
        error_bound=sum(gaps) + rounding * (problem.cards - 1),
        games=len(first_prizes) + sum(entry.games for entry in manifest.layers),
        table=table,
        first_prizes=first_prizes,
    )
