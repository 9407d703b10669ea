"""The race to lay first, where that wins a tie."""

import time
from collections.abc import Callable, Iterable
from typing import Final

from gops.engine._rng import Rng

Clock = Callable[[], float]

SOONEST_SECONDS: Final = 1.0
LATEST_SECONDS: Final = 3.0
HEAD_START: Final = 2  # Seconds for a screen to show a round, where it cannot stop the clock.


class Stopwatch:
    """A clock for a screen of its own, which runs it only while a prize can be seen and bid for."""

    def __init__(self) -> None:
        # The seconds so far, and since when it runs. As one value, any thread may read them.
        self._state: tuple[float, float | None] = (0.0, None)

    def __call__(self) -> float:
        seconds, started = self._state
        return seconds if started is None else seconds + time.monotonic() - started

    def run(self, running: bool) -> None:
        self._state = (self(), time.monotonic() if running else None)


class Race:
    """When each bot lays its card in one round. The delays know nothing of the cards."""

    def __init__(self, clock: Clock, head_start: float, bots: Iterable[int], rng: Rng) -> None:
        self._clock, self._start = clock, clock() + head_start
        soonest, spread = self._start + SOONEST_SECONDS, LATEST_SECONDS - SOONEST_SECONDS
        moments = sorted((soonest + spread * rng.random(), seat) for seat in bots)
        self._moments = {seat: moment for moment, seat in moments}

    def starts_in(self) -> float:
        return max(self._start - self._clock(), 0.0)

    def countdowns(self) -> dict[int, float]:
        """The seconds until each bot lays, soonest first. It is 0 for one that has."""
        now = self._clock()
        return {seat: max(moment - now, 0.0) for seat, moment in self._moments.items()}

    def give_up(self) -> None:
        """Have the bots lay now."""
        self._start = float("-inf")
        self._moments = dict.fromkeys(self._moments, self._start)
