"""Cuts a run into chunks, hands them to an executor, and adds up their reports in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from typing import Any, Final, TypeVar

from gops._checks import describe_error, show
from gops._work import Progress, checked_jobs, checked_progress
from gops.arena.running._loop import MAX_LOGGED
from gops.arena.running.cluster import ClusterExecutor
from gops.arena.running.referee import Report, close_hosts, examine, play_chunk
from gops.arena.running.results import Results
from gops.arena.running.settings import Chunk, Settings
from gops.arena.running.threads import DaemonThreads
from gops.arena.statistics import scores
from gops.arena.statistics.tally import Tally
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
    settings: Settings,
    results: Results,
    summarise: Callable[[Settings, tuple[Tally, ...]], T],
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
    schedule = _Schedule(settings, results, executor or threads, jobs)
    try:
        try:
            schedule.play(progress)
        finally:
            schedule.cancel()
            threads.shutdown()
            close_hosts(settings)
            results.close()
    except (BrokenExecutor, CancelledError) as error:
        raise GopsError(f"the executor dropped the games: {describe_error(error)}") from error
    except KeyboardInterrupt:
        if not results.games:
            raise
        raise Interrupted(summarise(settings, results.tallies)) from None
    return summarise(settings, results.tallies)


class _Schedule:
    def __init__(self, settings: Settings, results: Results, executor: Executor, jobs: int) -> None:
        self.settings, self.results, self.executor, self.jobs = settings, results, executor, jobs
        self.pending: deque[Future[Any]] = deque()
        self.visits_per_chunk = [1] * len(settings.lineups)

    def play(self, progress: Progress) -> None:
        settings, results = self.settings, self.results
        for entrant in range(len(settings.entrants)):
            self.pending.append(self.executor.submit(examine, settings, entrant))
        traits = [self._next_result() for _ in settings.entrants]
        results.open(settings, traits)
        chunks = self._chunks([found.learns for found in traits])
        running: deque[Chunk] = deque()
        total = settings.games * len(settings.lineups)
        progress(results.games, total)
        while results.games < total and not self._decided():
            while len(running) < CHUNKS_PER_JOB * self.jobs and (chunk := next(chunks, None)):
                running.append(chunk)
                self.pending.append(self.executor.submit(play_chunk, settings, chunk))
            chunk, report = running.popleft(), self._next_result()
            results.add(chunk.lineup, report.tally, report.records)
            self._adapt(chunk, report)
            progress(results.games, total)

    def cancel(self) -> None:
        for future in self.pending:
            future.cancel()

    def _next_result(self) -> Any:
        while not wait([self.pending[0]], WAKE_SECONDS).done and not self.pending[0].cancelled():
            pass
        return self.pending.popleft().result()

    def _chunks(self, learns: list[bool]) -> Iterator[Chunk]:
        """Every game not yet played, in order. Sizes follow the timings, and affect no result."""
        settings, visit = self.settings, self.settings.visit
        for number, lineup in enumerate(settings.lineups):
            learning = any(learns[entrant] for entrant in lineup)
            first = self.results.tallies[number].games
            while first < settings.games:
                # Smaller towards the end, so that the workers finish together.
                share = max((settings.games - first) // visit // self.jobs, 1)
                stop = first + visit * min(self.visits_per_chunk[number], share)
                if settings.keep_records:
                    stop = min(stop, first + MAX_LOGGED // visit * visit)
                if settings.sprt:
                    stop = min(stop, scores.next_look(first // visit) * visit)
                yield Chunk(number, first, min(stop, settings.games), learning)
                first = stop

    def _adapt(self, chunk: Chunk, report: Report) -> None:
        growth = min(CHUNK_SECONDS / max(report.seconds, 1e-6), CHUNK_GROWTH)
        visits = (chunk.stop - chunk.first) / self.settings.visit
        self.visits_per_chunk[chunk.lineup] = max(int(visits * growth), 1)

    def _decided(self) -> bool:
        tally = self.results.tallies[0]
        visits = tally.games // self.settings.visit
        if not self.settings.sprt or not visits or scores.next_look(visits - 1) != visits:
            return False
        return scores.verdict_of(scores.log_likelihood_ratio(tally, self.settings.sprt)) is not None
