"""gops stats, history, export, import and backup"""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gops_cli.commands.options import echo_json, game_option, json_option, open_saves, seat_option
from gops_cli.text.console import printable

if TYPE_CHECKING:
    from gops.coach import Rating
    from gops.play import Statistics, Summary


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Show your results, your rating and how readable you are."""
    from gops_cli.text import wording

    saves = open_saves()
    if as_json:
        rating_of, statistics = cache(saves.rating), wording.in_order(saves.statistics())
        echo_json([_statistics_entry(each, rating_of(each.player)) for each in statistics])
    else:
        from gops_cli.line.statistics import echo_standing

        echo_standing(saves)


@click.command()
@click.option("--last", type=click.IntRange(1, 2**63 - 1), metavar="N", help="Only the last N.")
@json_option
def history(last: int | None, as_json: bool) -> None:
    """List your matches, oldest first."""
    from gops_cli.text.history import echo_history

    matches = open_saves().history(last)
    if as_json:  # A match to a line, since indenting a long history takes ten times as long.
        entries = ",".join([f"\n  {json.dumps(_history_entry(match))}" for match in matches])
        click.echo(f"[{entries}\n]" if matches else "[]")
    else:
        echo_history(matches)


@click.command()
@click.argument("match_id", metavar="ID", type=click.IntRange(1, 2**63 - 1))
def export(match_id: int) -> None:
    """Print a match as a JSON record.

    gops history lists the IDs. A record holds the whole deal and every bid, so a match against a
    guest, or with hidden bids, has none until it is over.
    """
    match = open_saves().match(match_id)
    if match.shared and match.status == "unfinished":
        raise click.ClickException(
            f"match {match_id} is still being played against a guest, and its record would show "
            "the order of the prizes: export it when it is over"
        )
    if match.status == "unfinished" and not match.game.rules.open_bids:
        raise click.ClickException(
            f"match {match_id} is still being played with hidden bids, and its record would show "
            "them: export it when it is over"
        )
    echo_json(match.game.record())


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@game_option
@seat_option
def import_record(file: Path, number: int | None, seat: str | None) -> None:
    """Add a game to your history, from a JSON record or the arena's --records.

    The game is checked by replaying it. It does not count in your statistics.
    """
    from gops_cli.commands.records import read_match
    from gops_cli.text import wording

    match = read_match(file, number, seat)
    match_id, is_new = open_saves().add_imported(match.game, match.seats)
    players = "" if wording.YOU in match.names else f", {wording.describe_players(match.names)}"
    outcome = "Imported as" if is_new else "Already in your history as"
    click.echo(f"{outcome} match {match_id}{players}.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path, overwrite: bool) -> None:
    """Copy all your saves to one file.

    It is safe at any time, even while gops serve runs. To restore the copy, stop gops, and put it
    alone in the data folder, as gops.db.
    """
    open_saves().back_up(file, overwrite=overwrite)
    click.echo(f"Your saves are copied to {printable(str(file))}.")


_rules_entry = cache(asdict)


def _statistics_entry(statistics: "Statistics", rating: "Rating | None") -> dict[str, object]:
    entry = asdict(statistics)
    entry = {"difficulty": entry.pop("level"), **entry, "win_rate": statistics.win_rate}
    return entry | {"rating": asdict(rating)} if rating else entry


def _history_entry(match: "Summary") -> dict[str, object]:
    from gops_cli.text.history import yours_first

    return {
        "id": match.id,
        "started": match.started and match.started.isoformat(),
        "difficulty": match.level,
        "rules": match.rules and _rules_entry(match.rules),
        "status": match.status,
        "rounds": match.rounds,
        "scores": yours_first(match.scores, match.seat),
        "names": yours_first(match.names, match.seat),
        "hinted": match.hinted,
        "resigned": None if match.resigned is None else match.names[match.resigned],
    }
