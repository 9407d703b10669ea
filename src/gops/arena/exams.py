"""Sets a bot the coach's puzzles, in each of which one card wins by force."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from statistics import fmean
from typing import Final, NamedTuple

from gops import coach
from gops._core import View
from gops.arena.entrants import Field
from gops.arena.requests import Requests, Usage, announce
from gops.arena.resuming.bot_files import BotFiles
from gops.arena.running.pool import pool_for
from gops.arena.running.schedule import Interrupted
from gops.arena.running.tasks import Tasks, loaded
from gops.arena.settings import Settings
from gops.arena.statistics.scores import Interval, Z, wilson
from gops.arena.statistics.tally import add_counts
from gops.engine._rng import Rng, checked_seed
from gops.engine.checks import whole_number
from gops.engine.rules import Rules
from gops.engine.work import Progress, checked_progress
from gops.errors import BotError, ServiceError
from gops.runners.faults import Fault, describe_position
from gops.runners.files import Files
from gops.runners.names import BotSource
from gops.runners.runner import Conditions

MAX_PUZZLES: Final = 1000


@dataclass(frozen=True)
class ExamLevel:
    """The figures of an ExamResult, for the puzzles of one level."""

    level: int
    puzzles: int
    solved: float
    interval: Interval
    guessing: float


@dataclass(frozen=True)
class ExamResult:
    """An exam. Shares are from 0 to 1.

    Attributes:
        solved: The share of the puzzles in which the bot bid the winning card, with its 95%
            `interval`.
        guessing: The share that a random card would solve.
        unanswered: For a language model, how many puzzles got no bid, by the reason.
    """

    bot: str
    puzzles: int
    solved: float
    interval: Interval
    guessing: float
    levels: tuple[ExamLevel, ...]
    seed: int
    unanswered: dict[str, int]
    usage: Usage | None


class _Answer(NamedTuple):
    bid: int | str  # Or the reason why there is none.
    usage: list[int]
    files: Files


def exam(
    bot: BotSource,
    *,
    count: int = 100,
    seed: int = 1,
    move_timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> ExamResult:
    """Ask a fresh copy of the bot for its bid in each of `count` puzzles, which `seed` chooses.

    The other arguments are those of `match`, and so is Ctrl-C.
    """
    count, seed = whole_number("count", count, 1, MAX_PUZZLES), checked_seed(seed)
    progress, field = checked_progress(progress), Field()
    field.enter(bot)
    (entrant,) = entrants = field.packed(isolate=True, remote=False)
    settings = Settings(entrants, (), Conditions(Rules(), move_timeout), count, seed, 1, False)
    answers, files = list[_Answer](), BotFiles()
    try:
        with Tasks(jobs, None) as tasks:
            loaded(tasks.examine(settings))
            if entrant.is_model:
                announce(entrant.name, count)
            progress(0, count)
            puzzles = coach.puzzles(count, seed=seed)
            for number, puzzle in enumerate(puzzles):
                tasks.submit(_answer, settings, (number, puzzle.view))
            while len(answers) < count:
                answers.append(tasks.next_result())
                files.add(answers[-1].files)
                progress(len(answers), count)
    except KeyboardInterrupt:
        if not answers:
            raise
        raise Interrupted(_marked(entrant.name, seed, puzzles, answers)) from None
    except ServiceError as error:
        error.result = _marked(entrant.name, seed, puzzles, answers) if answers else None
        raise
    return _marked(entrant.name, seed, puzzles, answers)


def _answer(token: bytes, settings: Settings, question: tuple[int, View]) -> _Answer:
    number, view = question
    rng = Rng(settings.seed, game=number)
    with pool_for(token) as pool, pool.lend(settings.entrants, settings.conditions) as (runner,):
        requests = Requests([runner])
        try:
            bid: int | str = runner.begin_visit(rng.randrange(2**31)).bid(view, rng)
        except Fault as fault:
            if not runner.entrant.is_model:
                where = f"in puzzle {number + 1} of seed {settings.seed}, {describe_position(view)}"
                raise BotError(f"{runner.entrant.name} {fault} {where}") from None
            bid = fault.reason
        return _Answer(bid, reduce(add_counts, requests.usage, []), runner.files())


def _marked(
    bot: str, seed: int, puzzles: Sequence[coach.Puzzle], answers: Sequence[_Answer]
) -> ExamResult:
    marks = [(p, answer.bid == p.answer) for p, answer in zip(puzzles, answers, strict=False)]
    levels = (
        ExamLevel(level, *_figures([mark for mark in marks if mark[0].level == level]))
        for level in sorted({puzzle.level for puzzle, _ in marks})
    )
    unanswered = Counter(answer.bid for answer in answers if isinstance(answer.bid, str))
    usage: list[int] = reduce(add_counts, (answer.usage for answer in answers))
    used = Usage(bot, *usage) if usage else None
    return ExamResult(bot, *_figures(marks), tuple(levels), seed, dict(unanswered), used)


def _figures(marks: list[tuple[coach.Puzzle, bool]]) -> tuple[int, float, Interval, float]:
    solved = fmean(right for _, right in marks)
    low, high = wilson(solved, Z**2 / len(marks))
    guessing = fmean(1 / len(puzzle.view.hand) for puzzle, _ in marks)
    return len(marks), solved, (max(0.0, min(low, solved)), min(1.0, max(high, solved))), guessing
