"""The WebSocket that sends a seat its view: on connecting, at each change, and for a ping."""

import asyncio
from contextlib import suppress

from starlette import status
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from gops import GopsError
from gops_cli.web import limits
from gops_cli.web.live import LiveTable, Watcher
from gops_cli.web.routes.calls import SeatedCall


async def events(socket: WebSocket) -> None:
    call = SeatedCall(socket)
    live, watcher = call.live, Watcher(call.account)
    with call.venue.socket_for(call.caller):
        async with live.watched_by(watcher):
            await socket.accept()
            sending = asyncio.create_task(_send(socket, watcher))
            try:
                code = await _listen(socket, live, watcher)
            finally:
                sending.cancel()
    if code:
        with suppress(WebSocketDisconnect, RuntimeError):  # It may have closed meanwhile.
            await socket.close(code)


async def _send(socket: WebSocket, watcher: Watcher) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while view := await watcher.unsent.get():
            await socket.send_text(view)
        await socket.close()


async def _listen(socket: WebSocket, live: LiveTable, watcher: Watcher) -> int | None:
    """Answer pings. Gives the code to close the socket with, unless the browser closed it."""
    pings = limits.Allowance(limits.PINGS_OF_SOCKET)
    while (message := await socket.receive())["type"] == "websocket.receive":
        if message.get("text") != "ping":
            return status.WS_1003_UNSUPPORTED_DATA
        if not pings.take(""):
            return status.WS_1008_POLICY_VIOLATION
        try:
            await live.tell_again(watcher)
        except GopsError:  # The table is gone, or cannot be read back. A request will say why.
            return status.WS_1000_NORMAL_CLOSURE
    return None


routes = [WebSocketRoute("/api/tables/{table}/events", events)]
