"""Many bots: a round robin or a gauntlet, with a cross table and ratings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from itertools import combinations
from typing import Final

from gops._core import Game, restore_game
from gops.arena.entrants import Bots, field_of
from gops.arena.forfeits import ForfeitCount, count_forfeits
from gops.arena.lineups import Lineup, lineups_of
from gops.arena.luck.adjusted import Adjusted, AdjustedTally, adjusted_tallies, from_other_side
from gops.arena.notebook import elos, remarks
from gops.arena.records import FilePath
from gops.arena.requests import Usage, count_usage
from gops.arena.resuming.results import Results
from gops.arena.running.referee import Examined
from gops.arena.running.schedule import run
from gops.arena.running.tasks import Tasks, loaded
from gops.arena.settings import DEFAULT_GAMES, DEFAULT_VISIT, Settings
from gops.arena.statistics import scores
from gops.arena.statistics.scores import Interval
from gops.arena.statistics.tally import FAULTS_KEPT, LOST, WHOLE_WIN, WON, Tally, add_counts
from gops.engine._rng import checked_seed
from gops.engine.checks import printable, show
from gops.engine.notebook import html_table
from gops.engine.rules import Round, Rules
from gops.engine.work import Progress
from gops.errors import ArgumentError
from gops.runners.runner import Conditions

MAX_BOTS: Final = 64  # They make about 2,000 lineups.
LEADERS: Final = 5  # The bots that a result's repr names.

_Lineups = Sequence[tuple[Lineup, Tally]]


@dataclass(frozen=True)
class SampleGame:
    """A game to look at. `number` counts within its pairing, and the rest is in seat order."""

    number: int
    bots: tuple[str, ...]
    scores: tuple[int, ...]
    rounds: tuple[Round, ...] = field(repr=False)


@dataclass(frozen=True)
class Exclusion:
    """A bot that was left out, and why it could not be loaded."""

    bot: str
    reason: str


@dataclass(frozen=True)
class Standing:
    """One bot's results. A win is the sole best score, a draw a shared one.

    Attributes:
        elo: Its Bradley–Terry rating, where the field's mean is zero.
        score: Its mean result against each opponent in each game, from 0 to 1.
        share: Its share of the wins in its games, from 0 to 1. Those who draw split a win.
        bids: How often it answered each prize with each card, as `bids[prize - 1][card - 1]`.
        best_win, worst_loss: Its first win against the best opposition that it beat, and its first
            loss to the weakest that beat it. Forfeits do not count.
    """

    bot: str
    elo: float
    elo_interval: Interval
    score: float
    share: float
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    bids: list[list[int]] = field(repr=False)
    best_win: SampleGame | None = field(default=None, repr=False)
    worst_loss: SampleGame | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Pairing:
    """How often `bot` finished ahead of `opponent`, with a draw as a half.

    `adjusted` is the same without the luck, if that was asked for.
    """

    bot: str
    opponent: str
    games: int
    score: float
    interval: Interval
    adjusted: Adjusted | None = None

    @property
    def estimate(self) -> float:
        """The adjusted score if there is one, and otherwise the score."""
        return (self.adjusted or self).score


@dataclass(frozen=True)
class TournamentResult:
    """A tournament. Intervals are at 95%.

    Attributes:
        standings: Best first.
        pairings: The cross table: each two bots that met, once from either side.
        faults: What went wrong in the first ten forfeits.
        forfeit_counts: The forfeits by bot and reason.
        notes: Anything that a reader must know, such as the files of a class that were skipped.
        usage: What each language model used.
    """

    games: int
    standings: tuple[Standing, ...]
    pairings: tuple[Pairing, ...]
    faults: tuple[str, ...]
    rules: Rules
    seed: int
    visit: int
    forfeit_counts: tuple[ForfeitCount, ...] = ()
    excluded: tuple[Exclusion, ...] = ()
    notes: tuple[str, ...] = ()
    usage: tuple[Usage, ...] = ()

    @property
    def percentages(self) -> tuple[str, ...]:
        """Which of a standing's `score` and `share` to show. With two players they say the same."""
        return ("score",) if self.rules.players == 2 else ("score", "share")

    def cross_table(self) -> list[list[float | None]]:
        """Each bot's score against each other, in the order of the standings, or None."""
        met = {(pairing.bot, pairing.opponent): pairing.estimate for pairing in self.pairings}
        names = [standing.bot for standing in self.standings]
        return [[met.get((bot, opponent)) for opponent in names] for bot in names]

    def __repr__(self) -> str:
        leaders = [f"{show(s.bot)} {s.elo:+z.0f}" for s in self.standings[:LEADERS]]
        if rest := len(self.standings[LEADERS:]):
            leaders.append(f"and {rest} more")
        parts = [f"{self.games:,} games", ", ".join(leaders), *self._remarks()]
        return f"<TournamentResult: {'; '.join(parts)}>"

    def _repr_html_(self) -> str:
        rows = (
            (
                *(rank, printable(s.bot), f"{s.elo:+z.0f}", elos(s.elo_interval)),
                *(f"{getattr(s, name):.1%}" for name in self.percentages),
                *(f"{count:,}" for count in (s.wins, s.draws, s.losses)),
            )
            for rank, s in enumerate(self.standings, 1)
        )
        header = (
            "#",
            "Bot",
            "Elo",
            "95% interval",
            *map(str.title, self.percentages),
            "Won",
            "Drawn",
            "Lost",
        )
        return html_table("; ".join([f"{self.games:,} games", *self._remarks()]), header, rows)

    def _remarks(self) -> list[str]:
        left_out = [f"{len(self.excluded)} left out"] if self.excluded else []
        return remarks(self.forfeit_counts, self.notes) + left_out


