"""Who sits at the table, and what each is called."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from gops.bots import Bot, builtin_bots
from gops.engine.checks import show
from gops.errors import ArgumentError, UnknownBotError

MAX_NAME: Final = 24
MAX_ACCOUNT: Final = 200
OWNER: Final = ""

_SIDES: Final = ("South", "West", "East")
_JOINERS: Final = "\u200c\u200d"  # Invisible, but Persian and emoji are spelled with them.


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
        name = self.name if isinstance(self.name, str) else ""
        name = " ".join(unicodedata.normalize("NFC", name[:1000]).split())
        visible = "".join(char for char in name if char not in _JOINERS)
        if not (visible.strip() and visible.isprintable() and len(name) <= MAX_NAME):
            raise ArgumentError(
                f"a name must be 1 to {MAX_NAME} printable characters, not {show(self.name)}"
            )
        object.__setattr__(self, "name", name)
        if self.account is not None:
            checked_account(self.account)


Seat = Person | str | Bot  # A str is the name of a built-in bot.


def checked_account(account: object) -> str:
    if not (isinstance(account, str) and account.isprintable() and len(account) <= MAX_ACCOUNT):
        raise ArgumentError(
            f"an account must be up to {MAX_ACCOUNT} printable characters, not {show(account)}"
        )
    return account


def checked_seats(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    if not isinstance(seats, list | tuple) or len(seats) not in (2, 3):
        raise ArgumentError(f"seats must list two or three people and bots, not {show(seats)}")
    return tuple(map(_checked_seat, seats))


def _checked_seat(seat: Seat) -> Seat:
    if isinstance(seat, str) and seat.lower() in builtin_bots():
        return seat.lower()
    is_bot = callable(getattr(seat, "bid", None)) and not isinstance(seat, type)
    if isinstance(seat, Person) or is_bot:
        return seat
    raise UnknownBotError(
        f"a seat takes a Person, a bot, or one of {', '.join(builtin_bots())}, not {show(seat)}"
    )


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
    return sitter.title() if isinstance(sitter, str) else type(sitter).__name__


def names_of(seats: Sequence[Seat]) -> tuple[str, ...]:
    """A different name for each seat. Namesakes are told apart by their side of the table."""
    names = [own_name(sitter) for sitter in seats]
    while len({name.casefold() for name in names}) < len(names):
        folded = [name.casefold() for name in names]
        names = [
            f"{name} {side}" if folded.count(name.casefold()) > 1 else name
            for name, side in zip(names, _SIDES, strict=False)
        ]
    return tuple(names)


def level_of(seats: Sequence[Seat]) -> str | None:
    """What one person is up against, such as `hard` or `easy+hard`. None among people."""
    if len(people_of(seats)) != 1:
        return None
    return "+".join(sorted({sitter for sitter in seats if isinstance(sitter, str)})) or None
