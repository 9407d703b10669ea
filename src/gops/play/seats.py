"""Who sits at the table, and what each is called."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, TypeVar

from gops.bots import Bot, builtin_bots
from gops.engine.checks import show
from gops.engine.rules import MAX_PLAYERS
from gops.errors import ArgumentError, UnknownBotError

MAX_NAME: Final = 24
MAX_ACCOUNT: Final = 200
OWNER: Final = ""

_NOT_FOR_BOTS: Final = ("you", "person", "friend", "nobody")  # Front ends call other seats so.
_NAMELESS: Final = "Nameless"
_MOST_CODE_POINTS: Final = 8 * MAX_NAME  # One emoji may be spelled with several.
# Copying a name can bring along invisible spaces, and brackets for its direction.
_STRAYS: Final = re.compile("[\u00ad\u200b\u2060\ufeff\u202a-\u202c\u2066-\u2069]")
# Python does not call these printable: joiners, direction marks, the tags that spell a flag, a
# maker's own symbols, and any emoji that is newer than Python.
_ALSO_TYPED: Final = re.compile(
    "[\u200c-\u200f\u061c\U000e0020-\U000e007f\ue000-\uf8ff\U0001f000-\U0001faff]"
)
# What shows as part of the emoji before it: one that is joined on, or a skin tone.
_JOINED: Final = re.compile("(?<=.)\u200d[\u2190-\u2bff\U0001f000-\U0001faff]|[🏻-🏿]")
_FLAG: Final = re.compile("[🇦-🇿]{2}")
_BLANKS: Final = " \u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"  # They take room, and no ink.


@dataclass(frozen=True)
class Person:
    """A seat whose bids the caller supplies.

    Attributes:
        name: Up to MAX_NAME printable characters.
        account: Whose history and statistics the match goes into. By default, those of whoever
            owns the saves. With None, nobody's.
    """

    name: str = "You"
    account: str | None = OWNER

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", _checked_name(self.name))
        if self.account is not None:
            checked_account(self.account)


Seat = Person | str | Bot  # A str is a bot's name: a built-in one, or one that the user gave.
Sitter = TypeVar("Sitter")


def _checked_name(text: object) -> str:
    name = text if isinstance(text, str) else ""
    name = " ".join(unicodedata.normalize("NFC", _STRAYS.sub("", name[:1000])).split())
    fits = len(name) <= _MOST_CODE_POINTS and len(_characters(name)) <= MAX_NAME
    if not (name and fits and can_be_shown(name)):
        raise ArgumentError(
            f"a name must be 1 to {MAX_NAME} printable characters, not {show(text)}"
        )
    if _is_blank(name):
        raise ArgumentError("that name would show as nothing: it needs a printable character")
    return name


def can_be_shown(text: str) -> bool:
    """Whether it is free of characters that would control a screen."""
    return _ALSO_TYPED.sub("", text).isprintable()


def _characters(name: str) -> str:
    """One for each that a reader would count."""
    bases = _FLAG.sub("F", _JOINED.sub("", name))
    return "".join(char for char in bases if unicodedata.category(char) not in ("Cf", "Mn", "Me"))


def _is_blank(name: str) -> bool:
    return not _characters(name).strip(_BLANKS)


def stored_person(entry: Mapping[str, Any]) -> Person:
    """An earlier release saved names that show as nothing."""
    name = entry["name"]
    return Person(_NAMELESS if name and _is_blank(name) else name, entry["account"])


def with_account_moved(seats: Sequence[Sitter], old: str, new: str) -> tuple[Sitter, ...]:
    return tuple(
        replace(sitter, account=new)
        if isinstance(sitter, Person) and sitter.account == old
        else sitter
        for sitter in seats
    )


def checked_bots(bots: Mapping[str, str] | None) -> dict[str, str]:
    """Outside bots by name, each as `gops.create_bot` takes it. None of them is run."""
    if bots is None:
        return {}
    if not (isinstance(bots, Mapping) and all(isinstance(bot, str) for bot in bots.values())):
        raise ArgumentError(f"bots must be such as {{'Ana': 'ana.py'}}, not {show(bots)}")
    named = {_checked_name(name): bot for name, bot in bots.items()}
    for name in named:
        if name.lower() in (*builtin_bots(), *_NOT_FOR_BOTS):
            raise ArgumentError(f"the name {name} is taken, so give your bot another")
    return named


def checked_account(account: object) -> str:
    if not (isinstance(account, str) and account.isprintable() and len(account) <= MAX_ACCOUNT):
        raise ArgumentError(
            f"an account must be up to {MAX_ACCOUNT} printable characters, not {show(account)}"
        )
    return account


def checked_seats(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    if not isinstance(seats, list | tuple) or not 2 <= len(seats) <= MAX_PLAYERS:
        raise ArgumentError(
            f"seats must list 2 to {MAX_PLAYERS} people and bots, not {show(seats)}"
        )
    return tuple(map(_checked_seat, seats))


def _checked_seat(seat: Seat) -> Seat:
    if isinstance(seat, str):
        return seat.lower() if seat.lower() in builtin_bots() else _checked_name(seat)
    is_bot = callable(getattr(seat, "bid", None)) and not isinstance(seat, type)
    if isinstance(seat, Person) or is_bot:
        return seat
    raise UnknownBotError(f"a seat takes a Person, a bot or a bot's name, not {show(seat)}")


def is_outside(sitter: Seat) -> bool:
    """Whether it names a bot that is not built in."""
    return isinstance(sitter, str) and sitter not in builtin_bots()


def share_a_device(seats: Sequence[Seat]) -> bool:
    """Whether two people have one account."""
    accounts = [s.account for s in seats if isinstance(s, Person) and s.account is not None]
    return len(set(accounts)) < len(accounts)


def people_of(seats: Sequence[Seat]) -> list[int]:
    return [seat for seat, sitter in enumerate(seats) if isinstance(sitter, Person)]


def seats_of(account: str, seats: Sequence[Seat]) -> list[int]:
    """The seats that count in an account's history."""
    return [
        seat
        for seat, sitter in enumerate(seats)
        if isinstance(sitter, Person) and sitter.account == account
    ]


def own_name(sitter: Seat) -> str:
    if isinstance(sitter, Person):
        return sitter.name
    if isinstance(sitter, str):
        return sitter if is_outside(sitter) else sitter.title()
    return type(sitter).__name__


def names_of(seats: Sequence[Seat]) -> tuple[str, ...]:
    """A different name for each seat. Namesakes are numbered."""
    names = [own_name(sitter) for sitter in seats]
    while len({name.casefold() for name in names}) < len(names):
        folded = [name.casefold() for name in names]
        names = [
            f"{name} {folded[: seat + 1].count(key)}" if folded.count(key) > 1 else name
            for seat, (name, key) in enumerate(zip(names, folded, strict=True))
        ]
    return tuple(names)


def level_of(seats: Sequence[Seat]) -> str | None:
    """What one person is up against, such as `hard` or `easy+hard`. None among people."""
    if len(people_of(seats)) != 1:
        return None
    return "+".join(sorted({sitter for sitter in seats if isinstance(sitter, str)})) or None
