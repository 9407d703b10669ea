"""What is said of language models: what they used, what the coach found, and an exam's marks."""

from collections.abc import Iterable

import click

from gops import arena
from gops.cards import symbol
from gops_cli.text.columns import echo_columns
from gops_cli.text.console import printable
from gops_cli.text.wording import plural


def echo_usage(usages: Iterable[arena.Usage | None]) -> None:
    for usage in filter(None, usages):
        click.echo(
            f"\n{printable(usage.bot)} made {plural(usage.requests, 'request')}, with "
            f"{usage.input_tokens:,} tokens in and {usage.output_tokens:,} out."
        )


def echo_findings(result: arena.MatchResult) -> None:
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
        if found.habits:
            click.echo("\n  Its habits, as the coach would put them to it:")
        for habit in found.habits:
            click.echo(f"\n  {habit.description}\n  {describe_evidence(habit)}")
        if not found.mistakes and not found.habits:
            click.echo("  It found no sure mistake, and no habit.")


def echo_exam(result: "arena.ExamResult", interrupted: bool) -> None:
    puzzles = plural(result.puzzles, "puzzle")
    sat = f"was interrupted after {puzzles}" if interrupted else f"was set {puzzles}"
    click.echo(f"{printable(result.bot)} {sat}, with seed {result.seed}.\n")
    rows = [*(_marks(str(part.level), part) for part in result.levels), _marks("all", result)]
    echo_columns(["level", "puzzles", "solved", "95% interval", "guessing"], rows)
    if counts := [f"{count} {reason}" for reason, count in result.unanswered.items()]:
        click.echo(f"\nAnswers that could not be played: {', '.join(counts)}.")
    echo_usage([result.usage])


def _marks(name: str, part: "arena.ExamLevel | arena.ExamResult") -> list[str]:
    low, high = part.interval
    shares = f"{part.solved:.0%}", f"{low:.0%} to {high:.0%}", f"{part.guessing:.0%}"
    return [name, f"{part.puzzles:,}", *shares]


def _cards(cards: tuple[int, ...]) -> str:
    return " ".join(map(symbol, cards))
