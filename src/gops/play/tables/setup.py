"""What is saved of a table, beside its match. docs/formats.md describes the columns."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Final, Self

import msgspec

from gops.engine.rules import Rules
from gops.play.rows import DAMAGE
from gops.play.seats import Person, Seat, own_name
from gops.storage.formats import compact_json

_JSON_COLUMNS: Final = ("seats", "rules", "rematch")


@dataclass(frozen=True)
class TableSetup:
    """Who sits where, and the choices with which every match at the table is dealt.

    Attributes:
        host: The account that made the table.
        seats: A person, a bot's name, or None for a seat that is free.
        lots: As in `Visit.deal`.
        remember: As in `Visit.deal`.
        match_id: Of the latest match in the saves, once one is dealt.
        rematch: The seats that have asked for another.
        used: When it was last saved, in seconds since 1970.
        openings: How often it has been read back from the saves.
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
    def fits(self) -> bool:
        return self.host in self.accounts and len(self.seats) == self.rules.players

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
            setup = msgspec.convert(fields, cls, strict=False)
        except (*DAMAGE, msgspec.ValidationError):
            return None
        return setup if setup.fits else None
