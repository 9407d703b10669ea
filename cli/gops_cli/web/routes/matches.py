"""The routes of a saved match: continuing it, giving it up, its review, and playing on."""

from asyncio import to_thread
from dataclasses import replace
from functools import partial

from starlette.exceptions import HTTPException
from starlette.responses import Response

import gops
from gops.play import Match, StorageError, Visit
from gops.play.reviews import seats_to_play_on
from gops.play.seats import seats_of
from gops.play.tables import TableSetup, chosen_seat
from gops_cli.web.messages import Body
from gops_cli.web.reviews import describe_review
from gops_cli.web.routes.calls import Call, Routes

routes = Routes()


class PlayOn(Body):
    round: int
    seat: int | None = None


@routes.post("/api/matches/{match}/resume")
async def resume(call: Call, _: Body) -> Response:
    match, account = await to_thread(_unfinished, call)
    for table in call.tables.of(account):
        if table.setup.match_id == match.id:
            return call.send_to(table, 200)
    setup = TableSetup.seating(account, match.seats, match.game.rules)
    setup = replace(setup, lots=match.lots, match_id=match.id)
    return call.send_to(await call.venue.add(call.caller, setup))


@routes.post("/api/matches/{match}/abandon")
def abandon(call: Call, _: Body) -> object:
    match, account = _unfinished(call)
    if any(t.setup.room and t.setup.match_id == match.id for t in call.tables.of(account)):
        raise HTTPException(409, "that match is part of a room's round: resign it at its table")
    call.tables.saves.of(account).abandon(match.id)
    return {}


@routes.get("/api/matches/{match}/review")
async def review(call: Call) -> object:
    match, account = await to_thread(_finished, call)
    mine, saves = seats_of(account, match.seats), call.tables.saves.of(account)
    wanted = call.request.query_params.get("seat", str(mine[0]))
    seat = chosen_seat(mine, {str(own): own for own in mine}.get(wanted, -1))
    return await call.venue.workers.coach(partial(describe_review, match, saves, seat, mine))


@routes.post("/api/matches/{match}/play-on", PlayOn)
async def play_on(call: Call, body: PlayOn) -> Response:
    match, account = await to_thread(_finished, call)
    seat = chosen_seat(seats_of(account, match.seats), body.seat)
    seats = seats_to_play_on(match, seat, account, call.tables.bots)
    begin = partial(Visit.play_on, seats, match.game, body.round, bots=call.tables.bots)
    setup = TableSetup.seating(account, seats, match.game.rules)
    return call.send_to(await call.venue.add(call.caller, setup, "practice", begin))


def _own_match(call: Call) -> tuple[Match, str]:
    """The match in the address, and the caller's account that has it."""
    match_id = call.request.path_params["match"]
    for account in call.caller.accounts:
        try:
            return call.tables.saves.of(account).match(int(match_id)), account
        except StorageError:
            raise
        except (gops.GopsError, ValueError):
            continue
    raise HTTPException(404, "there is no such match in your history")


def _unfinished(call: Call) -> tuple[Match, str]:
    match, account = _own_match(call)
    if match.status != "unfinished":
        raise HTTPException(409, "that match is over")
    if match.shared:
        raise HTTPException(409, "others have seats in that match, so it goes on at its table")
    return match, account


def _finished(call: Call) -> tuple[Match, str]:
    """Any other match holds prizes and bids that are still secret."""
    match, account = _own_match(call)
    if not match.results:
        raise HTTPException(409, "only a finished match has a review")
    return match, account
