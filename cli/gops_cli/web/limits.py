"""How much the server takes on. docs/serving.md states each figure."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Final, NamedTuple

MINUTE: Final = 60

MAX_TABLES: Final = 5000
MAX_TABLES_OF_BROWSER: Final = 20
MAX_SOCKETS: Final = 4000
MAX_SOCKETS_OF_BROWSER: Final = 16
MAX_SOCKETS_OF_ADDRESS: Final = 400
MAX_CONNECTIONS: Final = 10_000
MAX_MESSAGE_BYTES: Final = 4096
MAX_MESSAGE_SECONDS: Final = 10
MAX_WAITING_FOR_COACH: Final = 8
MAX_AWAKE: Final = 50  # Tables at which Crazy stays in memory, or an outside bot keeps running.


class Rate(NamedTuple):
    at_once: int
    per_second: float


REQUESTS_OF_BROWSER: Final = Rate(300, 50)
# A browser can drop its cookie, so its address has limits too. A whole school may share one.
REQUESTS_OF_ADDRESS: Final = Rate(10_000, 500)
# Enough for a class all day, and too few to fill the server before its idle tables make room.
NEW_TABLES_OF_ADDRESS: Final = Rate(600, 10 / MINUTE)
PINGS_OF_SOCKET: Final = Rate(20, 1)

_MOST_CALLERS: Final = 20_000


class Allowance:
    """A token bucket for each of the latest callers."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def take(self, caller: str) -> bool:
        """Whether the caller may go ahead."""
        now = self._clock()
        tokens, then = self._buckets.pop(caller, (self._rate.at_once, now))
        tokens = min(self._rate.at_once, tokens + (now - then) * self._rate.per_second)
        allowed = tokens >= 1
        self._buckets[caller] = (tokens - 1 if allowed else tokens, now)
        if len(self._buckets) > _MOST_CALLERS:
            self._buckets.popitem(last=False)
        return allowed

    def give_back(self, caller: str) -> None:
        """Undo `take`, for a request that was then refused."""
        if caller in self._buckets:
            tokens, then = self._buckets[caller]
            self._buckets[caller] = (tokens + 1, then)
