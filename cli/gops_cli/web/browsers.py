"""A browser is known by its cookie. The owner's holds the key; any other is a guest's."""

import hashlib
import re
import secrets
import time
from typing import Final, NamedTuple

from gops.play import Saves
from gops_cli.text.coaching import OWNER
from gops_cli.web.limits import DAY, GUEST_SECONDS

COOKIE: Final = "gops"

_TOKEN: Final = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS: Final = 400 * DAY  # The longest that browsers allow.


class Caller(NamedTuple):
    """Who sent a request. `address` is None for this computer, which has no limits of its own."""

    account: str
    address: str | None


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: object) -> bool:
    return isinstance(text, str) and _TOKEN.fullmatch(text) is not None


def cookie_header(token: str, secure: bool) -> str:
    # Not Strict: an invitation opened from a chat would come without the cookie, and replace it.
    flags = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{COOKIE}={token}; {flags}{'; Secure' if secure else ''}"


class Browsers:
    """The owner's key outlasts the server, so that the owner's browser is known after a restart."""

    def __init__(self, saves: Saves) -> None:
        self._saves, self._last_seen = saves, saves.of("guests")
        self.key: str = saves.of("server").setting("key")
        if not is_token(self.key):
            self.key = new_token()
            saves.of("server").change_setting("key", self.key)

    def is_key(self, token: str) -> bool:
        return is_token(token) and secrets.compare_digest(token, self.key)

    def account_of(self, token: str) -> str:
        """A hash, so that the saves hold no guest's cookie."""
        return OWNER if self.is_key(token) else hashlib.sha256(token.encode()).hexdigest()[:32]

    def note(self, account: str) -> None:
        """Call this before anything is saved for an account, or it would never be forgotten."""
        if account != OWNER:
            self._last_seen.change_setting(account, int(time.time()))

    def forget_old_guests(self, now: float) -> None:
        for account, seen in self._last_seen.settings().items():
            if isinstance(seen, int) and now - seen > GUEST_SECONDS:
                self._saves.of(account).forget()
                self._last_seen.remove_setting(account)
