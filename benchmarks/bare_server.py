"""The least that Starlette can do with a bid: answer it, and push it to the table's sockets."""

from collections import defaultdict

from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route, WebSocketRoute

from gops_cli.web import server

SOCKETS = defaultdict(list)


async def bid(request):
    body = await request.json()
    for socket in SOCKETS[request.path_params["table"]]:
        await socket.send_json(body)
    return JSONResponse(body)


async def events(socket):
    await socket.accept()
    SOCKETS[socket.path_params["table"]].append(socket)
    await socket.send_json({})
    async for _ in socket.iter_text():
        pass


if __name__ == "__main__":
    listener = server.listen("127.0.0.1", 0)
    port = listener.getsockname()[1]
    routes = [
        Route("/api/tables/{table}/bids", bid, methods=["POST"]),
        WebSocketRoute("/api/tables/{table}/events", events),
    ]
    server.run(Starlette(routes=routes), listener, lambda: print(port, flush=True))
