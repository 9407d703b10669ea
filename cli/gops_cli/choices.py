"""What a person chooses before a deal, by flags or on a screen, and what is kept for next time."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Self

import gops
from gops.bots import LEVELS
from gops.play import Match, Person, Saves, Seat, Stopwatch, Visit
from gops.play.seats import is_outside
from gops_cli.seat_names import seats_named

DEFAULT_LEVEL = "normal"


@dataclass(frozen=True)
class Choices:
    """`lots` and `remember` are as in `Visit.deal`."""

    seats: tuple[Seat, ...] = (Person(), DEFAULT_LEVEL)
    rules: gops.Rules = gops.Rules()  # noqa: RUF009 - It is frozen.
    lots: bool = False
    remember: bool = False

    @classmethod
    def last(cls, saves: Saves) -> Self:
        """Those of the last deal, here or in the browser. An odd setting gives the default."""
        settings = saves.settings()
        rules, level = gops.Rules(), settings.get("level")
        with suppress(KeyError, TypeError, ValueError):
            rules = gops.Rules(**settings["rules"])
        seats = alone_against(level if level in LEVELS else DEFAULT_LEVEL, rules)
        names = settings.get("seats")
        with suppress(ValueError):
            kept = seats_named(names if isinstance(names, list) else ())
            # The browser changes only the level and the rules.
            fits = len(kept) == rules.players and (len(people(kept)) > 1 or level in kept)
            if fits and people(kept) and set(bots(kept)) <= set(LEVELS):
                seats = kept
        return cls(seats, rules, settings.get("lots") is True, settings.get("remember") is True)

    def keep(self, saves: Saves) -> None:
        """For next time. An outside bot is left out, because it must be named again."""
        names = [sitter.name if isinstance(sitter, Person) else sitter for sitter in self.seats]
        settings: dict[str, object] = {
            "seats": [] if any(map(is_outside, self.seats)) else names,
            "rules": asdict(self.rules),
            "lots": self.lots,
            "remember": self.remember,
        }
        if bots(self.seats) and self.level in LEVELS:
            settings["level"] = self.level
        before = saves.settings()
        for name, value in settings.items():
            if before.get(name, False) != value:
                saves.change_setting(name, value)

    @property
    def level(self) -> str:
        """That of the first bot."""
        return next(iter(bots(self.seats)), DEFAULT_LEVEL)

    def deal(self, visit: Visit) -> None:
        visit.deal(self.seats, self.rules, lots=self.lots, remember=self.remember)

    def like(self, visit: Visit) -> Self:
        return replace(self, seats=visit.seats, rules=visit.rules)


@dataclass(frozen=True)
class Request:
    """What the flags of gops play ask for.

    Attributes:
        seated: Whether they named the players. If not, the person is asked.
        saved: The unfinished match that is in question.
        resume: Whether to continue it or abandon it. With None, the person is asked.
        guided: Whether to begin with the guided match.
        bots: The outside bots that were named, as in `Visit`.
    """

    choices: Choices
    seated: bool = False
    saved: Match | None = None
    resume: bool | None = None
    guided: bool = False
    seed: int | None = None
    table: Path | None = None
    bots: Mapping[str, str] = field(default_factory=dict)

    def visit(self, saves: Saves, clock: Stopwatch | None = None) -> Visit:
        return Visit(seed=self.seed, saves=saves, clock=clock, table=self.table, bots=self.bots)


def alone_against(level: str, rules: gops.Rules) -> tuple[Seat, ...]:
    return (Person(), *[level] * (rules.players - 1))


def people(seats: Sequence[Seat]) -> list[Person]:
    return [sitter for sitter in seats if isinstance(sitter, Person)]


def bots(seats: Sequence[Seat]) -> list[str]:
    return [sitter for sitter in seats if isinstance(sitter, str)]


def unfinished_among(seats: Sequence[Seat], saves: Saves) -> Match | None:
    """The newest unfinished match of the same people. Others' matches are none of their concern."""
    wanted = set(people(seats))
    return next((match for match in saves.unfinished() if set(people(match.seats)) == wanted), None)
