"""Cuts a run into chunks, hands them to an executor, and adds up their reports in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from typing import Any, Final, TypeVar

from gops._checks import describe_error, show
from gops._work import Progress, checked_jobs, checked_progress
from gops.arena import stats
from gops.arena._loop import MAX_LOGGED
from gops.arena.cluster import ClusterExecutor
from gops.arena.ledger import Ledger
from gops.arena.plan import Chunk, Plan
from gops.arena.referee import Report, close_hosts, examine, play_chunk
from gops.arena.tally import Tally
from gops.arena.threads import DaemonThreads
from gops.errors import ArgumentError, GopsError

CHUNK_SECONDS: Final = 0.1  # Long enough to hide the overhead, short enough to lose on Ctrl-C.
CHUNK_GROWTH: Final = 16  # A timing of few games is a poor guide to many.
CHUNKS_PER_JOB: Final = 3
WAKE_SECONDS: Final = 0.1  # Windows delivers Ctrl-C only between waits.

T = TypeVar("T")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` covers the games that were finished."""

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result


def run(
    plan: Plan,
    ledger: Ledger,
    summarise: Callable[[Plan, tuple[Tally, ...]], T],
    jobs: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> T:
    if jobs is None and isinstance(executor, ClusterExecutor):
        jobs = executor.jobs
    else:
        jobs = checked_jobs(jobs)
    if executor is not None and not hasattr(executor, "submit"):
        raise ArgumentError(f"executor must be a concurrent.futures.Executor, not {show(executor)}")
    progress = checked_progress(progress)
    threads = DaemonThreads(jobs)
    schedule = _Schedule(plan, ledger, executor or threads, jobs)
    try:
        try:
            schedule.play(progress)
        finally:
            schedule.cancel()
            threads.shutdown()
            close_hosts(plan)
            ledger.close()
    except (BrokenExecutor, CancelledError) as error:
        raise GopsError(f"the executor dropped the games: {describe_error(error)}") from error
    except KeyboardInterrupt:
        if not ledger.games:
            raise
        raise Interrupted(summarise(plan, ledger.tallies)) from None
    return summarise(plan, ledger.tallies)


class _Schedule:
    def __init__(self, plan: Plan, ledger: Ledger, executor: Executor, jobs: int) -> None:
        self.plan, self.ledger, self.executor, self.jobs = plan, ledger, executor, jobs
        self.pending: deque[Future[Any]] = deque()
        self.visits_per_chunk = [1] * len(plan.tables)

    def play(self, progress: Progress) -> None:
        plan, ledger = self.plan, self.ledger
        for entrant in range(len(plan.entrants)):
            self.pending.append(self.executor.submit(examine, plan, entrant))
        traits = [self._next_result() for _ in plan.entrants]
        ledger.open(plan, traits)
        chunks = self._chunks([found.learns for found in traits])
        running: deque[Chunk] = deque()
        total = plan.games * len(plan.tables)
        progress(ledger.games, total)
        while ledger.games < total and not self._decided():
            while len(running) < CHUNKS_PER_JOB * self.jobs and (chunk := next(chunks, None)):
                running.append(chunk)
                self.pending.append(self.executor.submit(play_chunk, plan, chunk))
            chunk, report = running.popleft(), self._next_result()
            ledger.add(chunk.table, report.tally, report.records)
            self._adapt(chunk, report)
            progress(ledger.games, total)

    def cancel(self) -> None:
        for future in self.pending:
            future.cancel()

    def _next_result(self) -> Any:
        while not wait([self.pending[0]], WAKE_SECONDS).done and not self.pending[0].cancelled():
            pass
        return self.pending.popleft().result()

    def _chunks(self, learns: list[bool]) -> Iterator[Chunk]:
        """Every game not yet played, in order. Sizes follow the timings, and affect no result."""
        plan, visit = self.plan, self.plan.visit
        for number, table in enumerate(plan.tables):
            learning = any(learns[entrant] for entrant in table)
            first = self.ledger.tallies[number].games
            while first < plan.games:
                # Smaller towards the end, so that the workers finish together.
                share = max((plan.games - first) // visit // self.jobs, 1)
                stop = first + visit * min(self.visits_per_chunk[number], share)
                if plan.keep_records:
                    stop = min(stop, first + MAX_LOGGED // visit * visit)
                if plan.sprt:
                    stop = min(stop, stats.next_look(first // visit) * visit)
                yield Chunk(number, first, min(stop, plan.games), learning)
                first = stop

    def _adapt(self, chunk: Chunk, report: Report) -> None:
        growth = min(CHUNK_SECONDS / max(report.seconds, 1e-6), CHUNK_GROWTH)
        visits = (chunk.stop - chunk.first) / self.plan.visit
        self.visits_per_chunk[chunk.table] = max(int(visits * growth), 1)

    def _decided(self) -> bool:
        tally = self.ledger.tallies[0]
        visits = tally.games // self.plan.visit
        if not self.plan.sprt or not visits or stats.next_look(visits - 1) != visits:
            return False
        return stats.verdict_of(stats.log_likelihood_ratio(tally, self.plan.sprt)) is not None
