"""What every request passes first: its host, its origin, its cookie and its rate."""

from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gops_cli.web import limits
from gops_cli.web.addresses import Site, is_loopback
from gops_cli.web.browsers import COOKIE, Browsers, Caller, cookie_header, is_token, new_token
from gops_cli.web.messages import refusal

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS: Final = (
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
)


class Guard:
    """ASGI middleware. It puts the `Caller` in the scope of each request that it lets through."""

    def __init__(self, app: ASGIApp, site: Site, browsers: Browsers) -> None:
        self._app, self._site, self._browsers = app, site, browsers
        self._of_browser = limits.Allowance(limits.REQUESTS_OF_BROWSER)
        self._of_address = limits.Allowance(limits.REQUESTS_OF_ADDRESS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = list(_HEADERS)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *headers]
            await send(message)

        request = HTTPConnection(scope)
        try:
            self._check_site(request)
            token = self._token(request)
            scope["caller"] = self._caller(request, token)
        except HTTPException as error:
            await refusal(error)(scope, receive, send_with_headers)
            return
        # Opening the page renews the cookie.
        if token != request.cookies.get(COOKIE) or scope["path"] == "/":
            headers.append(
                (b"set-cookie", cookie_header(token, scope["scheme"] == "https").encode())
            )
        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _check_site(self, request: HTTPConnection) -> None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._site.answers_to(host):
            raise HTTPException(403, "this server does not answer to that name: give it --url")
        if origin not in (None, f"http://{host}", f"https://{host}", self._site.url):
            raise HTTPException(403, "other sites may not use this server")

    def _token(self, request: HTTPConnection) -> str:
        """The key in the owner's link, or else the cookie, or else a new one."""
        if request.scope["path"] == "/" and self._browsers.is_key(
            request.query_params.get("key", "")
        ):
            return self._browsers.key
        token = request.cookies.get(COOKIE, "")
        return token if is_token(token) else new_token()

    def _caller(self, request: HTTPConnection, token: str) -> Caller:
        client = request.client
        address = client.host if client and not is_loopback(client.host) else None
        account = self._browsers.account_of(token)
        if (address and not self._of_address.take(address)) or not self._of_browser.take(account):
            raise HTTPException(429, "too many requests: slow down", {"retry-after": "1"})
        return Caller(account, address)
