from collections.abc import Sequence

COMPACT_STEPS: int

_Payoffs = Sequence[Sequence[float]]

def solve_game(payoffs: _Payoffs) -> tuple[float, list[float], list[float], float]: ...
def solve_games(
    games: Sequence[_Payoffs], tolerance: float, repeats: int = 1
) -> tuple[list[float], float]: ...
