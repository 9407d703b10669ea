"""The routes of a saved match: continuing it, giving it up, its review, and playing on."""

from functools import partial
from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import gops
from gops.play import Match, StorageError, Visit
from gops_cli.choices import seats_to_play_on
from gops_cli.web.calls import Call, chosen_seat
from gops_cli.web.messages import answer, read_body
from gops_cli.web.reviews import describe_review
from gops_cli.web.seating import made
from gops_cli.web.table_setup import TableSetup


async def resume(request: Request) -> Response:
    call = Call(request)
    await read_body(request, {})
    match, setup = await _unfinished(call, request)
    for live in call.room.tables_of(call.account):
        if live.table.setup.match_id == match.id:
            return made(call, live, 200)
    return made(call, await call.room.add(call.caller, setup))


async def abandon(request: Request) -> Response:
    call = Call(request)
    await read_body(request, {})
    match, _ = await _unfinished(call, request)
    await call.room.workers.run(partial(call.saves.abandon, match.id))
    return answer({})


async def review(request: Request) -> Response:
    call = Call(request)
    match, mine = await _played_out(call, request)
    wanted = request.query_params.get("seat", str(mine[0]))
    seat = chosen_seat(mine, int(wanted) if wanted in ("0", "1", "2") else -1)
    return answer(
        await call.room.workers.coach(partial(describe_review, match, call.saves, seat, mine))
    )


async def play_on(request: Request) -> Response:
    call = Call(request)
    body = await read_body(request, {"round": int}, {"seat": int})
    match, mine = await _played_out(call, request)
    seat = chosen_seat(mine, body.get("seat"))
    seats = tuple(seats_to_play_on(match, seat, call.account))
    begin = partial(Visit.play_on, seats, match.game, body["round"])
    visit = await call.room.workers.think(begin)
    return made(
        call, await call.room.add(call.caller, TableSetup(seats, visit.rules), "practice", visit)
    )


async def _own_match(call: Call, request: Request) -> tuple[Match, TableSetup]:
    match_id = request.path_params["match"]
    try:
        number = int(match_id) if match_id.isascii() and match_id.isdigit() else 0
        match = await call.room.workers.run(partial(call.saves.match, number))
    except StorageError:
        raise
    except (gops.GopsError, ValueError):
        raise HTTPException(404, "there is no such match in your history") from None
    return match, TableSetup(match.seats, match.game.rules, match_id=match.id)


async def _unfinished(call: Call, request: Request) -> tuple[Match, TableSetup]:
    match, setup = await _own_match(call, request)
    if match.status != "unfinished":
        raise HTTPException(409, "that match is over")
    if not setup.on_one_device:
        raise HTTPException(409, "others have seats in that match, so it goes on at its table")
    return match, setup


async def _played_out(call: Call, request: Request) -> tuple[Match, list[int]]:
    """Any other match holds prizes and bids that are still secret."""
    match, setup = await _own_match(call, request)
    if not match.game.over:
        raise HTTPException(409, "only a match that was played to its end has a review")
    return match, setup.seats_of(call.account)


ROUTES: Final = [
    Route("/api/matches/{match}/resume", resume, methods=["POST"]),
    Route("/api/matches/{match}/abandon", abandon, methods=["POST"]),
    Route("/api/matches/{match}/review", review),
    Route("/api/matches/{match}/play-on", play_on, methods=["POST"]),
]
