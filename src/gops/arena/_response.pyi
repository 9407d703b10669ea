from collections.abc import Callable
from typing import Self, final

from gops._core import View
from gops.bots._base import MixedBot
from gops.rules import Rules

class HistoryError(Exception): ...

@final
class Response:
    def __new__(
        cls,
        policy: MixedBot | Callable[[View], dict[int, float]],
        rules: Rules,
        seat: int,
        win: bool,
    ) -> Self: ...
    def value(self, first_prize: int) -> float: ...
    def positions(self) -> list[tuple[View, float, dict[int, float]]]: ...