def tournament(
    bots: Bots,
    *,
    gauntlet: bool = False,
    games: int = DEFAULT_GAMES,
    rules: Rules | None = None,
    seed: int | None = None,
    visit: int = DEFAULT_VISIT,
    adjust: bool = False,
    forfeit: bool = False,
    move_timeout: float | None = None,
    isolate: bool = True,
    jobs: int | None = None,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    records: FilePath | None = None,
    overwrite: bool = False,
    outputs: Iterable[FilePath] = (),
    progress: Progress | None = None,
) -> TournamentResult:
    """Play `games` games between every two bots, or in each lineup of more players.

    A field too large for every such lineup plays a fair choice of them.

    `bots` is a list, a dict from names to bots, or a folder, which a list may hold too. In a
    `gauntlet`, only the lineups with the first bot are played. With `forfeit`, bots that cannot be
    loaded are left out. With `adjust`, the ratings, the standings' scores and the cross table come
    from the adjusted scores. `outputs` are files that you will write the result to: a checkpoint
    does not take them for part of a bot's folder. The other arguments are those of `match`.
    """
    rules = Game(rules).rules
    entered = field_of(bots, MAX_BOTS)
    if not rules.players <= len(entered.entrants) <= MAX_BOTS:
        raise ArgumentError(
            f"a tournament for {rules.players} players takes {rules.players} to {MAX_BOTS} bots, "
            "and a bot may be named more than once"
        )
    with (
        Results(checkpoint, records, overwrite, outputs) as results,
        Tasks(jobs, executor) as tasks,
    ):
        settings = Settings(
            entrants=entered.packed(isolate, executor is not None),
            lineups=(),  # Until it is known who can play.
            conditions=Conditions(rules, move_timeout, isolate),
            games=games,
            seed=checked_seed(results.saved_seed if seed is None else seed),
            visit=visit,
            forfeit=forfeit,
            count_bids=True,
            keep_records=records is not None,
            adjust=bool(adjust),
            keep_checkpoint=checkpoint is not None,
        )
        results.list_files(entered.entrants, settings.conditions)
        examined = tasks.examine(settings)
        able = [number for number, found in enumerate(examined) if isinstance(found, Examined)]
        if not forfeit or len(able) < rules.players or (gauntlet and able[0] != 0):
            loaded(examined)
        excluded = tuple(
            Exclusion(entrant.name, str(found))
            for entrant, found in zip(settings.entrants, examined, strict=True)
            if not isinstance(found, Examined)
        )
        settings = replace(
            settings,
            entrants=tuple(settings.entrants[number] for number in able),
            lineups=lineups_of(
                len(able), rules.players, gauntlet=gauntlet, every=results.has_every_lineup
            ),
        )
        given, found = [entered.entrants[n] for n in able], loaded([examined[n] for n in able])
        from gops.arena.statistics import ratings  # noqa: F401 - SciPy loads now, not at Ctrl-C.

        skipped = [
            note for path, note in entered.skipped.items() if not results.files.is_output(path)
        ]
        summarise = partial(_summarise, excluded, tuple(skipped))
        return run(tasks, settings, given, found, results, summarise, progress)


