"""gops puzzle"""

from contextlib import suppress
from dataclasses import asdict
from datetime import date, datetime
from typing import TYPE_CHECKING

import click

from gops_cli.commands.options import echo_json, json_option, open_saves
from gops_cli.text.console import has_full_screen

if TYPE_CHECKING:
    from gops.coach import Puzzle


@click.command()
@click.option(
    "--date",
    "when",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The puzzle of this day.  [default: today]",
)
@click.option("--seed", type=click.IntRange(0, 2**64 - 1), metavar="S", help="Other puzzles.")
@click.option("--level", type=click.IntRange(1, 5), metavar="1-5", help="How hard.")
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="How many --json lists.")
@click.option("--plain", is_flag=True, help="Play in line mode.")
@json_option
def puzzle(
    when: datetime | None,
    seed: int | None,
    level: int | None,
    count: int | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Find the one bid that wins by force.

    It begins with the puzzle of the day, which is the same for everyone. With --json it lists
    puzzles with their answers, and plays nothing.
    """
    from gops import coach
    from gops.coach.endgames import seed_and_level_of

    if when and seed is not None:
        raise click.UsageError("give --date or --seed, not both")
    if count and not as_json:
        raise click.UsageError("--count needs --json: in play, each puzzle offers another")
    day = when.date() if when else None
    if as_json:
        if seed is None:
            seed, usual = seed_and_level_of(day or date.today())
            level = level or usual
        echo_json(list(map(_entry, coach.puzzles(count or 1, seed=seed, level=level))))
        return
    from gops.play.puzzles import Puzzles

    saves = open_saves()
    puzzles = Puzzles(saves, day=day, seed=seed, level=level)
    if plain or not has_full_screen():
        from gops_cli.line.prompts import Leaving
        from gops_cli.line.puzzles import play_puzzles

        with suppress(Leaving):
            play_puzzles(puzzles)
    else:
        from gops_cli.terminal.frame import run_full_screen
        from gops_cli.terminal.puzzles import PuzzleApp

        run_full_screen(PuzzleApp(saves, puzzles))


def _entry(puzzle: "Puzzle") -> dict[str, object]:
    from gops.llm import prompt

    view = puzzle.view
    return {
        "mine": view.hand,
        "theirs": view.hands[1],
        "prize": view.prize,
        "later": view.later,
        "pot": view.pot,
        "lead": view.lead,
        "level": puzzle.level,
        "rounds": list(map(asdict, view.rounds)),
        "answer": puzzle.answer,
        "prompt": prompt(view),
    }
