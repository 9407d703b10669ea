"""The race to lay first, where that wins a tie."""

from collections.abc import Callable, Iterable
from typing import Final

from gops.engine._rng import Rng

Clock = Callable[[], float]

SOONEST_SECONDS: Final = 1.0
LATEST_SECONDS: Final = 3.0


class Race:
    """When each bot lays its card in one round. The delays know nothing of the cards."""

    def __init__(self, clock: Clock, head_start: float, bots: Iterable[int], rng: Rng) -> None:
        self._clock, start = clock, clock() + head_start
        spread = LATEST_SECONDS - SOONEST_SECONDS
        moments = sorted((start + SOONEST_SECONDS + spread * rng.random(), seat) for seat in bots)
        self._moments = {seat: moment for moment, seat in moments}

    def countdowns(self) -> dict[int, float]:
        """The seconds until each bot lays, soonest first. It is 0 for one that has."""
        now = self._clock()
        return {seat: max(moment - now, 0.0) for seat, moment in self._moments.items()}

    def give_up(self) -> None:
        """Have the bots lay now."""
        self._moments = dict.fromkeys(self._moments, float("-inf"))
