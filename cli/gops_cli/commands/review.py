"""gops review"""

import re
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gops_cli.commands.options import echo_json, game_option, json_option, open_saves, seat_option
from gops_cli.text.console import has_full_screen, has_unicode

if TYPE_CHECKING:
    from gops.play import Match, Saves
    from gops.play.reviews import MatchReview

_RECENT = 100  # How far back a resigned match is looked for.


@click.command()
@click.argument("source", metavar="[ID | FILE]", required=False)
@click.option("--step", is_flag=True, help="Step through it on the full screen.")
@click.option(
    "--table",
    type=click.Path(),
    metavar="DIR",
    help="A table from gops solve --out, which makes every round exact.",
)
@game_option
@seat_option
@json_option
def review(
    source: str | None,
    step: bool,
    table: str | None,
    number: int | None,
    seat: str | None,
    as_json: bool,
) -> None:
    """Show what each bid of a match cost, and your habits.

    Give an ID from gops history, a record from gops export, or a file from the arena's --records.
    The default is your latest finished match.
    """
    from gops.play.reviews import review_match
    from gops_cli.commands.records import read_match, seat_named
    from gops_cli.line.review import echo_review

    if step and as_json:
        raise click.UsageError("give --step or --json, not both")
    saves, chosen = open_saves(), None
    if source is not None and not re.fullmatch("[0-9]{1,18}", source):
        match = read_match(Path(source), number, seat)
    elif number is not None:
        raise click.UsageError("--game needs a file from the arena's --records")
    else:
        match = _saved_match(saves, source)
        chosen = None if seat is None else seat_named(seat, match.names)
    reviewed = review_match(match, saves, chosen, table)
    if as_json:
        echo_json({"id": match.id or None, "hinted": match.hinted} | _document(reviewed))
    elif step and has_full_screen():
        from gops_cli.terminal.frame import run_full_screen
        from gops_cli.terminal.review import ReviewApp

        run_full_screen(ReviewApp(saves, reviewed))
    else:
        echo_review(reviewed, has_unicode())
        if has_full_screen():
            click.echo("\nTo play on from a round, add --step and press P at that round.")


def _saved_match(saves: "Saves", match_id: str | None) -> "Match":
    if match_id is not None:
        return saves.match(int(match_id))
    match = saves.latest_played_out()
    for recent in reversed(saves.history(_RECENT)):
        if recent.resigned is not None and recent.rounds and recent.id > (match.id if match else 0):
            return saves.match(recent.id)
    if match is None:
        raise click.ClickException("there is no finished match yet: start one with gops play")
    return match


def _document(reviewed: "MatchReview") -> dict[str, object]:
    from gops_cli.text.coaching import explain_no_values
    from gops_cli.text.summary import summarise

    game, found = reviewed.game, reviewed.review
    rounds = [
        {"number": index + 1}
        | {key: getattr(played, key) for key in ("prize", "stake", "bids", "winner")}
        | (asdict(found.rounds[index]) if found else {})
        for index, played in enumerate(game.rounds)
    ]
    return {
        "seat": reviewed.seat,
        "names": reviewed.names,
        "rules": asdict(game.rules),
        "scores": game.scores,
        "summary": summarise(reviewed)._asdict() if found else None,
        "rounds": rounds,
        "worst": [entry.number for entry in found.worst] if found else [],
        "note": None if found else explain_no_values(game.rules),
        "habit_read": asdict(found.habit_read) if found and found.habit_read else None,
        "habits": [asdict(habit) for habit in reviewed.habits],
    }
