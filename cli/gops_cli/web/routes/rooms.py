"""The routes of a room: its host's, its players', and the socket that sends its view."""

from asyncio import to_thread
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from msgspec.structs import astuple
from starlette.responses import Response
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from gops.play import Person
from gops.play.rooms import Room
from gops.play.tables import NotAllowedError
from gops_cli.web.addresses import is_loopback
from gops_cli.web.live import Watcher
from gops_cli.web.live_room import LiveRoom
from gops_cli.web.messages import Body, answer, answer_view, read_rules
from gops_cli.web.room_views import may_watch, standings_csv
from gops_cli.web.routes.calls import Call, Routes
from gops_cli.web.routes.events import stream
from gops_cli.web.routes.playing import qr_code
from gops_cli.web.routes.seating import check_cookies

routes = Routes()


class Named(Body):
    name: str


class NewRoom(Named):
    rounds: int
    rules: dict[str, Any] | None = None
    clock: int | None = None


class OfRound(Body):
    round: int


class OfBot(Body):
    bot: str


class OfPlayer(Body):
    player: int


class Renaming(OfPlayer):
    name: str


@routes.post("/api/rooms", NewRoom)
def open_room(call: Call, body: NewRoom) -> Response:
    _check_host(call)
    room_id = call.venue.rooms.new(body.name, read_rules(body.rules or {}), body.rounds, body.clock)
    return answer({"id": room_id, "invite": call.link_to(f"/room/{room_id}")}, 201)


@routes.get("/api/rooms/{room}")
async def look(call: Call) -> Response:
    return answer_view(await (await _live(call)).look(call.caller))


@routes.post("/api/rooms/{room}/players", Named)
async def join(call: Call, body: Named) -> Response:
    live = await _live(call)
    check_cookies(call)
    me = live.room.entrant_of(*call.caller.accounts)
    person = Person(body.name, me.account if me else call.caller.account)
    return answer_view(await live.change(call.caller, partial(live.room.join, person)))


@routes.post("/api/rooms/{room}/leave")
async def leave(call: Call, _: Body) -> Response:
    live = await _live(call)

    def leave_if_entered() -> None:
        if me := live.room.entrant_of(*call.caller.accounts):
            live.room.leave(me.number)

    return answer_view(await live.change(call.caller, leave_if_entered))


@routes.post("/api/rooms/{room}/rounds", OfRound)
async def start_round(call: Call, body: OfRound) -> Response:
    _check_host(call)
    return answer_view(await (await _live(call)).start(call.caller, body.round))


def host_action(name: str, method: Callable[..., None], kind: type[Body]) -> None:
    """A route by which the host calls a method of the room with the body's fields."""

    @routes.post(f"/api/rooms/{{room}}/{name}", kind)
    async def act(call: Call, body: Body) -> Response:
        _check_host(call)
        live = await _live(call)
        change = partial(method, live.room, *astuple(body))
        return answer_view(await live.change(call.caller, change))


host_action("bots", Room.add_bot, OfBot)
host_action("rename", Room.rename, Renaming)
host_action("sit-out", Room.leave, OfPlayer)
host_action("remove", partial(Room.leave, for_good=True), OfPlayer)
host_action("end", Room.end, Body)


@routes.get("/api/rooms/{room}/tables/{number:int}")
async def watch(call: Call) -> object:
    room = (await _live(call)).room
    if not may_watch(room, call.caller):
        raise NotAllowedError("only those in the room may watch its tables")
    return await to_thread(room.watch, call.request.path_params["number"])


@routes.get("/api/rooms/{room}/standings.csv")
async def standings(call: Call) -> Response:
    headers = {"content-disposition": 'attachment; filename="standings.csv"'}
    async with (await _live(call)).turn() as room:
        return Response(standings_csv(room), headers=headers, media_type="text/csv")


@routes.get("/api/rooms/{room}/invitation")
async def invitation(call: Call) -> object:
    link = await _invitation(call)
    return {"invite": link, "local": is_loopback(urlsplit(link).hostname or "")}


@routes.get("/api/rooms/{room}/invitation.svg")
async def invitation_code(call: Call) -> Response:
    return qr_code(await _invitation(call))


async def events(socket: WebSocket) -> None:
    call = Call(socket)
    live, watcher = await _live(call), Watcher(call.caller.account)
    await stream(socket, call, watcher, live.watched_by(watcher, call.caller), live.tell_again)


routes.append(WebSocketRoute("/api/rooms/{room}/events", events))


async def _live(call: Call) -> LiveRoom:
    """The room in the address."""
    room_id, venue = call.request.path_params["room"], call.venue
    loaded: dict[str, LiveRoom] = call.request.app.state.rooms
    if room_id not in loaded:
        room = await to_thread(venue.rooms.load, room_id)
        if room_id not in loaded:  # Another request may have been quicker.
            loaded[room_id] = LiveRoom(room, venue)
            venue.on_news[room_id] = loaded[room_id].stir
    return loaded[room_id]


async def _invitation(call: Call) -> str:
    return call.link_to(f"/room/{(await _live(call)).room.id}")


def _check_host(call: Call) -> None:
    if not call.caller.is_owner:
        raise NotAllowedError("only the host, who runs this server, may do that")
