"""gops stats, history, export and import"""

from dataclasses import asdict
from pathlib import Path

import click

import gops
from gops_cli.commands.options import echo_json, json_option
from gops_cli.text.columns import echo_columns


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Show your results by difficulty and rules."""
    from gops_cli.saves import Saves
    from gops_cli.text import wording

    ranks = {difficulty: rank for rank, difficulty in enumerate(wording.DIFFICULTIES)}
    tallies = sorted(Saves().statistics(), key=lambda tally: ranks.get(tally.difficulty, 0))
    if as_json:
        echo_json([asdict(tally) | {"win_rate": tally.win_rate} for tally in tallies])
    elif not tallies:
        click.echo("No finished matches yet. Start one with: gops play")
    else:
        echo_columns(
            ["difficulty", *wording.tally_figures(tallies[0]), "rules"],
            (
                [
                    tally.difficulty,
                    *wording.tally_figures(tally).values(),
                    wording.describe_rules(tally.rules),
                ]
                for tally in tallies
            ),
        )


@click.command()
@json_option
def history(as_json: bool) -> None:
    """List your matches, oldest first."""
    from gops_cli.saves import Saves
    from gops_cli.text import wording

    matches = Saves().history()
    if as_json:
        echo_json(
            [
                {
                    "id": match.id,
                    "started": match.started.isoformat(),
                    "difficulty": match.difficulty,
                    "rules": asdict(match.game.rules),
                    "status": match.status,
                    "rounds": len(match.game.rounds),
                    "scores": match.game.scores,
                    "hinted": match.hinted,
                }
                for match in matches
            ]
        )
    elif not matches:
        click.echo("No matches yet. Start one with: gops play")
    else:
        echo_columns(
            ["id", "started", "difficulty", "result", "score", "rules"],
            (
                [
                    str(match.id),
                    f"{match.started.astimezone():%Y-%m-%d %H:%M}",
                    match.difficulty or "-",
                    match.status + (" (hinted)" if match.hinted else ""),
                    wording.score_line(match.game.scores),
                    wording.describe_rules(match.game.rules),
                ]
                for match in matches
            ),
        )


@click.command()
@click.argument("match_id", metavar="ID", type=click.IntRange(1, 2**63 - 1))
def export(match_id: int) -> None:
    """Print a match as a JSON record.

    gops history lists the IDs. A record holds the whole deal, even of an unfinished match.
    """
    from gops_cli.saves import Saves

    echo_json(Saves().match(match_id).game.record())


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
def import_record(file: Path) -> None:
    """Add a JSON record to your history.

    The game is checked by replaying it. It does not count in your statistics.
    """
    from gops_cli.saves import Saves

    match, is_new = Saves().add_imported(gops.read_record(file))
    click.echo(f"{'Imported as' if is_new else 'Already in your history as'} match {match.id}.")
