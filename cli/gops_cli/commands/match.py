"""gops match"""

import functools
from dataclasses import asdict
from typing import Any

import click

from gops_cli.commands.arena_options import NAMING_BOTS, run, run_options
from gops_cli.commands.options import echo_json

DEFAULT_SPRT = (0.0, 10.0)


@click.command(epilog=NAMING_BOTS)
@click.argument("a")
@click.argument("b")
@click.option(
    "--games",
    type=int,
    metavar="N",
    help="Games to play.  [default: 1,000; with --sprt, at most a million]",
)
@click.option("--sprt", is_flag=True, help="Stop once it is known whether A is the stronger.")
@click.option(
    "--sprt-elo",
    type=(float, float),
    metavar="ELO0 ELO1",
    help="Run --sprt between these two leads for A.  [default: 0 10]",
)
@run_options
def match(
    a: str, b: str, sprt: bool, sprt_elo: tuple[float, float] | None, as_json: bool, **settings: Any
) -> None:
    """Measure bot A against bot B."""
    from gops import arena
    from gops_cli.text.arena import echo_match, echo_troubles
    from gops_cli.text.measuring import echo_adjusted_match
    from gops_cli.text.models import echo_findings, echo_usage

    def report(result: arena.MatchResult, interrupted: bool) -> None:
        if as_json:
            echo_json(asdict(result) | {"interrupted": interrupted})
        else:
            echo_match(result, interrupted)
            echo_adjusted_match(result)
            echo_troubles(result)
            echo_usage(result.usage)
            echo_findings(result)

    elos = sprt_elo or (DEFAULT_SPRT if sprt else None)
    run(functools.partial(arena.match, a, b, sprt=elos), report, **settings)
