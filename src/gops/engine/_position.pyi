from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import final

from gops._core import Game, View
from gops.engine._rng import Rng
from gops.engine.rules import Rules

@dataclass(frozen=True, slots=True)
class Rollouts:
    wins: tuple[int, ...]
    draws: int
    margin: float

@final
class Position:
    def __init__(
        self,
        hands: Iterable[Iterable[int]],
        prize: int,
        later: Iterable[int] = (),
        *,
        pot: int = 0,
        scores: Iterable[int] | None = None,
        rules: Rules | None = None,
    ) -> None: ...
    def after(
        self,
        bid: int,
        /,
        *other_bids: int,
        prize: int | None = None,
        rng: Rng | None = None,
        order: Iterable[int] | None = None,
    ) -> Position: ...
    def rollouts(
        self, count: int, rng: Rng, *, bots: str | Sequence[str] = "random"
    ) -> Rollouts: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def hands(self) -> tuple[tuple[int, ...], ...]: ...
    @property
    def prize(self) -> int: ...
    @property
    def later(self) -> tuple[int, ...]: ...
    @property
    def pot(self) -> int: ...
    @property
    def stake(self) -> int: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def over(self) -> bool: ...
    @property
    def winner(self) -> int | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> Position: ...
    def __deepcopy__(self, memo: object) -> Position: ...
    def _repr_html_(self) -> str: ...

def position_seen(view: View) -> Position: ...
def position_drawn(view: View, rng: Rng) -> Position: ...
def positions_of(game: Game) -> tuple[Position, ...]: ...
def restore_position(
    rules: Rules,
    hands: Iterable[Iterable[int]],
    prize: int,
    later: Iterable[int],
    pot: int,
    scores: Iterable[int],
) -> Position: ...
