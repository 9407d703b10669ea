"""gops play"""

from pathlib import Path

import click

import gops
from gops.bots import LEVELS
from gops_cli.commands.options import rule_flags_given, rule_options, seed_option
from gops_cli.text.console import has_full_screen


@click.command()
@click.option(
    "--difficulty",
    type=click.Choice([*LEVELS, "perfect"], case_sensitive=False),
    help="Your opponent.  [default: ask]",
)
@click.option(
    "--table",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="A table from gops solve --out, for --difficulty perfect.",
)
@click.option("--new", is_flag=True, help="Deal a new match, abandoning an unfinished one.")
@click.option("--continue", "resume", is_flag=True, help="Continue the unfinished match.")
@click.option("--plain", is_flag=True, help="Type one bid a line instead of using the full screen.")
@seed_option
@rule_options
def play(
    difficulty: str | None,
    table: Path | None,
    new: bool,
    resume: bool,
    plain: bool,
    seed: int | None,
    rules: gops.Rules,
) -> None:
    """Play against a bot. Every bid is saved."""
    from gops_cli.saves import Saves
    from gops_cli.text import wording
    from gops_cli.visit import Visit

    if new and resume:
        raise click.UsageError("give --new or --continue, not both")
    if table and difficulty != "perfect":
        raise click.UsageError("--table needs --difficulty perfect")
    if table and not rule_flags_given():
        from gops.solver import Table

        solved = Table(table)
        rules = gops.Rules(cards=solved.cards, ties=solved.ties)
    saves = Saves()
    saved = saves.unfinished()
    if resume:
        if saved is None:
            raise click.ClickException("there is no unfinished match to continue")
        other_rules = rule_flags_given() and rules != saved.game.rules
        if other_rules or difficulty not in (None, saved.difficulty):
            raise click.UsageError(
                f"the unfinished match is against {saved.difficulty} with "
                f"{wording.describe_rules(saved.game.rules)}: --continue cannot change that"
            )

    def say_goodbye() -> None:
        if saves.unfinished():
            click.echo("Your match is saved. Pick it up with: gops play --continue")

    arguments = (Visit(saves, seed, table), difficulty, rules, resume if new or resume else None)
    try:
        if plain or not has_full_screen():
            from gops_cli.line.mode import LineMode

            LineMode(*arguments).run()
        else:
            from gops_cli.terminal.app import TerminalApp
            from gops_cli.terminal.frame import run_full_screen

            run_full_screen(TerminalApp(*arguments))
    except KeyboardInterrupt:
        say_goodbye()
        raise
    say_goodbye()
