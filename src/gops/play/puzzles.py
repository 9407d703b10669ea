"""Playing a puzzle out against the best defence, the puzzle of the day, and the streak."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Final, Self

import msgspec

from gops._core import View
from gops.cards import symbol
from gops.coach.endgames import (
    PUZZLE_LEVELS,
    Puzzle,
    defend,
    numbered_puzzle,
    seed_and_level_of,
    winning_cards,
)
from gops.engine._rng import checked_seed
from gops.engine.checks import whole_number
from gops.engine.rules import MAX_CARDS
from gops.errors import IllegalBidError
from gops.play.saves import Saves

_SETTING: Final = "streak"
_DAY: Final = timedelta(days=1)


@dataclass(frozen=True)
class Streak:
    """Days in a row whose puzzle was solved without a wrong card, up to the last that was tried."""

    days: int = 0
    best: int = 0
    last_tried: date = date.min

    @classmethod
    def of(cls, saves: Saves, today: date) -> Self:
        """A day that was missed has ended it. An odd setting gives none."""
        try:
            kept = msgspec.convert(saves.setting(_SETTING, {}), cls)
        except msgspec.ValidationError:
            return cls()
        return kept if kept.last_tried >= today - _DAY else cls(0, kept.best, kept.last_tried)


class Attempt:
    """A puzzle in play. A wrong card is refuted and taken back.

    Give `day` for the puzzle of the day, whose first attempt counts in the streak.

    Attributes:
        view: The position now.
        refutation: If the last card was wrong, the position after the reply that refutes it.
        slips: How many wrong cards were tried.
    """

    def __init__(self, puzzle: Puzzle, saves: Saves, day: date | None = None) -> None:
        self.puzzle, self.saves, self.day = puzzle, saves, day
        self.view, self.slips = puzzle.view, 0
        self.refutation: View | None = None

    @property
    def solved(self) -> bool:
        """Once the lead is safe, or only the last card is left, which must then win."""
        view = self.view
        return len(view.hand) == 1 or view.lead > view.stake + sum(view.later)

    def bid(self, card: int) -> None:
        card = whole_number("a bid", card, 1, MAX_CARDS, IllegalBidError)
        if self.solved:
            raise IllegalBidError("the puzzle is solved")
        if card not in self.view.hand:
            raise IllegalBidError(f"you do not hold the {symbol(card)}")
        after = defend(self.view, card)
        if winning_cards(after):
            self.view, self.refutation = after, None
        else:
            self.refutation, self.slips = after, self.slips + 1
        if self.day and (self.solved or self.slips):
            self._count(self.day)

    def _count(self, day: date) -> None:
        before = Streak.of(self.saves, day)
        if before.last_tried < day:
            days = 0 if self.slips else before.days + 1
            streak = Streak(days, max(days, before.best), day)
            self.saves.change_setting(_SETTING, msgspec.to_builtins(streak))


class Puzzles:
    """One puzzle after another: those of a day or a seed, or else today's and then fresh ones.

    Attributes:
        level: Of the next puzzle.
    """

    def __init__(
        self,
        saves: Saves,
        *,
        day: date | None = None,
        seed: int | None = None,
        level: int | None = None,
    ) -> None:
        self._saves, self._dealt = saves, 0
        self._seed, usual = seed_and_level_of(day or date.today())
        self.level = level or usual
        self._is_todays = seed is None and day in (None, date.today()) and self.level == usual
        self._repeats = seed is not None or day is not None
        if seed is not None:
            self._seed, self.level = seed, level or PUZZLE_LEVELS[0]

    def next(self) -> Attempt:
        seed = self._seed if self._repeats or not self._dealt else checked_seed(None)
        puzzle = numbered_puzzle(seed, self.level, self._dealt)
        day = date.today() if self._is_todays and not self._dealt else None
        self._dealt += 1
        return Attempt(puzzle, self._saves, day)
