"""The result of a solve."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from gops.engine.checks import checked_path, whole_number
from gops.engine.notebook import html_table
from gops.hidden import files
from gops.hidden.arrays import Mixes, to_mixes
from gops.hidden.game import SEATS, HiddenGame
from gops.hidden.information import Outcome, mix_after
from gops.hidden.methods import Curve, Method
from gops.hidden.tree import Weights


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """The average policy of a solve, with all that is needed to resume it.

    Attributes:
        curve: Pairs of an iteration and the exploitability after it: about ten for each tenfold
            rise in the iterations, and the last.
    """

    game: HiddenGame
    method: Method
    curve: Curve
    _regrets: Weights
    _sums: Weights

    @property
    def iterations(self) -> int:
        return self.curve[-1][0]

    @property
    def exploitability(self) -> float:
        return self.curve[-1][1]

    @property
    def first_bids(self) -> tuple[tuple[float, ...], ...]:
        """The chance of each first bid: `first_bids[seat][bid - 1]`."""
        return tuple(tuple(self.mix(seat).values()) for seat in SEATS)

    def mix(
        self, seat: int, bids: Iterable[int] = (), outcomes: Iterable[Outcome] = ()
    ) -> dict[int, float]:
        """The chance of each card that the seat holds, after its own bids and their outcomes."""
        return mix_after(self.game, self._sums[whole_number("seat", seat, 0, 1)], bids, outcomes)

    def to_array(self) -> Mixes:
        """A row for each of `states(game)`, with the chance of each card."""
        return to_mixes(self.game, self._sums)

    def to_openspiel(self) -> Any:
        """An OpenSpiel `Policy`, whose `game` is the turn-based form of this game."""
        from gops.hidden.openspiel import SpielPolicy

        return SpielPolicy(self.game, self._sums)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file, which is replaced whole or not at all."""
        path = checked_path("path", path)
        files.write(path, self.game, self.method, self.curve, self._regrets, self._sums)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        return cls(*files.read(checked_path("path", path)))

    def __str__(self) -> str:
        iterations = "1 iteration" if self.iterations == 1 else f"{self.iterations:,} iterations"
        return (
            f"{self.game}: exploitability {self.exploitability:.3g} "
            f"after {iterations} of {self.method.upper()}"
        )

    def __repr__(self) -> str:
        return f"<Solution for {self}>"

    def _repr_html_(self) -> str:
        rows = [
            (f"Seat {seat}", *(f"{chance:.1%}" for chance in mix))
            for seat, mix in enumerate(self.first_bids)
        ]
        return html_table(str(self), ("First bid", *range(1, self.game.cards + 1)), rows)
