"""gops review"""

import re
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

import gops
from gops_cli.commands.options import echo_json, json_option
from gops_cli.text.console import has_full_screen, has_unicode

if TYPE_CHECKING:
    from gops_cli.text.coaching import MatchReview


@click.command()
@click.argument("source", metavar="[ID | FILE]", required=False)
@click.option("--step", is_flag=True, help="Step through it on the full screen.")
@json_option
def review(source: str | None, step: bool, as_json: bool) -> None:
    """Show what each bid of a match cost, and your habits.

    Give an ID from gops history, or a record from gops export. The default is your latest finished
    match.
    """
    from gops_cli.line.review import echo_review
    from gops_cli.saves import Match, Saves
    from gops_cli.text.coaching import review_match

    if step and as_json:
        raise click.UsageError("give --step or --json, not both")
    saves = Saves()
    if source is None:
        match = saves.latest_finished()
    elif re.fullmatch("[0-9]{1,18}", source):
        match = saves.match(int(source))
    else:
        match = Match(gops.read_record(source), "imported")
    if not match.game.over:
        raise click.ClickException("that match is not finished, so it cannot be reviewed")
    reviewed = review_match(match, saves)
    if as_json:
        echo_json({"id": match.id or None, "hinted": match.hinted} | _document(reviewed))
    elif step and has_full_screen():
        from gops_cli.terminal.frame import run_full_screen
        from gops_cli.terminal.review import ReviewApp

        run_full_screen(ReviewApp(reviewed))
    else:
        echo_review(reviewed, has_unicode())


def _document(reviewed: "MatchReview") -> dict[str, object]:
    from gops_cli.text.coaching import NO_VALUES

    game, found = reviewed.game, reviewed.review
    rounds = [
        {"number": index + 1}
        | {key: getattr(played, key) for key in ("prize", "stake", "bids", "winner")}
        | (asdict(found.rounds[index]) if found else {})
        for index, played in enumerate(game.rounds)
    ]
    return {
        "rules": asdict(game.rules),
        "scores": game.scores,
        "rounds": rounds,
        "worst": [entry.number for entry in found.worst] if found else [],
        "note": None if found else NO_VALUES,
        "habits": [asdict(habit) for habit in reviewed.habits],
    }
