"""What a run says of its language models: what they used, and what the coach found."""

from collections.abc import Iterable

import click

from gops.arena import MatchResult, Usage
from gops.cards import symbol
from gops_cli.text.console import printable
from gops_cli.text.wording import plural


def echo_usage(usages: Iterable[Usage | None]) -> None:
    for usage in filter(None, usages):
        click.echo(
            f"\n{printable(usage.bot)} made {plural(usage.requests, 'request')}, with "
            f"{usage.input_tokens:,} tokens in and {usage.output_tokens:,} out."
        )


def echo_findings(result: MatchResult) -> None:
    for found in result.findings:
        from gops_cli.text.coaching import describe_evidence  # It loads the solver.

        if not found.games:
            click.echo(f"\nThe coach has no game of {printable(found.bot)} that was played out.")
            continue
        click.echo(f"\nThe coach on {printable(found.bot)}, from {plural(found.games, 'game')}:")
        for mistake in found.mistakes:
            pot = f" and a pot of {mistake.pot}" if mistake.pot else ""
            click.echo(
                f"\n  Game {mistake.game}, round {mistake.round}: it bid {symbol(mistake.bid)} for "
                f"the {symbol(mistake.prize)}{pot}, which cost {mistake.cost:.0%} of a win.\n"
                f"  It held {_cards(mistake.mine)} against {_cards(mistake.theirs)}, with a lead "
                f"of {mistake.lead} and {_cards(mistake.later)} to come.\n  {mistake.reason}"
            )
        for habit in found.habits:
            click.echo(f"\n  {habit.description}\n  {describe_evidence(habit)}")
        if not found.mistakes and not found.habits:
            click.echo("  It found no sure mistake, and no habit.")


def _cards(cards: tuple[int, ...]) -> str:
    return " ".join(map(symbol, cards))
