"""The page's files, read and compressed once. No request ever names a path on the disk."""

import gzip
import hashlib
from pathlib import Path
from typing import Final

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

STATIC: Final = Path(__file__).with_name("static")

# Windows takes these from its registry, where a module is often plain text.
_TYPES: Final = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_SCREENS: Final = ("/", "/table/{table}", "/history", "/statistics", "/review/{match}")


class File:
    def __init__(self, path: Path) -> None:
        self._type, self._plain = _TYPES[path.suffix], path.read_bytes()
        self._compressed = gzip.compress(self._plain, mtime=0)
        self._tag = f'W/"{hashlib.sha256(self._plain).hexdigest()[:16]}"'

    async def serve(self, request: Request) -> Response:
        if request.query_params.get("key"):  # The guard has read it. It leaves the address bar.
            return RedirectResponse("/", 303)
        # Private, since a cookie may come with it.
        headers = {"etag": self._tag, "cache-control": "private, no-cache"}
        if request.headers.get("if-none-match") == self._tag:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            headers["content-encoding"] = "gzip"
            return Response(self._compressed, 200, headers, self._type)
        return Response(self._plain, 200, headers, self._type)


def routes() -> list[Route]:
    page = File(STATIC / "index.html")
    return [Route(screen, page.serve) for screen in _SCREENS] + [
        Route(f"/static/{path.relative_to(STATIC).as_posix()}", File(path).serve)
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in _TYPES
    ]
