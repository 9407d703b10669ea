"""The ASGI application: its routes, its housekeeping, and what each failure is answered with."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import Response

import gops
from gops.play import Saves, StorageError
from gops_cli.text.coaching import OWNER
from gops_cli.text.console import printable
from gops_cli.web import events, files, home, matches, playing, seating
from gops_cli.web.addresses import Site
from gops_cli.web.guard import Guard
from gops_cli.web.limits import MINUTE
from gops_cli.web.messages import refusal
from gops_cli.web.room import Room

_TIDY_SECONDS: Final = 5 * MINUTE

_log = logging.getLogger("gops")


def make_app(saves: Saves, site: Site, seed: int | None = None) -> Starlette:
    room = Room(saves, seed)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        await _tidy(room)
        tidying = asyncio.create_task(_keep_tidy(room))
        yield
        tidying.cancel()
        room.workers.close()

    api = (playing, events, seating, matches, home)
    app = Starlette(
        routes=[*(route for module in api for route in module.ROUTES), *files.routes()],
        middleware=[Middleware(Guard, site, room.browsers)],
        exception_handlers=dict.fromkeys((HTTPException, gops.GopsError, Exception), _explain),
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    app.state.room, app.state.site = room, site
    return app


async def _keep_tidy(room: Room) -> None:
    while True:
        await asyncio.sleep(_TIDY_SECONDS)
        await _tidy(room)


async def _tidy(room: Room) -> None:
    try:
        await room.tidy(time.time())
    except StorageError as error:
        _log.error("gops: %s", printable(str(error)))


async def _explain(request: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error)
    if isinstance(error, gops.ArgumentError):
        return refusal(HTTPException(400, str(error)))
    if isinstance(error, StorageError):
        _log.error("gops: %s", printable(str(error)))
        is_owner = request.scope["caller"].account == OWNER  # The message holds a path.
        cause = str(error) if is_owner else "the server cannot read or write its saves"
        return refusal(HTTPException(503, cause))
    if isinstance(error, gops.GopsError):
        return refusal(HTTPException(409, str(error)))
    return refusal(HTTPException(500, "the server has a fault: its terminal shows what"))
