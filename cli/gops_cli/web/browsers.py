"""Who a browser is: a guest by one cookie, and the owner too by another.

A browser sends a host's cookies to every port of it, so no cookie holds the owner's key. A login
is signed with the key instead, and a new key ends every login.
"""

import hashlib
import hmac
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from gops.play.seats import OWNER

GUEST_COOKIE: Final = "gops"

_TOKEN: Final = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS: Final = 400 * 24 * 60 * 60  # The longest that browsers allow.


@dataclass
class Caller:
    """Who sent a request.

    Attributes:
        guest: Its account as a guest, whose seats it keeps after it logs in.
        address: None for this computer, which has no limits of its own.
        keeps_cookies: Whether it sent one back. If not, it could not find a seat again.
        new_cookies: Those that the answer sets.
    """

    guest: str
    is_owner: bool
    address: str | None
    keeps_cookies: bool
    new_cookies: dict[str, str] = field(default_factory=dict)

    @property
    def account(self) -> str:
        """The one that its new matches and its settings go to."""
        return OWNER if self.is_owner else self.guest

    @property
    def accounts(self) -> list[str]:
        return [self.guest, OWNER] if self.is_owner else [self.guest]


class Browsers:
    def __init__(self, key: str) -> None:
        self._key, self._single_use = key, set[str]()
        self._login_cookie = f"gops-{self._signed('the name of the cookie')[:8]}"

    def single_use_key(self) -> str:
        """For a link on a command line, which others on this computer can read."""
        key = _new_token()
        self._single_use.add(key)
        return key

    def identify(self, cookies: Mapping[str, str], address: str | None, renew: bool) -> Caller:
        """A browser that has no guest's cookie is given one. With `renew`, each lasts anew."""
        token, login = cookies.get(GUEST_COOKIE, ""), cookies.get(self._login_cookie, "")
        holds_key = _same(token, self._key)  # An earlier release kept it there.
        is_new = holds_key or not _TOKEN.fullmatch(token)
        if is_new:
            token = _new_token()
        nonce, _, signature = login.partition(".")
        is_owner = bool(login) and _same(signature, self._signed(f"login {nonce}"))
        # The account is a hash, so that the saves hold no guest's cookie.
        guest = hashlib.sha256(token.encode()).hexdigest()[:32]
        caller = Caller(guest, is_owner, address, keeps_cookies=holds_key or is_owner or not is_new)
        if is_new or renew:
            caller.new_cookies[GUEST_COOKIE] = token
        if is_owner and renew:
            caller.new_cookies[self._login_cookie] = login
        if holds_key:
            self.log_in(caller, self._key)
        return caller

    def log_in(self, caller: Caller, key: str) -> bool:
        """Make the caller the owner, if the key is right."""
        if not (_same(key, self._key) or key in self._single_use):
            return False
        self._single_use.discard(key)
        nonce = secrets.token_urlsafe(9)
        caller.new_cookies[self._login_cookie] = f"{nonce}.{self._signed(f'login {nonce}')}"
        caller.is_owner = True
        return True

    def _signed(self, text: str) -> str:
        return hmac.new(self._key.encode(), text.encode(), "sha256").hexdigest()[:32]


def cookie_header(name: str, value: str, secure: bool) -> str:
    # Not Strict: an invitation opened from a chat would come without the cookie, and replace it.
    header = f"{name}={value}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{header}; Secure" if secure else header


def _new_token() -> str:
    return secrets.token_urlsafe(32)


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
