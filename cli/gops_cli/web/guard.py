"""What every request passes first: its host, its origin, its cookies and its rate."""

from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gops_cli.web import limits
from gops_cli.web.addresses import Site, is_loopback
from gops_cli.web.browsers import Browsers, Caller, cookie_header
from gops_cli.web.messages import refusal

_POLICY: Final = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    b"require-trusted-types-for 'script'"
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

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_headers(scope)]
            await send(message)

        request, app = HTTPConnection(scope), self._app
        try:
            self._check_site(request)
            scope["caller"] = self._caller(request)
        except HTTPException as error:
            app = refusal(error.status_code, error.detail, error.headers)
        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _check_site(self, request: HTTPConnection) -> None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._site.answers_to(host):
            raise HTTPException(403, "this server does not answer to that name: give it --url")
        if origin not in (None, f"http://{host}", f"https://{host}", self._site.url):
            raise HTTPException(403, "other sites may not use this server")

    def _caller(self, request: HTTPConnection) -> Caller:
        client = request.client
        address = client.host if client and not is_loopback(client.host) else None
        caller = self._browsers.identify(request.cookies, address, request.scope["path"] == "/")
        if self._of_browser.take(caller.account):
            if not address or self._of_address.take(address):
                return caller
            self._of_browser.give_back(caller.account)
        raise HTTPException(429, "too many requests: slow down", {"retry-after": "1"})


def _headers(scope: Scope) -> list[tuple[bytes, bytes]]:
    # A file is private too, since a cookie may come with it.
    caching = b"no-store" if scope["path"].startswith("/api/") else b"private, no-cache"
    headers = [(b"cache-control", caching), (b"x-content-type-options", b"nosniff")]
    if not scope["path"].endswith((".js", ".css")):  # These follow the policies of their page.
        headers += [(b"content-security-policy", _POLICY), (b"referrer-policy", b"same-origin")]
    if caller := scope.get("caller"):
        for name, value in caller.new_cookies.items():
            cookie = cookie_header(name, value, secure=scope["scheme"] == "https")
            headers.append((b"set-cookie", cookie.encode("latin-1")))
    return headers
