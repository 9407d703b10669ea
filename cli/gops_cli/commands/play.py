"""gops play"""

import shlex
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

import gops
from gops.bots import LEVELS
from gops.engine.rules import MAX_PLAYERS
from gops_cli.commands.options import (
    bot_option,
    check_bots,
    open_saves,
    rule_flags_given,
    rule_options,
    seed_option,
)
from gops_cli.text.console import has_full_screen, printable

if TYPE_CHECKING:
    from gops.play import Match, Saves, Seat


@click.command()
@click.option(
    "--difficulty",
    type=click.Choice([*LEVELS, "perfect"], case_sensitive=False),
    help="The level of your opponents.  [default: ask]",
)
@click.option(
    "--seats",
    "names",
    metavar="NAME,NAME,...",
    help="Who plays, such as North,South,hard or You,my_bot.py. A bot's name or file is that bot, "
    "and any other name is a person at this keyboard. With more --players, bots take the rest.",
)
@bot_option
@click.option(
    "--table",
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="A table or a hidden-bid solution from gops solve --out, for --difficulty perfect.",
)
@click.option("--new", is_flag=True, help="Deal a new match, abandoning an unfinished one.")
@click.option("--continue", "resume", is_flag=True, help="Continue an unfinished match.")
@click.option("--guided", is_flag=True, help="Learn the game in a short match.")
@click.option("--plain", is_flag=True, help="Type one bid a line instead of using the full screen.")
@click.option(
    "--lots/--race",
    default=None,
    help="How --ties first finds who laid first at the table.  [default: as last time]",
)
@click.option(
    "--remember/--forget",
    default=None,
    help="Whether Crazy remembers you from earlier visits.  [default: as last time]",
)
@seed_option
@rule_options
def play(
    difficulty: str | None,
    names: str | None,
    bots: dict[str, str],
    table: Path | None,
    new: bool,
    resume: bool,
    guided: bool,
    plain: bool,
    lots: bool | None,
    remember: bool | None,
    seed: int | None,
    rules: gops.Rules,
) -> None:
    """Play against a bot or a friend. Every bid is saved."""
    from gops_cli.choices import Choices, Request, alone_against, unfinished_among

    if new and resume:
        raise click.UsageError("give --new or --continue, not both")
    if guided and (new or resume or difficulty or names is not None or rule_flags_given()):
        raise click.UsageError("--guided has its own opponent and rules, and is not saved")
    seats = None if names is None else _seats(names, bots, difficulty)
    if table and "perfect" not in (seats or (difficulty,)):
        raise click.UsageError("--table needs --difficulty perfect")
    if table and not rule_flags_given():
        from gops.bots.tables import rules_of

        rules = rules_of(table)
    if seats:
        rules = replace(rules, players=len(seats))

    check_bots({name: spec for name, spec in bots.items() if name not in (seats or ())})
    saves, in_lines = open_saves(), plain or not has_full_screen()
    choices = Choices.last(saves)
    if seats or difficulty or in_lines or rule_flags_given():
        seats_asked = seats or alone_against(difficulty or choices.level, rules)
        choices = replace(choices, seats=seats_asked, rules=rules)
    choices = replace(
        choices,
        lots=choices.lots if lots is None else lots,
        remember=choices.remember if remember is None else remember,
    )
    saved: Match | None
    if resume:
        asked_rules = rules if rule_flags_given() else None
        saved = _match_to_continue(saves, seats, None if seats else difficulty, asked_rules, lots)
    elif seats or difficulty or in_lines or new:
        saved = unfinished_among(choices.seats, saves)
    else:
        saved = next(iter(saves.unfinished()), None)
    seated, asked = bool(seats or difficulty), resume if new or resume else None
    request = Request(choices, seated, saved, asked, guided, seed, table and table.resolve(), bots)

    def say_goodbye() -> None:
        if not guided and (unfinished := saves.unfinished()):
            command = _command_to_continue(unfinished[0], bots)
            click.echo(f"Your match is saved. Pick it up with: {printable(command)}")

    try:
        if in_lines:
            from gops_cli.line.mode import LineMode

            LineMode(saves, request).run()
        else:
            from gops_cli.terminal.app import TerminalApp
            from gops_cli.terminal.frame import run_full_screen

            run_full_screen(TerminalApp(saves, request))
    except KeyboardInterrupt:
        say_goodbye()
        raise
    say_goodbye()


def _seats(names: str, bots: dict[str, str], difficulty: str | None) -> "tuple[Seat, ...]":
    """Those that are named, and then bots for any that --players leaves free."""
    from gops_cli.choices import DEFAULT_LEVEL, people
    from gops_cli.seat_names import seat_typed

    listed = [name.strip() for name in names.split(",")]
    players = click.get_current_context().params["players"] or len(listed)
    if not 2 <= players <= MAX_PLAYERS:
        raise click.UsageError(f"--seats takes 2 to {MAX_PLAYERS} names with commas, as in Ann,Bo")
    if players < len(listed):
        raise click.UsageError(f"--seats names {len(listed)} players, but --players is {players}")
    if difficulty and players == len(listed):
        raise click.UsageError("--seats leaves no seat for --difficulty: add more --players")
    fillers = [difficulty or DEFAULT_LEVEL] * (players - len(listed))
    seats = (*(seat_typed(name, bots) for name in listed), *fillers)
    if not people(seats):
        raise click.UsageError("--seats needs a person. Bots play each other in gops match")
    return seats


def _command_to_continue(match: "Match", bots: Mapping[str, str]) -> str:
    from gops.play.seats import is_outside
    from gops_cli.seat_names import default_name

    words = ["gops", "play", "--continue"]
    for name in map(str, dict.fromkeys(filter(is_outside, match.seats))):
        if name in bots:  # Otherwise --continue says what it needs.
            spec = bots[name]
            words += ["--bot", spec if default_name(spec) == name else f"{name}={spec}"]
    return shlex.join(words)


def _match_to_continue(
    saves: "Saves",
    seats: "tuple[Seat, ...] | None",
    difficulty: str | None,
    rules: gops.Rules | None,
    lots: bool | None,
) -> "Match":
    """The newest that fits the flags."""
    from gops_cli.choices import bots
    from gops_cli.text import wording

    if not (unfinished := saves.unfinished()):
        raise click.ClickException("there is no unfinished match to continue")
    for match in unfinished:
        same_level = not difficulty or set(bots(match.seats)) == {difficulty}
        same_ties = lots in (None, match.lots) or match.game.rules.ties != "first"
        same_rules = same_ties and rules in (None, match.game.rules)
        if same_level and same_rules and seats in (None, match.seats):
            return match
    newest = unfinished[0]
    raise click.UsageError(
        f"the unfinished match is {wording.describe_players(newest.names)} with "
        f"{wording.describe_rules(newest.game.rules, newest.lots)}: --continue cannot change that"
    )
