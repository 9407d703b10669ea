"""The history and the statistics: their rows for any screen, and how the commands print them."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import click

from gops.play import Statistics, Summary
from gops_cli.text import wording
from gops_cli.text.columns import NO_VALUE, echo_columns

Item = TypeVar("Item")

MOST_LISTED = 500  # On a screen. gops history lists them all.
NO_MATCHES = "No matches yet."
NO_RESULTS = "No finished matches yet."

_INVITATION = "Start one with: gops play"
_describe_rules = cache(wording.describe_rules)  # A long history has few kinds.


def yours_first(by_seat: tuple[Item, ...], seat: int) -> tuple[Item, ...]:
    return by_seat[seat:] + by_seat[:seat]


def has_review(match: Summary) -> bool:
    """A resigned match has one as far as it went."""
    return match.status in ("win", "loss", "draw", "imported") and match.rounds > 0


def match_row(match: Summary) -> tuple[str, ...]:
    """The id, start, opponent, result, score and rules."""
    if not (match.started and match.rules):
        return (str(match.id), NO_VALUE, NO_VALUE, match.status, NO_VALUE, NO_VALUE)
    result = match.status
    if match.resigned is not None:
        result += " (resigned)"
    if match.hinted:
        result += " (hinted)"
    return (
        str(match.id),
        match.started.astimezone().isoformat(" ")[: len("2000-01-01 00:00")],
        match.level or _players(yours_first(match.names, match.seat)),
        result,
        wording.score_line(yours_first(match.scores, match.seat)),
        _describe_rules(match.rules),
    )


def statistics_row(statistics: Statistics) -> tuple[str, ...]:
    """The opponent, the figures and the rules."""
    players = (statistics.player or wording.YOU, *statistics.opponents)
    return (
        _field(statistics) if statistics.level else _players(players),
        *wording.figures(statistics).values(),
        wording.describe_rules(statistics.rules),
    )


def echo_history(matches: Sequence[Summary]) -> None:
    if not matches:
        click.echo(f"{NO_MATCHES} {_INVITATION}")
        return
    headings = ["id", "started", _opponent_heading(matches), "result", "score", "rules"]
    echo_columns(headings, map(match_row, matches))


def echo_statistics(statistics: Sequence[Statistics]) -> None:
    if not statistics:
        click.echo(f"{NO_RESULTS} {_INVITATION}")
        return
    headings = [_opponent_heading(statistics), *wording.figures(statistics[0]), "rules"]
    echo_columns(headings, map(statistics_row, statistics))


def _opponent_heading(entries: Sequence[Summary | Statistics]) -> str:
    return "difficulty" if all(entry.level for entry in entries) else "opponent"


def _field(statistics: Statistics) -> str:
    """The level, and how many sat at each, if that is what tells two rows apart."""
    levels = wording.levels(statistics)
    return str(statistics.level) if set(levels) == set(statistics.opponents) else ", ".join(levels)


def _players(names: Sequence[str]) -> str:
    """The one whose result it is comes first."""
    others = ", ".join(names[1:])
    return others if names[0] == wording.YOU else f"{names[0]} v {others}"
