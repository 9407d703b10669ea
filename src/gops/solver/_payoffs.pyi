from collections.abc import Iterable
from typing import Self, final

from gops.engine.rules import Ties
from gops.solver.induction._layers import Solution

@final
class Payoffs:
    def __new__(cls, win: bool, table: Solution | None = None) -> Self: ...
    def matrix(
        self,
        ties: Ties,
        exact_cards: int,
        mine: Iterable[int],
        theirs: Iterable[int],
        later: Iterable[int],
        stake: int,
        lead: int,
    ) -> tuple[list[list[float]], bool]: ...
