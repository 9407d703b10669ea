"""gops tournament"""

import functools
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from gops_cli.commands.arena_options import NAMING_BOTS, check_outputs, run, run_options
from gops_cli.commands.options import OutputFile, PictureFile, echo_json


@click.command(epilog=NAMING_BOTS)
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option(
    "--games",
    type=int,
    default=1000,
    show_default=True,
    metavar="N",
    help="Games for each pair of bots, or each lineup of more.",
)
@click.option("--gauntlet", is_flag=True, help="Play only the first bot's games.")
@run_options
@click.option("--csv", type=OutputFile(), help="Write the standings and cross table here.")
@click.option("--plot", type=PictureFile(), help="Draw the results in a .png, .svg or .pdf file.")
@click.option("--report", "page", type=OutputFile(), help="Write an HTML page to hand out here.")
def tournament(
    bots: tuple[str, ...],
    csv: Path | None,
    plot: Path | None,
    page: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Rate several bots against each other.

    A folder enters each bot file or subfolder in it, under its own name. With --forfeit, bots that
    cannot be loaded are listed and left out.
    """
    from gops import arena
    from gops_cli.text.arena import echo_tournament, echo_troubles, write_csv
    from gops_cli.text.measuring import echo_adjusted_tournament
    from gops_cli.text.models import echo_usage
    from gops_cli.text.report import write_report

    outputs = [path for path in (csv, plot, page) if path]
    check_outputs(outputs, settings["checkpoint"], settings["records"])
    if plot:
        from gops.arena.plots import draw

    def report(result: arena.TournamentResult, interrupted: bool) -> None:
        try:
            if as_json:
                echo_json(asdict(result) | {"interrupted": interrupted})
            else:
                echo_tournament(result, interrupted)
                echo_adjusted_tournament(result)
                echo_troubles(result)
                echo_usage(result.usage)
        finally:  # The output may be closed, as by `| head`.
            if csv:
                write_csv(result, csv)
            if page:
                write_report(result, interrupted, page)
            if plot and not interrupted:  # Drawing is too slow for someone who wants to stop.
                draw(result).savefig(plot)

    # A lone folder can only be the field, even if it holds a bot.py.
    field = bots[0] if len(bots) == 1 and os.path.isdir(bots[0]) else bots  # noqa: PTH112
    run(functools.partial(arena.tournament, field, outputs=outputs), report, **settings)
