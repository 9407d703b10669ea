"""What is saved of a table, beside its match. docs/formats.md describes it."""

import time
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Final, Self

import gops
from gops.play import Person, Seat

VERSION: Final = 1

_KINDS: Final[dict[str, tuple[type, ...]]] = {
    "lots": (bool,),
    "remember": (bool,),
    "seed": (int, type(None)),
    "match_id": (int, type(None)),
    "used": (float,),
    "openings": (int,),
}


@dataclass(frozen=True)
class TableSetup:
    """Who sits where, and under which rules.

    Attributes:
        seats: None for one that is still free.
        match_id: Of the latest match in the saves, once one is dealt.
        rematch: The seats that have asked for another.
        used: When the table was last opened or dealt, in seconds since 1970.
        openings: How often it has been read back from the saves.
    """

    seats: tuple[Seat | None, ...]
    rules: gops.Rules
    lots: bool = False
    remember: bool = False
    seed: int | None = None
    match_id: int | None = None
    rematch: tuple[int, ...] = ()
    used: float = field(default_factory=time.time)
    openings: int = 0

    @cached_property
    def people(self) -> dict[int, Person]:
        return {seat: who for seat, who in enumerate(self.seats) if isinstance(who, Person)}

    @cached_property
    def accounts(self) -> list[str | None]:
        return [person.account for person in self.people.values()]

    @property
    def host(self) -> str:
        """The account that made the table."""
        return self.accounts[0] or ""

    @property
    def on_one_device(self) -> bool:
        return None not in self.seats and len(set(self.accounts)) == 1

    def seats_of(self, account: str) -> list[int]:
        return [seat for seat, person in self.people.items() if person.account == account]

    def stored(self) -> dict[str, Any]:
        return {"version": VERSION} | asdict(self)

    @classmethod
    def restored(cls, stored: Any) -> Self | None:
        """None if it is damaged, or from a newer gops."""
        try:
            if stored["version"] != VERSION or any(
                type(stored[k]) not in _KINDS[k] for k in _KINDS
            ):
                return None
            setup = cls(
                seats=tuple(map(_restored_seat, stored["seats"])),
                rules=gops.Rules(**stored["rules"]),
                rematch=tuple(map(int, stored["rematch"])),
                **{key: stored[key] for key in _KINDS},
            )
        except (LookupError, TypeError, ValueError):
            return None
        return setup if setup.people and len(setup.seats) == setup.rules.players else None


def _restored_seat(stored: Any) -> Seat | None:
    return stored if isinstance(stored, str | None) else Person(**stored)
