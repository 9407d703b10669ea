"""What a name stands for in --seats and --bot: a built-in bot, an outside one, or a person."""

import os
import re
from collections.abc import Collection, Iterable

import gops
from gops.bots import builtin_bots
from gops.play import MAX_NAME, Person, Seat
from gops.play.seats import checked_bots
from gops.runners import split_name

# What no person is called: a path, a command, NAME=BOT, a module, or a program's file.
_OUTSIDE_BOT = re.compile(r"[/\\:=]|\.(pyw?|m?js|jar|exe|sh|rb)$", re.IGNORECASE)
_LIKENESS = 0.7  # Two swapped letters in four leave 0.75.


def seats_named(names: Iterable[str], outside: Collection[str] = ()) -> tuple[Seat, ...]:
    """A bot's name, in any letter case, is that bot. Any other is a person."""
    known = {name.casefold(): name for name in (*builtin_bots(), *outside)}
    return tuple(known.get(Person(name).name.casefold()) or Person(name) for name in names)


def seat_typed(text: str, bots: dict[str, str]) -> Seat:
    """One word of --seats. If it is a new outside bot, that is added to `bots`."""
    known = [name.casefold() for name in (*builtin_bots(), *bots)]
    if text.casefold() not in known:
        if _OUTSIDE_BOT.search(text):
            return add_bot(bots, text)
        _refuse_a_slip(text, known)
    return seats_named([text], bots)[0]


def add_bot(bots: dict[str, str], text: str) -> str:
    """Add Ana=ana.py, or plain ana.py, to the outside bots. Gives the name that it goes by."""
    name, spec = split_name(text)
    (name,) = checked_bots({default_name(spec) if name == spec else name: spec})
    if any(other.casefold() == name.casefold() and bots[other] != spec for other in bots):
        raise gops.ArgumentError(f"two bots are called {name}: name each with --bot NAME=BOT")
    bots[name] = spec
    return name


def default_name(spec: str) -> str:
    """The bot as it was typed. A long one is a path, whose end says the most."""
    name = " ".join(spec.split())
    name = name.removeprefix("./") if name.endswith(".py") else name
    return name if len(name) <= MAX_NAME else "..." + name[len("...") - MAX_NAME :]


def _refuse_a_slip(name: str, bots: Collection[str]) -> None:
    """A name that is not capitalised, and is nearly a bot's or is a file's, may be either."""
    from difflib import get_close_matches

    if not (name.islower() or name.isupper()):
        return
    for_a_person = f"For a person, write {name.capitalize()}"
    if near := get_close_matches(name.lower(), bots, n=1, cutoff=_LIKENESS):
        raise gops.ArgumentError(f"no bot is called {name}. Did you mean {near[0]}? {for_a_person}")
    if name.islower() and os.path.exists(name):  # noqa: PTH110 - Path's raises on a long name.
        raise gops.ArgumentError(f"for the bot in {name}, write ./{name}. {for_a_person}")
