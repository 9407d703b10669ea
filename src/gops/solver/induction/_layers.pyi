from collections.abc import Iterable, Sequence
from typing import Self, final

from typing_extensions import disjoint_base

from gops.engine.rules import Rules
from gops.errors import TableError

def damaged(cause: str) -> TableError: ...

@disjoint_base
class Solution: ...

@final
class Endgame(Solution): ...

@final
class GamePlan:
    def __new__(cls, rules: Rules, win: bool, every_lead: bool) -> Self: ...

@final
class Layers(Solution):
    def __new__(cls, plan: GamePlan, compact: bool) -> Self: ...
    def streaks(self, left: int) -> bytes: ...
    def extent(self, left: int, streak: int) -> tuple[int, int]: ...
    def solve(self, left: int, first: int, count: int) -> tuple[bytes, list[int], int, float]: ...
    def scan(
        self, left: int, first: int, data: bytes | memoryview
    ) -> tuple[list[int], int, float]: ...
    def attach(
        self, left: int, first: int, data: bytes | memoryview, sizes: Sequence[int], *, sound: bool
    ) -> None: ...
    def detach(self, left: int) -> None: ...
    def matrix(
        self,
        mine: Iterable[int],
        theirs: Iterable[int],
        later: Iterable[int],
        stake: int,
        lead: int,
    ) -> list[list[float]] | None: ...
