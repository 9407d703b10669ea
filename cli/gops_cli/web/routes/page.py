"""The page, its files, and the owner's login."""

import mimetypes
from pathlib import Path
from typing import Final

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from gops_cli.web.messages import Body, answer, read_body

_STATIC: Final = Path(__file__).parents[1] / "static"
_SCREENS: Final = ("/", "/table/{table}", "/history", "/statistics", "/review/{match}")

# Windows takes these from its registry, where a script is often plain text.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


class Login(Body):
    key: str


async def page(request: Request) -> Response:
    if key := request.query_params.get("key"):  # The link that an earlier release printed.
        # For a wrong key, the page tries an empty one, and so shows the refusal.
        return RedirectResponse("/" if _log_in(request, key) else "/#key=", 303)
    return FileResponse(_STATIC / "index.html", media_type="text/html")


async def log_in(request: Request) -> Response:
    if not _log_in(request, (await read_body(request, Login)).key):
        raise HTTPException(403, "that is not this server's key: use the link in its terminal")
    return answer({})


def _log_in(request: Request, key: str) -> bool:
    return bool(request.app.state.browsers.log_in(request.scope["caller"], key))


ROUTES: Final = [
    Route("/api/session", log_in, methods=["POST"]),
    *(Route(screen, page) for screen in _SCREENS),
    Mount("/static", GZipMiddleware(StaticFiles(directory=_STATIC))),
]
