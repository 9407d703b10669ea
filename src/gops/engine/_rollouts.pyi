from gops._core import View
from gops.engine._rng import Rng

SIMPLE_BOTS: tuple[str, ...]

_Future = tuple[list[int], list[list[int]], list[list[int]], list[int]]

def sample_futures(
    view: View,
    rng: Rng,
    bots: list[str] | None = None,
    habits: list[list[list[float]]] | None = None,
) -> list[_Future]: ...
def habit_card(view: View, habit: int) -> int: ...
