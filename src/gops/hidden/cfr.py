"""Running a method for many iterations: the curve, progress, stopping and resuming."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final

import numpy as np

from gops.engine.checks import checked_path, show, whole_number
from gops.engine.work import Progress, checked_jobs, checked_progress
from gops.errors import ArgumentError, SolutionError
from gops.hidden.files import claimed
from gops.hidden.game import SEATS, HiddenGame, check_game
from gops.hidden.memory import check_memory, memory_needed
from gops.hidden.methods import MAX_ITERATIONS, METHODS, Method, iterate
from gops.hidden.solution import Solution
from gops.hidden.sweeper import Sweeper
from gops.hidden.tree import sequence_count

PROGRESS_SECONDS: Final = 0.1
SAVE_SECONDS: Final = 300
# The curve has iterations 1 to 9, and then these times each power of ten, which lie evenly on a
# logarithmic axis.
CURVE_STEPS: Final = (10, 13, 16, 20, 25, 32, 40, 50, 63, 80)


def solve(
    game: HiddenGame,
    method: Method = "dcfr",
    iterations: int = 1000,
    *,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Approach an equilibrium. Raises LimitError at once if the game cannot fit this machine.

    Args:
        method: `cfr`, `cfr+` or `dcfr`, each with alternating updates.
        jobs: Threads; by default one for each core. The result is the same for any number.
        out: A file for the solution. It is saved every five minutes, at the end, and when Ctrl-C
            or an error in `progress` stops the solve. The same call then resumes from it.
        progress: Called with the iterations done and the total.
    """
    check_game(game)
    if not isinstance(method, str) or method not in METHODS:
        raise ArgumentError(f"method must be cfr, cfr+ or dcfr, not {show(method)}")
    iterations = whole_number("iterations", iterations, 1, MAX_ITERATIONS)
    jobs, progress = checked_jobs(jobs), checked_progress(progress)
    path = None if out is None else checked_path("out", out)
    check_memory(game, memory_needed(game))
    run = _Run(game, method, iterations)
    if path is None:
        return run.finish(jobs, None, progress)
    with claimed(path):
        if path.is_file() and path.stat().st_size:
            run.take_up(_saved_in(path, game, method))
        return run.finish(jobs, path, progress)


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
    iterations = whole_number("iterations", iterations, 1, MAX_ITERATIONS)
    jobs, progress = checked_jobs(jobs), checked_progress(progress)
    check_memory(solution.game, memory_needed(solution.game))
    run = _Run(solution.game, solution.method, iterations)
    run.take_up(solution)
    return run.finish(jobs, None, progress)


def _saved_in(path: Path, game: HiddenGame, method: Method) -> Solution:
    saved = Solution.load(path)
    if (saved.game, saved.method) != (game, method):
        raise SolutionError(
            f"{path} is from another solve ({saved.method}, {saved.game}): keep this one elsewhere"
        )
    return saved


def _is_on_curve(iteration: int) -> bool:
    while iteration >= 100 and iteration % 10 == 0:
        iteration //= 10
    return iteration < 10 or iteration in CURVE_STEPS


class _Run:
    def __init__(self, game: HiddenGame, method: Method, iterations: int) -> None:
        self.game, self.method, self.iterations = game, method, iterations
        self.begun = self.done = self.saved = 0  # Iterations.
        self.measured: dict[int, float] = {}  # The exploitability after some iterations.
        self.regrets, self.sums = np.zeros((2, len(SEATS), sequence_count(game.cards)))

    def take_up(self, solution: Solution) -> None:
        if solution.iterations > self.iterations:
            raise ArgumentError(
                f"the solution has had {solution.iterations:,} iterations already: "
                f"ask for that many in all or more, not {self.iterations:,}"
            )
        self.begun = self.done = self.saved = solution.iterations
        self.measured = dict(solution.curve)
        self.regrets[:], self.sums[:] = solution._regrets, solution._sums

    def finish(self, jobs: int, out: Path | None, progress: Progress) -> Solution:
        # Ctrl-C must not cut an iteration in half. It interrupts only the main thread, so the work
        # runs on another, where the last save waits for the iteration to end.
        with ThreadPoolExecutor(1) as worker:
            sweeper = worker.submit(Sweeper, self.game, jobs).result()
            save_at = time.monotonic()  # At once, to find out whether the file can be written.
            try:
                while self.done < self.iterations:
                    worker.submit(self.advance, sweeper).result()
                    progress(self.done, self.iterations)
                    if out and time.monotonic() >= save_at:
                        worker.submit(self.save, sweeper, out).result()
                        save_at = time.monotonic() + SAVE_SECONDS
                return worker.submit(self.solution, sweeper).result()
            finally:
                worker.submit(self.close, sweeper, out).result()

    def advance(self, sweeper: Sweeper) -> None:
        """Iterate until it is time to report progress."""
        until = time.monotonic() + PROGRESS_SECONDS
        while self.done < self.iterations:
            self.begun += 1
            iterate(sweeper, self.method, self.begun, self.regrets, self.sums)
            if _is_on_curve(self.begun):
                self.measured[self.begun] = sweeper.exploitability(self.sums)
            self.done += 1
            if time.monotonic() >= until:
                break

    def solution(self, sweeper: Sweeper) -> Solution:
        """The run as it stands. It shares the arrays, so it holds only until the next iteration."""
        if self.done not in self.measured:
            self.measured[self.done] = sweeper.exploitability(self.sums)
        # Where a run was saved or stopped leaves no trace in its curve.
        curve = tuple(
            (done, exploitability)
            for done, exploitability in self.measured.items()
            if done == self.done or _is_on_curve(done)
        )
        return Solution(self.game, self.method, curve, self.regrets, self.sums)

    def save(self, sweeper: Sweeper, out: Path) -> None:
        if self.begun == self.done > self.saved:  # An iteration that failed has spoiled the arrays.
            self.solution(sweeper).save(out)
            self.saved = self.done

    def close(self, sweeper: Sweeper, out: Path | None) -> None:
        with sweeper:
            if out:
                self.save(sweeper, out)
