"""The WebSocket that sends a seat its view: on connecting, at each change, and for a ping."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress

from starlette import status
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from gops import GopsError
from gops_cli.web import limits
from gops_cli.web.live import Watcher
from gops_cli.web.routes.calls import Call, SeatedCall

OnPing = Callable[[Watcher], Awaitable[None]]


async def events(socket: WebSocket) -> None:
    call = SeatedCall(socket)
    live, watcher = call.live, Watcher(call.account)
    await stream(socket, call, watcher, live.watched_by(watcher), live.tell_again)


async def stream(
    socket: WebSocket,
    call: Call,
    watcher: Watcher,
    watching: AbstractAsyncContextManager[None],
    on_ping: OnPing,
) -> None:
    """Send what the watcher is told, of a table or a room, until the socket closes."""
    with call.venue.socket_for(call.caller):
        async with watching:
            await socket.accept()
            sending = asyncio.create_task(_send(socket, watcher))
            try:
                code = await _listen(socket, watcher, on_ping)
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


async def _listen(socket: WebSocket, watcher: Watcher, on_ping: OnPing) -> int | None:
    """Answer pings. Gives the code to close the socket with, unless the browser closed it."""
    pings = limits.Allowance(limits.PINGS_OF_SOCKET)
    while (message := await socket.receive())["type"] == "websocket.receive":
        if message.get("text") != "ping":
            return status.WS_1003_UNSUPPORTED_DATA
        if not pings.take(""):
            return status.WS_1008_POLICY_VIOLATION
        try:
            await on_ping(watcher)
        except GopsError:  # The table is gone, or cannot be read back. A request will say why.
            return status.WS_1000_NORMAL_CLOSURE
    return None


routes = [WebSocketRoute("/api/tables/{table}/events", events)]
