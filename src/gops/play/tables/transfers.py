"""The tokens by which a person takes their seat to another device."""

import secrets
from typing import Final

from gops.play.race import Clock

TRANSFER_SECONDS: Final = 5 * 60
_TOKEN_BYTES: Final = 16


class Transfers:
    """Those of one table. They are not saved, so a restart ends them."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._offers: dict[str, tuple[str, float]] = {}  # For an account, its token and its end.

    def offer(self, account: str) -> str:
        """Asking again gives the same token, and more time."""
        token = self.token_of(account) or secrets.token_hex(_TOKEN_BYTES)
        self._offers[account] = (token, self._clock() + TRANSFER_SECONDS)
        return token

    def token_of(self, account: str) -> str | None:
        """Unless it is used or too old."""
        token, ends = self._offers.get(account, (None, 0.0))
        return token if self._clock() < ends else None

    def holder_of(self, token: str) -> str | None:
        """The account that offered the token, or that has used it."""
        given = token.encode(errors="replace")
        offers = self._offers.items()
        return next((a for a, (t, _) in offers if secrets.compare_digest(t.encode(), given)), None)

    def mark_used(self, token: str, by: str) -> None:
        self._offers[by] = (token, float("-inf"))

    def withdraw(self, account: str) -> None:
        self._offers.pop(account, None)
