"""gops check"""

from dataclasses import asdict
from typing import Any

import click

from gops_cli.commands.arena_options import NAMING_BOTS, find_bots_here, move_timeout_option
from gops_cli.commands.options import echo_json, jobs_option, json_option, rule_options, seed_option
from gops_cli.text.console import printable
from gops_cli.text.progress import progress_bar


@click.command(epilog=NAMING_BOTS)
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@seed_option
@jobs_option
@rule_options
@move_timeout_option
@json_option
def check(bots: tuple[str, ...], seed: int | None, as_json: bool, **settings: Any) -> None:
    """Try bots quickly, and say what is wrong with each.

    A folder stands for all the bots in it. The exit code is 1 if any bot fails.
    """
    from gops import arena
    from gops_cli.text.arena import echo_checks

    find_bots_here()
    if seed is not None:
        settings["seed"] = seed
    with progress_bar("Checking") as progress:
        checks = arena.check(bots, progress=progress, **settings)
    for note in arena.skipped(bots):
        click.echo(printable(note), err=True)
    if as_json:
        echo_json([asdict(checked) for checked in checks])
    else:
        echo_checks(checks)
    if failed := sum(not checked.ok for checked in checks):
        raise click.ClickException(f"{failed} of {len(checks)} failed the check")
