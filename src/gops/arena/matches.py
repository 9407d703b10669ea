"""One bot against another."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Final

from gops.arena.entrants import Field
from gops.arena.forfeits import ForfeitCount, count_forfeits
from gops.arena.luck.adjusted import Adjusted, adjusted_tallies
from gops.arena.notebook import elos, percents, remarks
from gops.arena.records import FilePath
from gops.arena.requests import Usage, count_usage
from gops.arena.resuming.results import Results
from gops.arena.running.schedule import Interrupted, log_likelihood_ratio, run
from gops.arena.running.tasks import Tasks, loaded
from gops.arena.settings import DEFAULT_GAMES, DEFAULT_VISIT, Settings
from gops.arena.statistics import scores
from gops.arena.statistics.scores import Interval, Verdict
from gops.arena.statistics.tally import MARGIN, Tally
from gops.engine._rng import checked_seed
from gops.engine.checks import printable, show
from gops.engine.notebook import html_table
from gops.engine.rules import Rules
from gops.engine.work import Progress
from gops.errors import ArgumentError, RulesError
from gops.runners.names import BotSource
from gops.runners.runner import Conditions

if TYPE_CHECKING:
    from gops.arena.findings import Findings

DEFAULT_SPRT_GAMES: Final = 1_000_000
MAX_SPRT_ELO: Final = 1000


@dataclass(frozen=True)
class SprtResult:
    """A sequential test of H0, that A leads by `elo0`, against H1, that it leads by `elo1`.

    `verdict` is None if the games ran out before the log likelihood ratio reached ±`bound`.
    """

    elo0: float
    elo1: float
    llr: float
    bound: float
    verdict: Verdict | None


@dataclass(frozen=True)
class MatchResult:
    """A match, from the first bot's side. Intervals are at 95%.

    Attributes:
        score: From 0 to 1, with a draw as a half. `interval` is its interval.
        margin: The mean of its points minus the other's.
        samples: How many independent results the intervals rest on: visits if either bot may
            learn, and otherwise games.
        forfeits: How many games each bot forfeited.
        faults: What went wrong in the first ten forfeits.
        forfeit_counts: The forfeits by bot and reason.
        notes: Anything that a reader must know, such as that a bot changed before a resume.
        adjusted: The score without its luck, if that was asked for. `sprt` then rests on it.
        usage, findings: For each language model, what it used, and what the coach makes of it.
    """

    bots: tuple[str, ...]
    games: int
    wins: int
    draws: int
    losses: int
    score: float
    interval: Interval
    margin: float
    margin_interval: Interval
    elo: float
    elo_interval: Interval
    samples: int
    forfeits: tuple[int, ...]
    faults: tuple[str, ...]
    sprt: SprtResult | None
    rules: Rules
    seed: int
    visit: int
    forfeit_counts: tuple[ForfeitCount, ...] = ()
    notes: tuple[str, ...] = ()
    adjusted: Adjusted | None = None
    usage: tuple[Usage, ...] = ()
    findings: "tuple[Findings, ...]" = ()

    def __repr__(self) -> str:
        parts = [
            " against ".join(map(show, self.bots)),
            f"{self.wins:,} won, {self.draws:,} drawn, {self.losses:,} lost",
            f"score {self.score:.1%} ({percents(self.interval)})",
        ]
        if adjusted := self.adjusted:
            parts.append(f"adjusted {adjusted.score:.1%} ({percents(adjusted.interval)})")
        return f"<MatchResult: {'; '.join(parts + self._remarks())}>"

    def _repr_html_(self) -> str:
        low, high = self.margin_interval
        rows = [
            ("Won, drawn, lost", f"{self.wins:,}, {self.draws:,}, {self.losses:,}", ""),
            ("Score", f"{self.score:.1%}", percents(self.interval)),
            ("Margin", f"{self.margin:+z.2f}", f"{low:+z.2f} to {high:+z.2f}"),
            ("Elo", f"{self.elo:+z.0f}", elos(self.elo_interval)),
        ]
        if adjusted := self.adjusted:
            rows.append(("Adjusted score", f"{adjusted.score:.1%}", percents(adjusted.interval)))
        first, second = map(printable, self.bots)
        caption = "; ".join([f"{first} against {second}", *self._remarks()])
        return html_table(caption, ("", first, "95% interval"), rows)

    def _remarks(self) -> list[str]:
        verdict = [f"SPRT {self.sprt.verdict or 'undecided'}"] if self.sprt else []
        return remarks(self.forfeit_counts, self.notes) + verdict


def match(
    a: BotSource,
    b: BotSource,
    *,
    games: int | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    visit: int = DEFAULT_VISIT,
    sprt: Interval | None = None,
    adjust: bool = False,
    forfeit: bool = False,
    move_timeout: float | None = None,
    isolate: bool = True,
    jobs: int | None = None,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    records: FilePath | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> MatchResult:
    """Play `a` against `b`, with a fresh deal for every game and seats alternating.

    Args:
        a, b: Each a spec as for `create_bot`, a class or function that makes a bot, or a bot,
            which is copied. Every visit has fresh bots. `NAME=SPEC` gives one a name.
        games: 1,000 by default. With `sprt` it is the most to play, by default a million.
        seed: The same seed gives the same result, however the work is shared out.
        visit: How many games a bot plays before it is replaced by a fresh one.
        sprt: Two Elo differences, such as (0, 10). Stop once it is known which fits better.
        adjust: Also give the score without the luck of the deal and of the bots' known mixes.
        forfeit: Score a bot's fault as a loss, instead of raising BotError. A bot that times out
            3 times within 100 games is retired, and forfeits the rest.
        move_timeout: The seconds that an outside bot may take over one call: by default 10, and
            300 for a language model.
        isolate: Give each Python bot a process. False runs them in threads of this one, for a
            debugger, with no guard against hangs, crashes or printing.
        jobs: How many cores to use, by default all; with `executor`, how many workers it has.
        executor: Plays the games in place of the local cores.
        checkpoint: A file to save progress in, and to resume from if it exists.
        records: A file to write every game to, as JSON Lines.
        overwrite: Let `records` replace the games of an earlier run.
        progress: Called with the games played and the games planned.

    On Ctrl-C it raises Interrupted, a KeyboardInterrupt that holds the result so far.
    """
    if games is None:
        games = DEFAULT_GAMES if sprt is None else DEFAULT_SPRT_GAMES
    field = Field()
    field.enter(a)
    field.enter(b)
    with Results(checkpoint, records, overwrite) as results, Tasks(jobs, executor) as tasks:
        settings = Settings(
            entrants=field.packed(isolate, executor is not None),
            lineups=((0, 1),),
            conditions=Conditions(Rules() if rules is None else rules, move_timeout, isolate),
            games=games,
            seed=checked_seed(results.saved_seed if seed is None else seed),
            visit=visit,
            forfeit=forfeit,
            sprt=None if sprt is None else _checked_sprt(sprt),
            keep_records=records is not None,
            adjust=bool(adjust),
            keep_checkpoint=checkpoint is not None,
        )
        if settings.rules.players != 2:
            raise RulesError("a match has two players: for more, run a tournament")
        results.list_files(field.entrants, settings.conditions)
        examined = loaded(tasks.examine(settings))
        result = run(tasks, settings, field.entrants, examined, results, _summarise, progress)
    return _with_findings(result, settings, results.tallies[0]) if settings.has_model else result


def _with_findings(result: MatchResult, settings: Settings, tally: Tally) -> MatchResult:
    from gops.arena.findings import findings_on  # It needs the solver, which a match does not.

    findings = (
        findings_on(entrant.name, player, settings.rules, tally.sample)
        for player, entrant in enumerate(settings.entrants)
        if entrant.is_model
    )
    try:
        return replace(result, findings=tuple(findings))
    except KeyboardInterrupt:
        raise Interrupted(result) from None


def _checked_sprt(sprt: Interval) -> Interval:
    try:
        low, high = sprt
        if -MAX_SPRT_ELO <= low < high <= MAX_SPRT_ELO:
            return float(low), float(high)
    except (TypeError, ValueError):
        pass
    raise ArgumentError(
        f"the sequential test needs two rising Elo differences from -{MAX_SPRT_ELO} to "
        f"{MAX_SPRT_ELO}, such as 0 and 10, not {show(sprt)}"
    )


def _summarise(settings: Settings, results: Results) -> MatchResult:
    (tally,) = results.tallies
    wins, draws, losses = tally.outcomes[0]
    low, high = scores.score_interval(tally)
    adjusted = sprt = None
    if settings.adjust:
        (adjusted,) = adjusted_tallies(settings.builtin, [((0, 1), tally)])
    if settings.sprt:
        ratio = log_likelihood_ratio(settings, tally)
        sprt = SprtResult(*settings.sprt, ratio, scores.SPRT_BOUND, scores.verdict_of(ratio))
    return MatchResult(
        bots=tuple(entrant.name for entrant in settings.entrants),
        games=tally.games,
        wins=wins,
        draws=draws,
        losses=losses,
        score=scores.score_of(tally),
        interval=(low, high),
        margin=tally.mean(MARGIN),
        margin_interval=scores.margin_interval(tally, settings.rules.total),
        elo=scores.elo_estimate(tally),
        elo_interval=(scores.elo_of(low), scores.elo_of(high)),
        samples=tally.units,
        forfeits=tuple(tally.forfeits),
        faults=tuple(tally.faults),
        sprt=sprt,
        rules=settings.rules,
        seed=settings.seed,
        visit=settings.visit,
        forfeit_counts=count_forfeits(settings, results.tallies),
        notes=results.notes,
        adjusted=adjusted.summary() if adjusted else None,
        usage=count_usage(settings, results.tallies),
    )
