from collections.abc import Iterable
from typing import final

from typing_extensions import disjoint_base

from gops.rules import Ties

@disjoint_base
class Solution: ...

@final
class Endgame(Solution): ...

def solve_subgame(
    ties: Ties,
    win: bool,
    mine: Iterable[int],
    theirs: Iterable[int],
    later: Iterable[int],
    stake: int,
    lead: int,
) -> list[list[float]]: ...
