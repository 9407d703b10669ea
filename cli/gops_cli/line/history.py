"""The history, the statistics and the chart of costs as printed text."""

from collections.abc import Mapping, Sequence

import click

from gops.play import Statistics, Summary
from gops_cli.line.prompts import say_paragraph
from gops_cli.text import chart, history, wording
from gops_cli.text.columns import echo_columns
from gops_cli.text.console import has_unicode

_INVITATION = "Start one with: gops play"
_CHART_HEIGHT = 7


def echo_history(matches: Sequence[Summary]) -> None:
    if not matches:
        click.echo(f"{history.NO_MATCHES} {_INVITATION}")
        return
    headings = ["id", "started", _opponent_heading(matches), "result", "score", "rules"]
    echo_columns(headings, map(history.match_row, matches))


def echo_statistics(statistics: Sequence[Statistics]) -> None:
    if not statistics:
        click.echo(f"{history.NO_RESULTS} {_INVITATION}")
        return
    headings = [_opponent_heading(statistics), *wording.figures(statistics[0]), "rules"]
    echo_columns(headings, map(history.statistics_row, statistics))


def echo_costs(costs: Mapping[int, float]) -> None:
    if costs:
        click.echo(chart.COSTS_TITLE)
        blocks = chart.BLOCKS if has_unicode() else chart.ASCII_BLOCKS
        for label, cells in chart.cost_rows(list(costs.values()), _CHART_HEIGHT, blocks):
            click.echo(f"{label:>5} {' '.join(cell * 2 for cell in cells)}".rstrip())
        first, *_, last = [*costs, max(costs)]
        click.echo(f"      match {first}" + ("" if last == first else f" to match {last}"))
    say_paragraph(chart.describe_costs(list(costs.values())))


def _opponent_heading(entries: Sequence[Summary | Statistics]) -> str:
    return "difficulty" if all(entry.level for entry in entries) else "opponent"
