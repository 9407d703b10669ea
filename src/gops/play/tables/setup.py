"""What is saved of a table, beside its match. docs/formats.md describes the columns."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Final, Self

import msgspec

from gops.engine.rules import Rules
from gops.errors import ArgumentError
from gops.play.rows import DAMAGE
from gops.play.seats import Person, Seat, own_name, stored_person
from gops.storage.formats import compact_json

_JSON_COLUMNS: Final = ("seats", "rules", "rematch", "leavers")
CLOCK_SECONDS: Final = range(5, 121)


def check_clock(seconds: int | None) -> None:
    if seconds not in (None, *CLOCK_SECONDS):
        least, most = CLOCK_SECONDS[0], CLOCK_SECONDS[-1]
        raise ArgumentError(f"a clock gives {least} to {most} seconds for each bid")


@dataclass(frozen=True)
class TableSetup:
    """Who sits where, and the choices with which every match at the table is dealt.

    Attributes:
        host: The account that made the table, or took it over when that one left.
        seats: A person, a bot's name, or None for a seat that is free.
        lots: As in `Visit.deal`.
        remember: As in `Visit.deal`.
        match_id: Of the latest match in the saves, once one is dealt.
        rematch: The seats that have asked for another.
        used: When it was last saved, in seconds since 1970.
        openings: How often it has been read back from the saves.
        clock: The seconds for each bid, if they are limited.
        leavers: The seats whose people will play no rematch.
        room: The id of the room whose round it is part of. It then has no hints and no rematch.
    """

    host: str
    seats: tuple[Person | str | None, ...]
    rules: Rules
    lots: bool = False
    remember: bool = False
    seed: int | None = None
    match_id: int | None = None
    rematch: tuple[int, ...] = ()
    used: float = 0.0
    openings: int = 0
    clock: int | None = None
    leavers: tuple[int, ...] = ()
    room: str | None = None

    @classmethod
    def seating(cls, host: str, seats: Sequence[Seat], rules: Rules) -> Self:
        """For the seats of a match or a visit, where a bot could also be an object."""
        named = (
            sitter if isinstance(sitter, Person | str) else own_name(sitter) for sitter in seats
        )
        return cls(host, tuple(named), rules)

    @cached_property
    def people(self) -> dict[int, Person]:
        return {seat: who for seat, who in enumerate(self.seats) if isinstance(who, Person)}

    @cached_property
    def accounts(self) -> set[str | None]:
        return {person.account for person in self.people.values()}

    @property
    def bots(self) -> list[str]:
        return [sitter for sitter in self.seats if isinstance(sitter, str)]

    @property
    def on_one_device(self) -> bool:
        return None not in self.seats and len(self.accounts) == 1

    @property
    def undecided(self) -> list[int]:
        """The seats that a rematch waits for."""
        return [seat for seat in self.people if seat not in (*self.rematch, *self.leavers)]

    @property
    def fits(self) -> bool:
        is_seated = self.host in self.accounts and len(self.seats) == self.rules.players
        has_sound_room = self.room is None or self.room.isalnum()  # As every id is.
        return is_seated and has_sound_room and self.clock in (None, *CLOCK_SECONDS)

    def reseated(self, seats: Iterable[int], sitter: Person | str | None) -> Self:
        """With another in these seats. If the host's is among them, the next person is the host."""
        changes = dict.fromkeys(seats, sitter)
        setup = replace(self, seats=tuple(changes.get(*each) for each in enumerate(self.seats)))
        heirs = (person.account for person in setup.people.values() if person.account is not None)
        host = self.host if self.host in setup.accounts else next(heirs, self.host)
        return replace(setup, host=host)

    def seats_of(self, account: str) -> list[int]:
        return [seat for seat, person in self.people.items() if person.account == account]

    def to_row(self) -> dict[str, Any]:
        row = asdict(self)
        row["seed"] = None if self.seed is None else str(self.seed)  # SQLite's integers are signed.
        return row | {column: compact_json(row[column]) for column in _JSON_COLUMNS}

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> Self | None:
        """None if it is damaged."""
        try:
            fields = dict(row) | {column: json.loads(row[column]) for column in _JSON_COLUMNS}
            fields["seats"] = [
                stored_person(sitter) if isinstance(sitter, dict) else sitter
                for sitter in fields["seats"]
            ]
            setup = msgspec.convert(fields, cls, strict=False)
        except (*DAMAGE, msgspec.ValidationError):
            return None
        return setup if setup.fits else None
