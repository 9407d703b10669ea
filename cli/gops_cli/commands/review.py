"""gops review"""

import re
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

import gops
from gops_cli.options import echo_json, json_option
from gops_cli.terminal import can_show_table, has_unicode

if TYPE_CHECKING:
    from gops_cli.coaching import Lesson


@click.command()
@click.argument("source", metavar="[ID | FILE]", required=False)
@click.option("--step", is_flag=True, help="Step through it on the full screen.")
@json_option
def review(source: str | None, step: bool, as_json: bool) -> None:
    """Show what each bid of a match cost, and your habits.

    Give an ID from gops history, or a record from gops export. The default is your latest finished
    match.
    """
    from gops_cli.coaching import prepare_lesson
    from gops_cli.report import echo_lesson
    from gops_cli.saves import Match, Saves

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
    lesson = prepare_lesson(match, saves)
    if as_json:
        echo_json({"id": match.id or None, "hinted": match.hinted} | _document(lesson))
    elif step and can_show_table():
        from gops_cli.table.frame import run_table
        from gops_cli.table.review import ReviewApp

        run_table(ReviewApp(lesson))
    else:
        echo_lesson(lesson, has_unicode())


def _document(lesson: "Lesson") -> dict[str, object]:
    from gops_cli.coaching import NO_VALUES

    game, found = lesson.game, lesson.review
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
        "habits": [asdict(habit) for habit in lesson.habits],
    }
