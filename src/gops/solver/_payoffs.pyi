from collections.abc import Iterable, Sequence
from typing import Self, final

from gops.engine.rules import Rules
from gops.solver.induction._layers import Solution

@final
class Payoffs:
    def __new__(cls, win: bool, table: Solution | None = None) -> Self: ...
    def matrix(
        self,
        rules: Rules,
        exact_cards: int,
        mine: Iterable[int],
        theirs: Iterable[int],
        later: Iterable[int],
        stake: int,
        lead: int,
    ) -> tuple[list[list[float]], bool]: ...
    def values(
        self,
        rules: Rules,
        exact_cards: int,
        later: Sequence[int],
        sides: list[tuple[Sequence[int], Sequence[int], int, int]],
    ) -> list[float]: ...
