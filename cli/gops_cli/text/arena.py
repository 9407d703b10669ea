"""Results as text and as CSV. Neither has markup, so a bot's name stays as it is."""

import csv
from pathlib import Path

import click

from gops.arena import MAX_ELO, MatchResult, TournamentResult
from gops.rules import Rules
from gops_cli.text.columns import echo_columns
from gops_cli.text.wording import describe_rules

Interval = tuple[float, float]


def echo_match(result: MatchResult, interrupted: bool) -> None:
    first, second = map(_printable, result.bots)
    click.echo(f"{first} against {second}")
    _echo_setting(result.games, result.rules, result.seed, interrupted)
    click.echo(f"\n{result.wins:,} won, {result.draws:,} drawn, {result.losses:,} lost\n")
    places = 1 if result.interval[1] - result.interval[0] > 0.01 else 2
    low, high = result.margin_interval
    echo_columns(
        ["", first, "95% interval"],
        [
            ("score", f"{result.score:.{places}%}", _percents(result.interval, places)),
            ("margin", _signed(result.margin, 2), f"{_signed(low, 2)} to {_signed(high, 2)}"),
            ("Elo", _signed(result.elo), _elos(result.elo_interval)),
        ],
    )
    if result.samples < result.games:
        visits = f"{result.samples:,} visit{'s' * (result.samples != 1)}"
        click.echo(f"\nA bot may learn during a visit, so the intervals rest on {visits}.")
    if test := result.sprt:
        verdict = {
            "H1": f"H1 accepted: a lead of {test.elo1:g} Elo fits better than {test.elo0:g}",
            "H0": f"H0 accepted: a lead of {test.elo0:g} Elo fits better than {test.elo1:g}",
            None: f"no verdict yet between {test.elo0:g} and {test.elo1:g} Elo",
        }[test.verdict]
        click.echo(f"\nSPRT: {verdict} (LLR {test.llr:+.2f}, stops at +/-{test.bound:.2f})")
    _echo_forfeits(dict(zip(result.bots, result.forfeits, strict=True)), result.faults)


def echo_tournament(result: TournamentResult, interrupted: bool) -> None:
    _echo_setting(result.games, result.rules, result.seed, interrupted)
    click.echo()
    ranked = [(str(rank), _printable(s.bot), s) for rank, s in enumerate(result.standings, 1)]
    echo_columns(
        ["#", "bot", "Elo", "95% interval", "score", "won", "drawn", "lost"],
        [
            (
                *(rank, name, _signed(s.elo), _elos(s.elo_interval), f"{s.score:.1%}"),
                *(f"{count:,}" for count in (s.wins, s.draws, s.losses)),
            )
            for rank, name, s in ranked
        ],
    )
    click.echo("\nEach row's score against each column:\n")
    echo_columns(
        ["#", "bot", *(rank for rank, _, _ in ranked)],
        [
            (rank, name, *("-" if score is None else f"{score:.1%}" for score in scores))
            for (rank, name, _), scores in zip(ranked, result.cross_table(), strict=True)
        ],
    )
    _echo_forfeits({s.bot: s.forfeits for s in result.standings}, result.faults)


def write_csv(result: TournamentResult, path: Path) -> None:
    """The standings, followed on each row by the cross table."""
    counts = ("games", "wins", "draws", "losses", "forfeits")
    with path.open("w", newline="", encoding="utf-8", errors="replace") as file:
        writer = csv.writer(file)
        against = [f"vs {standing.bot}" for standing in result.standings]
        writer.writerow(["bot", "elo", "elo_low", "elo_high", "score", *counts, *against])
        for standing, scores in zip(result.standings, result.cross_table(), strict=True):
            # A spreadsheet would run a name like =cmd() as a formula.
            formula = standing.bot.lstrip().startswith(("=", "+", "-", "@"))
            writer.writerow(
                [
                    "'" * formula + standing.bot,
                    *(round(elo, 1) for elo in (standing.elo, *standing.elo_interval)),
                    round(standing.score, 6),
                    *(getattr(standing, count) for count in counts),
                    *(None if score is None else round(score, 6) for score in scores),
                ]
            )


def _echo_setting(games: int, rules: Rules, seed: int, interrupted: bool) -> None:
    played = f"{'Interrupted after ' * interrupted}{games:,} game{'s' * (games != 1)}"
    click.echo(f"{played}; {describe_rules(rules)}; seed {seed}")


def _echo_forfeits(forfeits: dict[str, int], faults: tuple[str, ...]) -> None:
    if counts := [f"{_printable(bot)} {count:,}" for bot, count in forfeits.items() if count]:
        click.echo(f"\nForfeits: {', '.join(counts)}. The first:\n  {_printable(faults[0])}")


def _printable(text: str) -> str:
    """With control characters spelled out, so that they cannot steer the terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def _signed(number: float, places: int = 0) -> str:
    return f"{number:+z.{places}f}"


def _percents(interval: Interval, places: int) -> str:
    return f"{interval[0]:.{places}%} to {interval[1]:.{places}%}"


def _elos(interval: Interval) -> str:
    low, high = interval
    if high >= MAX_ELO:
        return f"{_signed(low)} or more"
    return f"{_signed(high)} or less" if low <= -MAX_ELO else f"{_signed(low)} to {_signed(high)}"
