"""gops bots"""

import click

from gops.bots import builtin_bots
from gops_cli.commands.options import echo_json, json_option
from gops_cli.text.columns import echo_columns


@click.command()
@json_option
def bots(as_json: bool) -> None:
    """List the built-in bots."""
    if as_json:
        echo_json([{"name": name, "description": line} for name, line in builtin_bots().items()])
    else:
        echo_columns(["name", "how it bids"], builtin_bots().items())
