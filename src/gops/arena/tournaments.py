"""Many bots: a round robin or a gauntlet, with a cross table and ratings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, islice
from typing import Final

from gops._checks import show
from gops._core import Game
from gops._rng import checked_seed
from gops._work import Progress
from gops.arena.entrants.sources import BotSource, enter, name_of
from gops.arena.running.results import FilePath, Results
from gops.arena.running.schedule import run
from gops.arena.running.settings import DEFAULT_GAMES, DEFAULT_MOVE_TIMEOUT, DEFAULT_VISIT, Settings
from gops.arena.statistics import scores
from gops.arena.statistics.scores import Interval
from gops.arena.statistics.tally import FAULTS_KEPT, Tally, add_counts
from gops.errors import ArgumentError
from gops.rules import Rules

MAX_BOTS: Final = {2: 64, 3: 24}  # By the number of players: about 2,000 lineups at most.

_Lineups = list[tuple[tuple[int, ...], Tally]]


@dataclass(frozen=True)
class Standing:
    """One bot's results. With three players a win is the sole best score, a draw a shared one.

    Attributes:
        elo: Its Bradley–Terry rating, where the field's mean is zero.
        score: Its mean result against each opponent in each game, from 0 to 1.
        bids: How often it answered each prize with each card, as `bids[prize - 1][card - 1]`.
    """

    bot: str
    elo: float
    elo_interval: Interval
    score: float
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    bids: list[list[int]]


@dataclass(frozen=True)
class Pairing:
    """How often `bot` finished ahead of `opponent`, with a draw as a half."""

    bot: str
    opponent: str
    games: int
    score: float
    interval: Interval


@dataclass(frozen=True)
class TournamentResult:
    """A tournament. Intervals are at 95%.

    Attributes:
        standings: Best first.
        pairings: The cross table: each two bots that met, once from either side.
        faults: The reasons for the first ten forfeits.
    """

    games: int
    standings: tuple[Standing, ...]
    pairings: tuple[Pairing, ...]
    faults: tuple[str, ...]
    rules: Rules
    seed: int
    visit: int

    def cross_table(self) -> list[list[float | None]]:
        """Each bot's score against each other, in the order of the standings, or None."""
        met = {(pairing.bot, pairing.opponent): pairing.score for pairing in self.pairings}
        names = [standing.bot for standing in self.standings]
        return [[met.get((bot, opponent)) for opponent in names] for bot in names]


def tournament(
    bots: Iterable[BotSource] | Mapping[str, BotSource],
    *,
    gauntlet: bool = False,
    games: int = DEFAULT_GAMES,
    rules: Rules | None = None,
    seed: int | None = None,
    visit: int = DEFAULT_VISIT,
    forfeit: bool = False,
    move_timeout: float = DEFAULT_MOVE_TIMEOUT,
    isolate: bool = True,
    jobs: int | None = None,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    records: FilePath | None = None,
    progress: Progress | None = None,
) -> TournamentResult:
    """Play `games` games between every two bots, or every three if the rules have three players.

    `bots` may map names to bots. In a `gauntlet`, only the lineups with the first bot are played.
    The other arguments are those of `match`.
    """
    results = Results(checkpoint, records)
    rules = Game(rules).rules
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise ArgumentError(f"bots must be a list or a dict of bots, not {show(bots)}")
    most = MAX_BOTS[rules.players]
    sources = list(bots.values() if isinstance(bots, Mapping) else islice(bots, most + 1))
    if not rules.players <= len(sources) <= most:
        raise ArgumentError(
            f"a tournament for {rules.players} players takes {rules.players} to {most} bots"
        )
    names = list(bots) if isinstance(bots, Mapping) else [name_of(source) for source in sources]
    lineups = combinations(range(len(sources)), rules.players)
    settings = Settings(
        entrants=enter(sources, names, isolate, executor),
        lineups=tuple(lineup for lineup in lineups if lineup[0] == 0 or not gauntlet),
        rules=rules,
        games=games,
        seed=checked_seed(results.saved_seed if seed is None else seed),
        visit=visit,
        forfeit=forfeit,
        move_timeout=move_timeout,
        isolate=isolate,
        count_bids=True,
        keep_records=records is not None,
    )
    from gops.arena.statistics import ratings  # noqa: F401 - SciPy loads now, not at Ctrl-C.

    return run(settings, results, _summarise, jobs, executor, progress)


def _summarise(settings: Settings, tallies: tuple[Tally, ...]) -> TournamentResult:
    from gops.arena.statistics.ratings import rate

    played = [entry for entry in zip(settings.lineups, tallies, strict=True) if entry[1].games]
    # Lineups are played in order, so after Ctrl-C it is the last bots that have no games.
    names = [entrant.name for entrant in settings.entrants[: max(t[-1] for t, _ in played) + 1]]
    pairings = _pairings(names, played)
    standings = [
        _standing(bot, name, rating, played, [p for p in pairings if p.bot == name])
        for bot, (name, rating) in enumerate(zip(names, rate(len(names), played), strict=True))
    ]
    return TournamentResult(
        games=sum(tally.games for tally in tallies),
        standings=tuple(sorted(standings, key=lambda standing: -round(standing.elo, 6))),
        pairings=tuple(pairings),
        faults=tuple(fault for tally in tallies for fault in tally.faults)[:FAULTS_KEPT],
        rules=settings.rules,
        seed=settings.seed,
        visit=settings.visit,
    )


def _pairings(names: list[str], played: _Lineups) -> list[Pairing]:
    tallies: defaultdict[tuple[int, int], Tally] = defaultdict(Tally)
    for lineup, tally in played:
        for index, pair in enumerate(combinations(lineup, 2)):
            tallies[pair] += tally.of_pair(index)
    pairings = []
    for (one, other), tally in sorted(tallies.items()):
        score, (low, high) = scores.score_of(tally), scores.score_interval(tally)
        pairings += [
            Pairing(names[one], names[other], tally.games, score, (low, high)),
            Pairing(names[other], names[one], tally.games, 1 - score, (1 - high, 1 - low)),
        ]
    return pairings


def _standing(
    bot: int, name: str, rating: tuple[float, Interval], played: _Lineups, pairings: list[Pairing]
) -> Standing:
    places = [(tally, lineup.index(bot)) for lineup, tally in played if bot in lineup]
    wins, draws, losses = reduce(add_counts, (tally.outcomes[player] for tally, player in places))
    return Standing(
        bot=name,
        elo=rating[0],
        elo_interval=rating[1],
        score=sum(p.score * p.games for p in pairings) / sum(p.games for p in pairings),
        games=wins + draws + losses,
        wins=wins,
        draws=draws,
        losses=losses,
        forfeits=sum(tally.forfeits[player] for tally, player in places),
        bids=reduce(add_counts, (tally.bids[player] for tally, player in places)),
    )
