"""gops exam"""

from dataclasses import asdict
from typing import Any

import click

from gops_cli.commands.arena_options import (
    NAMING_BOTS,
    find_bots_here,
    move_timeout_option,
    reporting_if_stopped,
)
from gops_cli.commands.options import echo_json, jobs_option, json_option
from gops_cli.text.progress import progress_bar


@click.command(epilog=NAMING_BOTS)
@click.argument("bot")
@click.option("--count", default=100, show_default=True, metavar="N", help="Puzzles to set.")
@click.option("--seed", default=1, show_default=True, metavar="S", help="Chooses the puzzles.")
@jobs_option
@move_timeout_option
@json_option
def exam(bot: str, as_json: bool, **settings: Any) -> None:
    """Set a bot the coach's puzzles, and mark its answers."""
    from gops import arena
    from gops_cli.text.models import echo_exam

    def report(result: arena.ExamResult, interrupted: bool) -> None:
        if as_json:
            echo_json(asdict(result) | {"interrupted": interrupted})
        else:
            echo_exam(result, interrupted)

    find_bots_here()
    with reporting_if_stopped(report), progress_bar("Examining") as progress:
        result = arena.exam(bot, progress=progress, **settings)
    report(result, False)
