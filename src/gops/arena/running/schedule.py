"""Cuts a run into chunks, hands them to an executor, and adds up their reports in order."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Final, TypeVar

from gops.arena._loop import MAX_LOGGED
from gops.arena.luck.adjusted import adjusted_tallies
from gops.arena.requests import announce_games
from gops.arena.resuming.results import Results
from gops.arena.running.referee import Examined, Report, play_chunk
from gops.arena.running.tasks import Tasks
from gops.arena.running.timeouts import timeouts_of
from gops.arena.running.visits import Chunk
from gops.arena.settings import Settings
from gops.arena.statistics import scores
from gops.arena.statistics.tally import Tally
from gops.engine.work import Progress, checked_progress
from gops.errors import ServiceError
from gops.runners.runner import Entrant

CHUNK_SECONDS: Final = 0.1  # Long enough to hide the overhead, short enough to lose on Ctrl-C.
CHUNK_GROWTH: Final = 16  # A timing of few games is a poor guide to many.
CHUNKS_PER_JOB: Final = 3

T = TypeVar("T")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` covers the games that were finished."""

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result


def run(
    tasks: Tasks,
    settings: Settings,
    given: list[Entrant],
    examined: list[Examined],
    results: Results,
    summarise: Callable[[Settings, Results], T],
    progress: Progress | None,
) -> T:
    """Play the entrants, which have been examined. `given` has them before any was pickled."""
    try:
        try:
            progress = checked_progress(progress)
            results.open(settings, given, set().union(*(found.files for found in examined)))
            _Schedule(settings, results, tasks, [found.learns for found in examined]).play(progress)
        finally:
            tasks.abandon()
            results.close()
    except KeyboardInterrupt:
        if not results.games:
            raise
        raise Interrupted(summarise(settings, results)) from None
    except ServiceError as error:
        error.result = summarise(settings, results) if results.games else None
        raise
    return summarise(settings, results)


def log_likelihood_ratio(settings: Settings, tally: Tally) -> float:
    """Of a match's sequential test, which reads the adjusted score if there is one."""
    assert settings.sprt
    if settings.adjust:
        (tally,) = adjusted_tallies(settings.builtin, [((0, 1), tally)])
    return scores.log_likelihood_ratio(tally, settings.sprt)


class _Schedule:
    def __init__(
        self, settings: Settings, results: Results, tasks: Tasks, learns: list[bool]
    ) -> None:
        self.settings, self.results, self.tasks, self.learns = settings, results, tasks, learns
        self.steps_per_chunk = [1] * len(settings.lineups)
        self.most_running = CHUNKS_PER_JOB * tasks.jobs
        # Begin no more games than a model has requests for, or they might all be left unfinished.
        for number, lineup in enumerate(settings.lineups):
            for entrant in (settings.entrants[index] for index in lineup):
                if entrant.is_model and (cap := entrant.bot.max_requests) is not None:
                    chunks = cap // (settings.rules.cards * self._step(number))
                    self.most_running = min(self.most_running, max(chunks // 2, 1))

    def play(self, progress: Progress) -> None:
        settings, results, tasks = self.settings, self.results, self.tasks
        chunks, running = self._chunks(), deque[Chunk]()
        total = settings.games * len(settings.lineups)
        announce_games(settings, results.tallies)
        progress(results.games, total)
        while results.games < total and not self._decided():
            while len(running) < self.most_running and (chunk := next(chunks, None)):
                running.append(chunk)
                tasks.submit(play_chunk, settings, chunk)
            chunk, report = running.popleft(), tasks.next_result()
            results.add(chunk.lineup, report.tally, report.records, report.files)
            self._adapt(chunk, report)
            if any(report.tally.timeouts):
                # The chunks under way were not told of these, so the game at which a bot is
                # given up on would depend on how the games were shared out.
                tasks.abandon()
                chunks, running = self._chunks(), deque()
            progress(results.games, total)

    def _chunks(self) -> Iterator[Chunk]:
        """Every game not yet played, in order. Sizes follow the timings, and affect no result."""
        settings, visit = self.settings, self.settings.visit
        played = list(zip(settings.lineups, self.results.tallies, strict=True))
        late = {e for lineup, tally in played if any(tally.timeouts) for e in lineup}
        for number, (lineup, tally) in enumerate(played):
            if (first := tally.games) == settings.games:
                continue
            learning = any(self.learns[entrant] for entrant in lineup)
            timeouts = tuple(
                timeouts_of(entrant, played[: number + 1], settings.games)
                if entrant in late
                else []
                for entrant in lineup
            )
            step = self._step(number)
            while first < settings.games:
                # Smaller towards the end, so that the jobs finish together.
                share = max((settings.games - first) // step // self.tasks.jobs, 1)
                stop = first + step * min(self.steps_per_chunk[number], share)
                if settings.keep_log:
                    stop = min(stop, first + MAX_LOGGED // visit * visit)
                if settings.sprt:
                    stop = min(stop, scores.next_look(first // visit) * visit)
                yield Chunk(number, first, min(stop, settings.games), learning, timeouts)
                first = stop

    def _step(self, lineup: int) -> int:
        """The fewest games in a chunk. A model is slow, so its games are played side by side."""
        entrants = self.settings.lineups[lineup]
        waits = any(self.settings.entrants[entrant].is_model for entrant in entrants)
        return 1 if waits and not any(self.learns[e] for e in entrants) else self.settings.visit

    def _adapt(self, chunk: Chunk, report: Report) -> None:
        growth = min(CHUNK_SECONDS / max(report.seconds, 1e-6), CHUNK_GROWTH)
        steps = (chunk.stop - chunk.first) / self._step(chunk.lineup)
        self.steps_per_chunk[chunk.lineup] = max(int(steps * growth), 1)

    def _decided(self) -> bool:
        tally = self.results.tallies[0]
        visits, part = divmod(tally.games, self.settings.visit)
        if not self.settings.sprt or not visits or part or scores.next_look(visits - 1) != visits:
            return False
        return scores.verdict_of(log_likelihood_ratio(self.settings, tally)) is not None
