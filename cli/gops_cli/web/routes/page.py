"""The page, its files, and the owner's login."""

import mimetypes
from pathlib import Path
from typing import Final

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from gops_cli.web.messages import Body
from gops_cli.web.routes.calls import Call, Routes

_STATIC: Final = Path(__file__).parents[1] / "static"
_SCREENS: Final = (
    "/",
    "/table/{table:path}",
    "/room",
    "/room/{room:path}",
    "/history",
    "/statistics",
    "/puzzle",
    "/review/{match}",
)

# Windows takes these from its registry, where a script is often plain text.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


routes = Routes()
files = Mount("/static", GZipMiddleware(StaticFiles(directory=_STATIC)))


class Login(Body):
    key: str


@routes.post("/api/session", Login)
async def log_in(call: Call, login: Login) -> object:
    if not call.request.app.state.browsers.log_in(call.caller, login.key):
        raise HTTPException(403, "that is not this server's key: use the link in its terminal")
    return {}


async def page(call: Call) -> Response:
    if key := call.request.query_params.get("key"):  # The link that an earlier release printed.
        is_right = call.request.app.state.browsers.log_in(call.caller, key)
        # For a wrong key, the page tries an empty one, and so shows the refusal.
        return RedirectResponse("/" if is_right else "/#key=", 303)
    return FileResponse(_STATIC / "index.html", media_type="text/html")


for screen in _SCREENS:
    routes.get(screen)(page)
