from gops._core import View
from gops.bots.crazy._strengths import StrengthNetwork
from gops.engine._rng import Rng

def solve_view(
    network: StrengthNetwork,
    view: View,
    styles: list[dict[str, float]],
    forecasts: list[list[float]],
    trials: int,
    rng: Rng,
) -> tuple[list[list[float]], list[float]]: ...
