"""The files that gops review and gops import read: a record, or the games of an arena run."""

from collections.abc import Sequence
from pathlib import Path

import click

import gops
from gops.play import MAX_NAME, Match, Person
from gops_cli.text import wording
from gops_cli.text.console import printable

_RIVAL = "Rival"  # A record names nobody.


def read_match(path: Path, number: int | None, seat: str | None) -> Match:
    """The game in a file, with the person who asks in the chosen seat."""
    from gops.arena.records import holds_arena_games, read_game

    names: Sequence[str]
    if holds_arena_games(path) or (number and not path.is_file()):
        recorded = read_game(path, number or 1)
        if forfeit := recorded.forfeit:
            raise click.ClickException(
                f"game {number or 1} of {path} was not played out: {recorded.bots[forfeit.seat]} "
                f"forfeited it in round {len(recorded.game.rounds) + 1} ({forfeit.reason})"
            )
        game, names, chosen = recorded.game, recorded.bots, seat_named(seat, recorded.bots)
    else:
        game = _read_record(path)
        if number not in (None, 1):
            raise click.UsageError(f"{path} is the record of one game, so it has no game {number}")
        chosen = seat_named(seat, [_RIVAL] * game.rules.players)
        names = [wording.YOU if index == chosen else _RIVAL for index in range(game.rules.players)]
    seats = [
        Person(_as_name(name)) if index == chosen else Person(_as_name(name), account=None)
        for index, name in enumerate(names)
    ]
    return Match(game, tuple(seats), "imported")


def seat_named(text: str | None, names: Sequence[str]) -> int:
    """The seat that --seat gives by its number or its player's name. By default the first."""
    if text is None:
        return 0
    numbers = [str(seat) for seat in range(len(names))]
    if text in numbers:
        return int(text)
    found = [seat for seat, name in enumerate(names) if name.casefold() == text.casefold()]
    if len(found) != 1:
        seats = ", ".join(map("{} ({})".format, numbers, names))
        raise click.UsageError(f"--seat must be one of {seats}, not {text[:40]}")
    return found[0]


def _read_record(path: Path) -> gops.Game:
    try:
        return gops.read_record(path)
    except gops.RecordError as error:
        if path.is_fifo():
            raise click.ClickException(f"{error}. Piped arena games need --game") from None
        raise


def _as_name(text: str) -> str:
    """A bot's name may be any text, and a long one is a path, whose end says the most."""
    name = printable(text[-1000:]).strip()
    try:
        return Person(name if len(name) <= MAX_NAME else "..." + name[3 - MAX_NAME :]).name
    except gops.ArgumentError:  # There is nothing in it to see.
        return _RIVAL
