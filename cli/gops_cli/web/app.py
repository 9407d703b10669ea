"""The ASGI application: its routes, and what each failure is answered with."""

from typing import Final

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import Response

import gops
from gops.play import StorageError
from gops.play.rooms import NoRoomError
from gops.play.tables import NoTableError, NotAllowedError, Tables
from gops_cli.web.addresses import Site
from gops_cli.web.browsers import Browsers
from gops_cli.web.guard import Guard
from gops_cli.web.messages import refusal
from gops_cli.web.routes import events, home, matches, page, playing, puzzles, rooms, seating
from gops_cli.web.venue import Venue
from gops_cli.web.views import log

_BOT_FAILED: Final = "a bot at this table cannot play, and whoever runs the server can see why"
# For each kind of error, the first that fits: its status, and what a guest is told instead of its
# message, where that may hold the owner's paths.
_ANSWERS: Final = (
    (StorageError, 503, "the server cannot read or write its saves"),
    (gops.BotError, 409, _BOT_FAILED),
    (gops.UnknownBotError, 409, _BOT_FAILED),
    (NoTableError, 404, None),
    (NoRoomError, 404, None),
    (NotAllowedError, 403, None),
    (gops.ArgumentError, 400, None),
    (gops.GopsError, 409, None),
)


def make_app(tables: Tables, site: Site, browsers: Browsers) -> Starlette:
    venue = Venue(tables)

    modules = (playing, events, rooms, seating, matches, home, puzzles, page)  # The busiest first.
    routes = [route for module in modules for route in module.routes]
    app = Starlette(
        routes=[*routes, page.files],
        middleware=[Middleware(Guard, site, browsers)],
        exception_handlers=dict.fromkeys((HTTPException, gops.GopsError, Exception), _explain),
        lifespan=lambda _: venue.running(),
    )
    app.router.redirect_slashes = False
    app.state.venue, app.state.site, app.state.browsers = venue, site, browsers
    app.state.rooms = {}  # Those in use, by id.
    return app


async def _explain(request: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail, error.headers)
    for kind, status, for_guests in _ANSWERS:
        if isinstance(error, kind):
            if for_guests:
                log(str(error))
            is_owner = request.scope["caller"].is_owner
            return refusal(status, for_guests if for_guests and not is_owner else str(error))
    return refusal(500, "the server has a fault: its terminal shows what")
