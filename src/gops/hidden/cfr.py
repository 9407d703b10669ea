"""CFR and its variants, run for many iterations: the curve, progress, stopping and resuming."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Final

import numpy as np

from gops.engine.checks import checked_path, show, whole_number
from gops.engine.work import Progress, checked_jobs, checked_progress
from gops.errors import ArgumentError, SolutionError
from gops.hidden.game import (
    MAX_CARDS,
    SEATS,
    Game,
    HiddenGame,
    check_memory,
    checked_game,
    memory_needed,
    unsettled_tree,
)
from gops.hidden.methods import Method, array_rows, lesson_of
from gops.hidden.solution import MAX_ITERATIONS, Solution
from gops.hidden.sweeper import Sweeper
from gops.hidden.tree import Weights
from gops.storage.locks import locked

PROGRESS_SECONDS: Final = 0.1
SAVE_SECONDS: Final = 300
# The curve has iterations 1 to 9, and then these times each power of ten, which lie evenly on a
# logarithmic axis.
CURVE_STEPS: Final = (10, 13, 16, 20, 25, 32, 40, 50, 63, 80)
# In the largest game a measure takes about as long as ten iterations, so its curve has only these
# times each power of ten.
SPARSE_CURVE_STEPS: Final = (1, 2, 5)


def solve(
    game: Game,
    method: Method = "dcfr",
    iterations: int = 1000,
    *,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Approach an equilibrium. Raises LimitError at once if the game cannot fit this machine.

    Args:
        method: `cfr`, `cfr+`, `dcfr`, `pcfr+` or `wpdcfr`, each with alternating updates.
        jobs: Threads; by default one for each core. The result is the same for any number.
        out: A file for the solution. It is saved every five minutes, at the end, and when Ctrl-C
            or an error in `progress` stops the solve. The same call then resumes from it.
        progress: Called with the iterations done and the total.
    """
    game = checked_game(game)
    run = _Run(game, method, iterations, jobs, progress)
    if out is None:
        return run.finish()
    path = checked_path("out", out)
    with _claimed(path):
        if path.is_file() and path.stat().st_size:
            run.take_up(_saved_in(path, game, method))
        return run.finish(path)


def resume(
    solution: Solution,
    iterations: int,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Go on until there are `iterations` in all. The result is that of one unbroken solve."""
    if not isinstance(solution, Solution):
        raise ArgumentError(f"solution must come from solve() or load(), not {show(solution)}")
    run = _Run(solution.game, solution.method, iterations, jobs, progress)
    run.take_up(solution)
    run.arrays = [each.copy() for each in run.arrays]
    return run.finish()


def iterate(
    sweeper: Sweeper,
    method: Method,
    iteration: int,
    regrets: Weights,
    sums: Weights,
    predicted: Weights | None = None,
) -> None:
    """Let each seat in turn add its present policy to the average, and learn. Counts from 1."""
    lesson, weights = lesson_of(method, iteration), regrets if predicted is None else predicted
    for seat in SEATS:
        own_sums = sums[seat % len(sums)]
        sweeper.learn(weights[seat], weights[1 - seat], regrets[seat], own_sums, lesson)


@contextmanager
def _claimed(path: Path) -> Iterator[None]:
    """Keep other solves from saving to this file."""
    busy = SolutionError(f"another solve is writing to {path}")
    if not path.parent.is_dir():
        raise SolutionError(f"cannot write {path}: there is no folder {path.parent}")
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(path.with_name(f".{path.name}.lock"), busy))
        except OSError as error:
            raise SolutionError(f"cannot write {path}: {error.strerror}") from None
        yield


def _saved_in(path: Path, game: HiddenGame, method: Method) -> Solution:
    saved = Solution.load(path)
    if (saved.game, saved.method) != (game, method):
        raise SolutionError(
            f"{path} is from another solve ({saved.method}, {saved.game}): keep this one elsewhere"
        )
    return saved


def _is_on_curve(game: HiddenGame, iteration: int) -> bool:
    if game.cards == MAX_CARDS:
        return int(str(iteration).rstrip("0")) in SPARSE_CURVE_STEPS
    while iteration >= 100 and iteration % 10 == 0:
        iteration //= 10
    return iteration < 10 or iteration in CURVE_STEPS


class _Run:
    def __init__(
        self,
        game: HiddenGame,
        method: Method,
        iterations: int,
        jobs: int | None,
        progress: Progress | None,
    ) -> None:
        check_memory(game, memory_needed(game, method))
        self.game, self.method = game, method
        self.iterations = whole_number("iterations", iterations, 1, MAX_ITERATIONS)
        self.jobs, self.progress = checked_jobs(jobs), checked_progress(progress)
        self.begun = self.done = self.saved = 0  # Iterations.
        self.measured: dict[int, float] = {}  # The exploitability after some iterations.
        sequences = unsettled_tree(game).sequence_count
        self.arrays = [np.zeros((rows, sequences)) for rows in array_rows(method)]  # A Solution's.

    @cached_property
    def sweeper(self) -> Sweeper:
        return Sweeper(self.game, self.jobs)

    def take_up(self, solution: Solution) -> None:
        """Go on from a solution, whose arrays then change."""
        if solution.iterations > self.iterations:
            raise ArgumentError(
                f"the solution has had {solution.iterations:,} iterations already: "
                f"ask for that many in all or more, not {self.iterations:,}"
            )
        self.begun = self.done = self.saved = solution.iterations
        self.measured = dict(solution.curve)
        self.arrays = solution._arrays

    def finish(self, out: Path | None = None) -> Solution:
        # Ctrl-C must not cut an iteration in half. It interrupts only the main thread, so the work
        # runs on another, where the last save waits for the iteration to end.
        with ThreadPoolExecutor(1) as worker:
            save_at = time.monotonic()  # At once, to find out whether the file can be written.
            try:
                while self.done < self.iterations:
                    worker.submit(self.advance).result()
                    self.progress(self.done, self.iterations)
                    if time.monotonic() >= save_at:
                        worker.submit(self.save, out).result()
                        save_at = time.monotonic() + SAVE_SECONDS
                return worker.submit(self.solution).result()
            finally:
                worker.submit(self.save, out).result()

    def advance(self) -> None:
        """Iterate until it is time to report progress."""
        until = time.monotonic() + PROGRESS_SECONDS
        while self.done < self.iterations:
            self.begun += 1
            iterate(self.sweeper, self.method, self.begun, *self.arrays)
            if _is_on_curve(self.game, self.begun):
                self.measured[self.begun] = self.exploitability()
            self.done += 1
            if time.monotonic() >= until:
                break

    def exploitability(self) -> float:
        _, sums, *_ = self.arrays
        return self.sweeper.exploitability(sums)

    def solution(self) -> Solution:
        """The run as it stands. It shares the arrays, so it holds only until the next iteration."""
        if self.done not in self.measured:
            self.measured[self.done] = self.exploitability()
        # Where a run was saved or stopped leaves no trace in its curve.
        curve = tuple(
            (done, exploitability)
            for done, exploitability in self.measured.items()
            if done == self.done or _is_on_curve(self.game, done)
        )
        return Solution(self.game, self.method, curve, *self.arrays)

    def save(self, out: Path | None) -> None:
        # An iteration that was begun and not done has spoiled the arrays.
        if out and self.begun == self.done > self.saved:
            self.solution().save(out)
            self.saved = self.done
