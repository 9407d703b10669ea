"""Options that several commands share."""

import dataclasses
import functools
import json
import os
import stat
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import gops
from gops import runners
from gops.engine.rules import MAX_CARDS, MAX_PLAYERS, PRESETS, PRIZE_ORDERS, TIE_RULES

if TYPE_CHECKING:
    from gops.play import Saves

Command = Callable[..., None]


class OutputFile(click.Path):
    """A file to write, checked now so that a long run does not end in a failure to save it."""

    def __init__(self) -> None:
        super().__init__(dir_okay=False, writable=True, readable=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path: Any = super().convert(value, param, ctx)
        if not path.parent.is_dir():
            self.fail(f"there is no folder {path.parent}", param, ctx)
        if not path.name or not (path.exists() or os.access(path.parent, os.W_OK)):
            self.fail(f"cannot write {path}", param, ctx)
        return path


class PictureFile(OutputFile):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = super().convert(value, param, ctx)
        if path.suffix.lower() not in (".png", ".svg", ".pdf"):
            self.fail(f"needs a .png, .svg or .pdf file, not {path}", param, ctx)
        return path


def _named_bots(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    from gops_cli.seat_names import add_bot

    named: dict[str, str] = {}
    for text in given:
        add_bot(named, text)
    return named


bot_option = click.option(
    "--bot",
    "bots",
    multiple=True,
    callback=_named_bots,
    metavar="NAME=BOT",
    help="Give your own bot a name to be seated by, as in Ana=ana.py. May be repeated.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**64 - 1), metavar="S", help="Repeat a run exactly."
)
game_option = click.option(
    "--game",
    "number",
    type=click.IntRange(1, 2**63 - 1),
    metavar="N",
    help="The line to read in a file from the arena's --records.  [default: 1]",
)
seat_option = click.option(
    "--seat", metavar="SEAT", help="Whose side to take: a seat's number from 0, or a player's name."
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="J", help="Cores to use.  [default: all]"
)
objective_option = click.option(
    "--objective",
    type=click.Choice(["win", "points"], case_sensitive=False),
    default="win",
    show_default=True,
    help="Play for P(win) - P(loss), or for the final margin.",
)

_RULE_PARAMETERS = ("preset", *(field.name for field in dataclasses.fields(gops.Rules)))
_PRIZE_ORDER = click.Choice(PRIZE_ORDERS, case_sensitive=False)


def rule_flags(command: Command, prizes: "click.ParamType[Any]" = _PRIZE_ORDER) -> Command:
    """Add the rule flags, for a command that chooses its own defaults with `pop_rule_flags`."""
    flags = (
        click.option(
            "--rules",
            "preset",
            type=click.Choice(list(PRESETS), case_sensitive=False),
            help="A preset, which the other rule flags override.  [default: standard]",
        ),
        click.option("--cards", type=click.IntRange(1, MAX_CARDS), help="Cards in each suit."),
        click.option("--players", type=click.IntRange(2, MAX_PLAYERS), help="Seats at the table."),
        click.option(
            "--ties",
            type=click.Choice(TIE_RULES, case_sensitive=False),
            help="Carry a tied prize, discard it, give it to the first card, or cancel equal bids.",
        ),
        click.option(
            "--first-to-target/--no-first-to-target",
            default=None,
            help="Stop once someone has more than an equal share: 46 points with two players.",
        ),
        click.option(
            "--prizes",
            "prize_order",
            type=prizes,
            metavar=f"[{'|'.join(PRIZE_ORDERS)}]",
            help="The order in which the prizes are turned up.",
        ),
        click.option(
            "--open-bids/--hidden-bids",
            default=None,
            help="With hidden bids, a seat learns only who took each prize.",
        ),
        click.option(
            "--face-up/--face-down",
            "open_discards",
            default=None,
            help="Face down, spent cards are hidden until the end.",
        ),
    )
    for flag in reversed(flags):
        command = flag(command)
    return command


def pop_rule_flags(arguments: dict[str, Any]) -> dict[str, Any]:
    """Take the rule flags out of a command's arguments, and return those that were given."""
    flags = {name: arguments.pop(name) for name in _RULE_PARAMETERS}
    return {name: value for name, value in flags.items() if value is not None}


def rule_options(command: Command) -> Command:
    """Add the rule flags, and pass the command one `rules` argument in their place."""

    @functools.wraps(command)
    def with_rules(**arguments: Any) -> None:
        given = pop_rule_flags(arguments)
        command(rules=gops.Rules.preset(given.pop("preset", "standard"), **given), **arguments)

    return rule_flags(with_rules)


def rule_flags_given() -> bool:
    """Whether the running command was given any rule flag."""
    parameters = click.get_current_context().params
    return any(parameters[name] is not None for name in _RULE_PARAMETERS)


def check_bots(bots: Mapping[str, str]) -> None:
    """Start each once, so that a mistyped path is found before anybody sits down."""
    for spec in bots.values():
        runners.ChildBot(spec).close()


def open_saves() -> "Saves":
    """The person's saves: in GOPS_HOME, or else in the system's folder for user data."""
    from gops.play import Saves, StorageError

    if home := os.environ.get("GOPS_HOME"):
        folder = Path(home)
    else:
        import platformdirs

        folder = platformdirs.user_data_path("gops", appauthor=False)
    with suppress(OSError):  # A folder that holds other things, or is everyone's, is left as it is.
        mode = folder.stat().st_mode
        own = all(file.name.startswith("gops.db") for file in folder.iterdir())
        if not home or (own and not mode & stat.S_ISVTX):
            folder.chmod(mode & stat.S_IRWXU)
    try:
        return Saves(folder / "gops.db")
    except gops.ArgumentError as error:  # No argument of the command was at fault.
        cause = (
            "its folder is a file" if isinstance(error.__context__, NotADirectoryError) else error
        )
        raise StorageError(f"cannot open {folder / 'gops.db'}: {cause}") from None


def echo_json(document: object) -> None:
    click.echo(json.dumps(document, indent=2, allow_nan=False))
