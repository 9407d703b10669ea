"""The routes of a saved match: continuing it, giving it up, its review, and playing on."""

from dataclasses import replace
from functools import partial
from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import gops
from gops.play import Match, Saves, StorageError, Visit
from gops.play.reviews import seats_to_play_on
from gops.play.seats import seats_of
from gops.play.tables import TableSetup, chosen_seat
from gops_cli.web.messages import Body, answer, read_body
from gops_cli.web.reviews import describe_review
from gops_cli.web.routes.calls import Call


class PlayOn(Body):
    round: int
    seat: int | None = None


async def resume(request: Request) -> Response:
    call = Call(request)
    await read_body(request, Body)
    match, account, _ = await _unfinished(call, request)
    for table in call.tables.of(account):
        if table.setup.match_id == match.id:
            return call.send_to(table, 200)
    setup = TableSetup.seating(account, match.seats, match.game.rules)
    setup = replace(setup, lots=match.lots, match_id=match.id)
    return call.send_to(await call.venue.add(call.caller, setup))


async def abandon(request: Request) -> Response:
    call = Call(request)
    await read_body(request, Body)
    match, _, saves = await _unfinished(call, request)
    await call.workers.disk.run(saves.abandon, match.id)
    return answer({})


async def review(request: Request) -> Response:
    call = Call(request)
    match, account, saves = await _finished(call, request)
    mine = seats_of(account, match.seats)
    wanted = request.query_params.get("seat", str(mine[0]))
    seat = chosen_seat(mine, int(wanted) if wanted in ("0", "1", "2") else -1)
    return answer(await call.workers.coach(partial(describe_review, match, saves, seat, mine)))


async def play_on(request: Request) -> Response:
    call = Call(request)
    body = await read_body(request, PlayOn)
    match, account, _ = await _finished(call, request)
    seat = chosen_seat(seats_of(account, match.seats), body.seat)
    seats = seats_to_play_on(match, seat, account, call.tables.bots)
    begin = partial(Visit.play_on, seats, match.game, body.round, bots=call.tables.bots)
    setup = TableSetup.seating(account, seats, match.game.rules)
    return call.send_to(await call.venue.add(call.caller, setup, "practice", begin))


async def _own_match(call: Call, request: Request) -> tuple[Match, str, Saves]:
    """With the caller's account that has it, and that account's saves."""
    match_id = request.path_params["match"]
    for account in call.caller.accounts:
        saves = call.tables.saves.of(account)
        try:
            match = await call.workers.disk.run(saves.match, int(match_id))
        except StorageError:
            raise
        except (gops.GopsError, ValueError):
            continue
        return match, account, saves
    raise HTTPException(404, "there is no such match in your history")


async def _unfinished(call: Call, request: Request) -> tuple[Match, str, Saves]:
    match, account, saves = await _own_match(call, request)
    if match.status != "unfinished":
        raise HTTPException(409, "that match is over")
    if match.shared:
        raise HTTPException(409, "others have seats in that match, so it goes on at its table")
    return match, account, saves


async def _finished(call: Call, request: Request) -> tuple[Match, str, Saves]:
    """Any other match holds prizes and bids that are still secret."""
    match, account, saves = await _own_match(call, request)
    if not match.results:
        raise HTTPException(409, "only a finished match has a review")
    return match, account, saves


ROUTES: Final = [
    Route("/api/matches/{match}/resume", resume, methods=["POST"]),
    Route("/api/matches/{match}/abandon", abandon, methods=["POST"]),
    Route("/api/matches/{match}/review", review),
    Route("/api/matches/{match}/play-on", play_on, methods=["POST"]),
]
