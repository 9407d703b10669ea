"""Results as text and as CSV. Whatever a bot is called or says is passed through `printable`."""

import csv
from collections.abc import Sequence
from pathlib import Path

import click

from gops.arena import MAX_ELO, BotCheck, MatchResult, TournamentResult
from gops.engine.rules import Rules
from gops_cli.text.columns import echo_columns, padded
from gops_cli.text.console import printable, spreadsheet_text, styled
from gops_cli.text.wording import describe_rules, plural

Interval = tuple[float, float]


def echo_match(result: MatchResult, interrupted: bool) -> None:
    first, second = map(printable, result.bots)
    click.echo(f"{first} against {second}")
    click.echo(describe_run(result.games, result.rules, result.seed, interrupted))
    click.echo(f"\n{result.wins:,} won, {result.draws:,} drawn, {result.losses:,} lost\n")
    low, high = result.margin_interval
    echo_columns(
        ["", first, "95% interval"],
        [
            score_row(result.score, result.interval),
            ("margin", signed(result.margin, 2), f"{signed(low, 2)} to {signed(high, 2)}"),
            ("Elo", signed(result.elo), elos(result.elo_interval)),
        ],
    )
    if result.samples < result.games:
        visits = plural(result.samples, "visit")
        click.echo(f"\nA bot may learn during a visit, so the intervals rest on {visits}.")
    if test := result.sprt:
        verdict = {
            "H1": f"H1 accepted: a lead of {test.elo1:g} Elo fits better than {test.elo0:g}",
            "H0": f"H0 accepted: a lead of {test.elo0:g} Elo fits better than {test.elo1:g}",
            None: f"no verdict yet between {test.elo0:g} and {test.elo1:g} Elo",
        }[test.verdict]
        click.echo(f"\nSPRT: {verdict} (LLR {test.llr:+.2f}, stops at +/-{test.bound:.2f})")


def echo_tournament(result: TournamentResult, interrupted: bool) -> None:
    click.echo(describe_run(result.games, result.rules, result.seed, interrupted))
    click.echo()
    ranked = [(str(rank), s.bot, s) for rank, s in enumerate(result.standings, 1)]
    echo_columns(
        ["#", "bot", "Elo", "95% interval", *result.percentages, "won", "drawn", "lost"],
        [
            (
                *(rank, name, signed(s.elo), elos(s.elo_interval)),
                *(f"{getattr(s, figure):.1%}" for figure in result.percentages),
                *(f"{count:,}" for count in (s.wins, s.draws, s.losses)),
            )
            for rank, name, s in ranked
        ],
    )
    if (players := result.rules.players) > 2:
        click.echo(f"\nA share is of the wins, where {1 / players:.1%} is fair.", nl=False)
        click.echo(" Elo and the scores go by who finished ahead of whom.")
    click.echo("\nEach row's score against each column:\n")
    echo_columns(
        ["#", "bot", *(rank for rank, _, _ in ranked)],
        [
            (rank, name, *("-" if score is None else f"{score:.1%}" for score in scores))
            for (rank, name, _), scores in zip(ranked, result.cross_table(), strict=True)
        ],
    )


def echo_checks(checks: list[BotCheck]) -> None:
    for checked, name in zip(checks, padded([checked.bot for checked in checks]), strict=True):
        verdict = styled("ok", "green") if checked.ok else styled("FAILED", "red")
        click.echo(f"{name}  {verdict}")
        if checked.reason:
            click.echo(f"  {printable(checked.reason)}")


def write_csv(result: TournamentResult, path: Path) -> None:
    """The standings, followed on each row by the cross table."""
    counts = ("games", "wins", "draws", "losses", "forfeits")
    names = [printable(standing.bot) for standing in result.standings]
    # Excel reads UTF-8 only after a byte order mark, which plain names can do without.
    encoding = "ascii" if "".join(names).isascii() else "utf-8-sig"
    with path.open("w", newline="", encoding=encoding) as file:
        writer = csv.writer(file)
        against = [f"vs {name}" for name in names]
        writer.writerow(
            ["bot", "elo", "elo_low", "elo_high", *result.percentages, *counts, *against]
        )
        for name, standing, scores in zip(
            names, result.standings, result.cross_table(), strict=True
        ):
            writer.writerow(
                [
                    spreadsheet_text(name),
                    *(round(elo, 1) for elo in (standing.elo, *standing.elo_interval)),
                    *(round(getattr(standing, figure), 6) for figure in result.percentages),
                    *(getattr(standing, count) for count in counts),
                    *(None if score is None else round(score, 6) for score in scores),
                ]
            )


def score_row(score: float, interval: Interval) -> tuple[str, str, str]:
    """A narrow interval gets a second decimal."""
    low, high = interval
    places = 1 if high - low > 0.01 else 2
    return "score", f"{score:.{places}%}", f"{low:.{places}%} to {high:.{places}%}"


def signed(number: float, places: int = 0) -> str:
    return f"{number:+z.{places}f}"


def elos(interval: Interval) -> str:
    low, high = interval
    if high == MAX_ELO:
        return f"{signed(low)} or more"
    return f"{signed(high)} or less" if low == -MAX_ELO else f"{signed(low)} to {signed(high)}"


def describe_run(games: int, rules: Rules, seed: int, interrupted: bool) -> str:
    run = f"{plural(games, 'game')}; {describe_rules(rules)}; seed {seed}"
    return f"Interrupted after {run}" if interrupted else run


def echo_troubles(result: MatchResult | TournamentResult) -> None:
    """Whatever kept the run from being a plain one: forfeits, bots left out, and notes."""
    if result.forfeit_counts:
        click.echo("\nForfeits:\n")
        echo_columns(
            ["bot", "reason", "games"],
            [(c.bot, c.reason, f"{c.games:,}") for c in result.forfeit_counts],
        )
        firsts = [count.first for count in result.forfeit_counts if count.first]
        _echo_list("The first of each:", firsts or result.faults[:1])
    if isinstance(result, TournamentResult):
        _echo_list("Left out:", [f"{left.bot}: {left.reason}" for left in result.excluded])
    if result.notes:
        click.echo("\n".join(["", *map(printable, result.notes)]))


def _echo_list(heading: str, lines: Sequence[str]) -> None:
    if lines:
        click.echo("\n  ".join([f"\n{heading}", *map(printable, lines)]))