def _summarise(
    excluded: tuple[Exclusion, ...], skipped: tuple[str, ...], settings: Settings, results: Results
) -> TournamentResult:
    tallies = results.tallies
    played = [entry for entry in zip(settings.lineups, tallies, strict=True) if entry[1].games]
    names = [entrant.name for entrant in settings.entrants]
    adjusted = {}
    if settings.adjust:
        lineups = [lineup for lineup, _ in played]
        adjusted = dict(zip(lineups, adjusted_tallies(settings.builtin, played), strict=True))
    pairings = _pairings(names, played, adjusted)
    ratings = _ratings(list(adjusted.items()) or played)
    by_strength = sorted(played, key=lambda entry: sum(ratings[bot][0] for bot in entry[0]))
    standings = [
        replace(
            _standing(bot, names[bot], rating, played, pairings),
            best_win=_sample(bot, WON, by_strength[::-1], settings),
            worst_loss=_sample(bot, LOST, by_strength, settings),
        )
        for bot, rating in ratings.items()
    ]
    return TournamentResult(
        games=sum(tally.games for tally in tallies),
        standings=tuple(sorted(standings, key=lambda standing: -round(standing.elo, 6))),
        pairings=tuple(pairings),
        faults=tuple(fault for tally in tallies for fault in tally.faults)[:FAULTS_KEPT],
        rules=settings.rules,
        seed=settings.seed,
        visit=settings.visit,
        forfeit_counts=count_forfeits(settings, tallies),
        excluded=excluded,
        notes=results.notes + skipped,
        usage=count_usage(settings, tallies),
    )


def _ratings(played: _Lineups) -> dict[int, tuple[float, Interval]]:
    """Of the bots that have played, which after Ctrl-C may not be all."""
    from gops.arena.statistics.ratings import rate

    bots = sorted({bot for lineup, _ in played for bot in lineup})
    renumbered = [(tuple(map(bots.index, lineup)), tally) for lineup, tally in played]
    return dict(zip(bots, rate(len(bots), renumbered), strict=True))


def _sample(bot: int, outcome: int, played: _Lineups, settings: Settings) -> SampleGame | None:
    """The bot's first game with this outcome, in the first of these lineups that has one."""
    for lineup, tally in played:
        if bot in lineup and tally.firsts and (kept := tally.firsts[lineup.index(bot)][outcome]):
            number, seated, prizes, rounds = kept
            game = restore_game(settings.rules, settings.seed, prizes, rounds)
            bots = tuple(settings.entrants[lineup[player]].name for player in seated)
            return SampleGame(number, bots, game.scores, game.rounds)
    return None


def _pairings(
    names: list[str], played: _Lineups, adjusted: dict[tuple[int, ...], AdjustedTally]
) -> list[Pairing]:
    tallies: defaultdict[tuple[int, int], Tally] = defaultdict(Tally)
    for lineup, tally in played:
        for index, pair in enumerate(combinations(lineup, 2)):
            tallies[pair] += tally.of_pair(index)
    pairings = []
    for (one, other), tally in sorted(tallies.items()):
        score, (low, high) = scores.score_of(tally), scores.score_interval(tally)
        ahead = adjusted[one, other].summary() if adjusted else None
        behind = from_other_side(ahead) if ahead else None
        pairings += [
            Pairing(names[one], names[other], tally.games, score, (low, high), ahead),
            Pairing(names[other], names[one], tally.games, 1 - score, (1 - high, 1 - low), behind),
        ]
    return pairings


def _standing(
    bot: int, name: str, rating: tuple[float, Interval], played: _Lineups, pairings: list[Pairing]
) -> Standing:
    places = [(tally, lineup.index(bot)) for lineup, tally in played if bot in lineup]
    wins, draws, losses = reduce(add_counts, (tally.outcomes[player] for tally, player in places))
    games, own = wins + draws + losses, [pairing for pairing in pairings if pairing.bot == name]
    return Standing(
        bot=name,
        elo=rating[0],
        elo_interval=rating[1],
        score=sum(p.estimate * p.games for p in own) / sum(p.games for p in own),
        share=sum(tally.shares[player] for tally, player in places) / (WHOLE_WIN * games),
        games=games,
        wins=wins,
        draws=draws,
        losses=losses,
        forfeits=sum(tally.forfeits[player] for tally, player in places),
        bids=reduce(add_counts, (tally.bids[player] for tally, player in places)),
    )
