"""A quick try of some bots, to find what would stop them in a tournament."""

from dataclasses import dataclass, replace
from typing import Final

from gops.arena.entrants import Bots, field_of
from gops.arena.requests import announce
from gops.arena.running.referee import examine, play_chunk
from gops.arena.running.tasks import Tasks
from gops.arena.running.visits import Chunk
from gops.arena.settings import DEFAULT_VISIT, Settings
from gops.engine._rng import checked_seed
from gops.engine.rules import Rules
from gops.engine.work import Progress, checked_progress
from gops.errors import ArgumentError, BotError, GopsError
from gops.runners.runner import Conditions

MAX_CHECKED: Final = 1000
# The first leads anywhere. The second ties with many simple bots, which builds large pots.
OPPONENTS: Final = ("random", "mirror")
FEWEST_GAMES: Final = 2  # One in each seat.
MOST_GAMES: Final = 50
SECONDS: Final = 2.0  # For the games against one opponent, if the fewest fit in it.


@dataclass(frozen=True)
class BotCheck:
    """Whether a bot loaded and played. If not, `reason` says what is wrong, and where."""

    bot: str
    ok: bool
    reason: str | None


def check(
    bots: Bots,
    *,
    rules: Rules | None = None,
    seed: int = 1,
    move_timeout: float | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[BotCheck]:
    """Load each bot, and play it for up to 50 games against `random` and against `mirror`.

    A slow bot plays fewer. The arguments are those of `tournament`, and `progress` counts bots.
    """
    field = field_of(bots, MAX_CHECKED)
    if not 1 <= (count := len(field.entrants)) <= MAX_CHECKED:
        raise ArgumentError(f"a check takes 1 to {MAX_CHECKED:,} bots")
    progress = checked_progress(progress)
    for opponent in OPPONENTS:
        field.enter(opponent)
    entrants = field.packed(isolate=True, remote=False)
    settings = Settings(
        entrants=entrants,
        lineups=(),
        conditions=Conditions(Rules() if rules is None else rules, move_timeout),
        games=MOST_GAMES,
        seed=checked_seed(seed),
        visit=DEFAULT_VISIT,
        forfeit=False,
    )
    for entrant in entrants:
        if entrant.is_model:
            announce(entrant.name, len(OPPONENTS) * FEWEST_GAMES * (settings.rules.cards - 1))
    checks: list[BotCheck] = []
    with Tasks(jobs, None) as tasks:
        for number in range(count):
            tasks.submit(_first_fault, settings, number)
        for entrant in entrants[:count]:
            progress(len(checks), count)
            reason = tasks.next_result()
            checks.append(BotCheck(entrant.name, reason is None, reason))
        progress(len(checks), count)
    return checks


def skipped(bots: Bots) -> tuple[str, ...]:
    """A note on each file that is left out when these folders are entered as classes."""
    return tuple(field_of(bots, MAX_CHECKED).skipped.values())


def _first_fault(token: bytes, settings: Settings, entrant: int) -> str | None:
    try:
        if isinstance(error := examine(token, settings, entrant), ArgumentError):
            raise error
    except GopsError as error:
        return str(error)
    for opponent in range(len(settings.entrants))[-len(OPPONENTS) :]:
        others = [opponent] * (settings.rules.players - 1)
        try:
            _play(token, replace(settings, lineups=((entrant, *others),)))
        except GopsError as error:
            return f"{error} (against {settings.entrants[opponent].bot})"
    return None


def _play(token: bytes, settings: Settings) -> None:
    chunk = Chunk(0, 0, FEWEST_GAMES, True, tuple([] for _ in range(settings.rules.players)))
    report = play_chunk(token, settings, chunk)
    if report.tally.faults:  # A language model forfeits, where any other bot stops the games.
        raise BotError(report.tally.faults[0])
    games = min(int(FEWEST_GAMES * SECONDS / max(report.seconds, 1e-6)), MOST_GAMES)
    if games > FEWEST_GAMES and not report.tally.usage:
        play_chunk(token, settings, chunk._replace(stop=games))
